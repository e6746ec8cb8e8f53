"""The rival accounts of who is in each image, and the refusal that offers an option for each."""

import re
from collections import Counter
from collections.abc import Sequence

from .sources import File

FOLDER = "(?P<person>[^/]+)/[^/]+$"
WHOLE_NAME = "(?P<person>[^/]+?)[ _.(-]*[0-9]*[)]?[.][^./]+$"
FIRST_WORD = "(?P<person>[^/_ .-]+)[^/]*$"
AFTER_NUMBER = "[0-9][ _.-]*(?P<person>[^/0-9 _.()-][^/0-9]*)[.][^./]+$"
PARTS = (
    "(?P<person>[^/]+?)[ _.(-]+[0-9][^/]*$",  # before the number
    AFTER_NUMBER,
    FIRST_WORD,
    "[_ .-](?P<person>[^/_ .-]+)[^/]*[.][^./]+$",  # the second word
    "(?P<person>[^/_ .-]+)[.][^./]+$",  # the last word
    "(?P<person>[^/][^/A-Z_ .-]*)[^/]*$",  # before the next capital
    "(?P<person>[^/0-9]*[0-9]+)[^/]*[.][^./]+$",  # up to the end of the first number
)


def account(pattern: str, files: Sequence[File]) -> tuple[str, ...]:
    """The person that a pattern finds in each file, or ``""``."""
    return tuple(match[1] if (match := re.search(pattern, str(f.name))) else "" for f in files)


def groupings(files: Sequence[File]) -> dict[str, set[str]]:
    """Each part of the names that sorts all the files into groups, and its people."""
    counts = {pattern: Counter(account(pattern, files)) for pattern in PARTS}
    return {
        pattern: set(groups)
        for pattern, groups in counts.items()
        if "" not in groups and len(groups) <= 2 / 3 * len(files)
        if max(groups.values()) < 0.8 * len(files)
    }


def unclear(files: Sequence[File], file: File, cause: str, *likely: str) -> ValueError:
    """A refusal that offers the ``likely`` patterns or other options, and then the `groupings`."""
    options: dict[object, str] = {}
    for option in *likely, *groupings(files):
        if "(?P<person>" not in option:
            options[option] = option
        elif all(people := account(option, files)):
            first, *others = dict.fromkeys(people)
            shown = ", ".join([first, *others[:2]]) + " and so on" * (len(others) > 2)
            options.setdefault(people, f"pattern={option!r} (for {shown})")
    advice = ", or ".join([*options.values(), "labels= (a CSV of file and person)"])
    return ValueError(f"Cannot tell who is in {file.path}: {cause}. Pass {advice}.")
