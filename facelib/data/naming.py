"""Who is in each image, from where the file lies and what it is called.

A reading is refused when the names support a rival one, and the refusal gives the option for each.
"""

import glob
import os
import re
from collections import Counter
from collections.abc import Sequence

from .faces import Faces
from .file_names import AR_PERSON, CAMERA, LONG_LIST, OCCASION, read_names, with_conditions
from .sources import File
from .subsets import MOST_SUBSETS, copied_person, look_like_subsets, named_like_subsets

FOLDER = "(?P<person>[^/]+)/[^/]+$"
WHOLE_NAME = "(?P<person>[^/]+?)[ _.(-]*[0-9]*[)]?[.][^./]+$"
FIRST_WORD = "(?P<person>[^/_ .-]+)[^/]*$"
AFTER_NUMBER = "[0-9][ _.-]*(?P<person>[^/0-9 _.()-][^/0-9]*)[.][^./]+$"
PARTS = (
    "(?P<person>[^/]+?)[ _.(-]+[0-9][^/]*$",  # before the number
    AFTER_NUMBER,
    FIRST_WORD,
    "[_ .-](?P<person>[^/_ .-]+)[^/]*$",  # the second word
    "(?P<person>[^/_ .-]+)[.][^./]+$",  # the last word
)
LISTED = "labels= (a CSV of file and person), or per_person= if they come person by person"
IF_SUBSET = f"pattern={FOLDER!r} if the folder is a person, or else labels="

_ADDITION = re.compile(r"[ _.(（—-]|(?=[ぁ-鿿]{2})|$")  # Chinese needs no space
_SURNAME = re.compile(r"(?!.*copy$)([ _-]?[^\d _(（—-])+ ?", re.IGNORECASE)
# Apps name files by the second, after a word of their own, such as signal or mmexport.
_TIME_STAMP = re.compile(r"\d{10}|\d{8}\D\d{6}|\d{4}(\D{1,4}\d\d){5}|\d{4}-\d\d-\d\d.\d{6}")


def _unclear(file: File, cause: str, option: str) -> ValueError:
    return ValueError(f"Cannot tell who is in {file.path}: {cause}. Pass {option}.")


def _in_folders(files: Sequence[File]) -> bool:
    return len({file.name.parent for file in files}) > 1


def _spelling(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()


def _found(pattern: str, files: Sequence[File]) -> list[str]:
    return [match[1] if (match := re.search(pattern, f.name.name)) else "" for f in files]


def _groupings(files: Sequence[File]) -> dict[str, set[str]]:
    """For each part of the names that sorts all the files into groups, its option and people."""
    readings: dict[tuple[str, ...], str] = {}
    for pattern in PARTS:
        readings.setdefault(tuple(_found(pattern, files)), pattern)
    return {
        f"{pattern=} (for {people[0]}, {people[-1]} and so on)": set(groups)
        for people, pattern in readings.items()
        if "" not in (groups := Counter(people))
        if len(groups) <= len(files) / 2 and max(groups.values()) < 0.8 * len(files)
    }


def _people_from_file_names(files: Sequence[File], listed: bool) -> list[str]:
    stems, people = read_names([file.name.name for file in files])
    folder = files[0].name.parent.name  # it wraps a flat collection, or belongs to one person
    if folder and all(stem.isdigit() or CAMERA.fullmatch(stem) for stem in stems):
        people = [folder] * len(files)
    elif "" in people:
        options = ", ".join(_groupings(files)) or "pattern="
        raise _unclear(files[people.index("")], "its name does not say", f"{options}, {LISTED}")
    names = set(people)
    only_numbers = folder not in names and all(re.fullmatch(r"\D*[^\d _.-]\d*", s) for s in stems)
    if len(names) == 1 < len(set(stems)) and (listed or only_numbers or len(files) > LONG_LIST):
        raise _unclear(files[0], "its number could count people or photographs", LISTED)
    if suspects := with_conditions(names):
        file, person = next((f, p) for f, p in zip(files, people, strict=True) if p in suspects)
        options = f"pattern={FIRST_WORD!r} for the first word, or pattern={WHOLE_NAME!r} for all"
        cause = f"{person!r} may be a full name, or a name and something else"
        raise _unclear(file, cause, options)
    _check_not_lonely(files, names)
    return people


def _check_not_lonely(files: Sequence[File], people: set[str]) -> None:
    """Refuse a reading that leaves nearly everyone with one image, if another gives groups."""
    numbered = all(re.search(r"\d", person) for person in people)
    lonely = sum(not AR_PERSON.fullmatch(person) for person in people) >= 0.8 * len(files)
    if not lonely or (len(people) > LONG_LIST and not numbered):
        return
    first_words = set(_found(FIRST_WORD, files))
    # After a real name, a number counts shots and a capital starts a surname.
    if rivals := [
        option
        for option, groups in _groupings(files).items()
        if numbered or not any(g.isdigit() or g.istitle() for g in groups - first_words)
    ]:
        cause = "nearly everyone would have one image, but a part of the names gives groups"
        raise _unclear(files[0], cause, f"{', '.join(rivals)}, or pattern={WHOLE_NAME!r}")


def _check_one_depth(files: Sequence[File]) -> None:
    level = len(os.path.commonprefix([file.name.parent.parts for file in files]))
    for file in sorted(files, key=lambda file: len(file.name.parts)):
        if len(file.name.parts) == level + 1:
            option = f"exclude={glob.escape(str(file.name))!r} to leave it out, or labels="
            raise _unclear(file, "it lies beside the folders, not in one", option)
        if len(file.name.parts) > level + 2:
            outer = f"^{'[^/]+/' * level}(?P<person>[^/]+)/"
            option = f"pattern={FOLDER!r} if the inner one is the person, or pattern={outer!r}"
            raise _unclear(file, "it lies in a folder within a folder", f"{option} if the outer")


def _check_names_agree(files: Sequence[File], folders: list[str], names: list[str]) -> None:
    """Refuse folders whose files are nearly all named, and by names that make several people."""
    many = len(set(folders)) >= MOST_SUBSETS
    in_poses = many and len(set(folders)) >= len({file.name.name for file in files})
    if in_poses or names.count("") > 0.15 * len(files):
        return
    claims = [
        (file, folder, name)
        for file, folder, name in zip(files, folders, names, strict=True)
        if name and f" {_spelling(folder)} " not in f" {_spelling(name)} "
        if not (OCCASION.fullmatch(name) or (many and name.isdigit()))
    ]
    counts = Counter(name for _, _, name in claims)
    names_in = Counter(folder for folder, _ in {claim[1:] for claim in claims})
    rivals = [claim for claim in claims if counts[claim[2]] > 1 < names_in[claim[1]]]
    if 3 * len(rivals) >= len(files):
        file, folder, name = rivals[0]
        pattern = next((part for part in PARTS if _found(part, files) == names), WHOLE_NAME)
        option = f"{pattern=} to go by the names, or pattern={FOLDER!r} to go by the folders"
        raise _unclear(file, f"its folder says {folder!r}, but its name says {name!r}", option)


def _people_from_folders(files: Sequence[File]) -> list[str]:
    people = [file.name.parent.name for file in files]
    _check_one_depth(files)
    names = ["" if _TIME_STAMP.search(file.name.name) else file.name.name for file in files]
    _check_names_agree(files, people, read_names(names)[1])
    _check_names_agree(files, people, _found(AFTER_NUMBER, files))
    if odd := named_like_subsets(set(people)):
        file = files[people.index(min(odd))]
        raise _unclear(file, "its folder is named like a subset, a day or a pose", IF_SUBSET)
    return people


def _one_or_two(file: File, person: str, other: str, in_folders: bool, one: str = "") -> ValueError:
    one = one or f"exclude={glob.escape(person) + '*' * (not in_folders)!r}"
    option = f"{one} if one, or pattern={FOLDER if in_folders else WHOLE_NAME!r} if two"
    return _unclear(file, f"{person!r} and {other!r} may be one person or two", option)


def _check_distinct(files: Sequence[File], people: list[str], in_folders: bool) -> None:
    """Refuse a name that is another one spelt differently, or with more than a surname added."""
    spellings = {_spelling(person): person for person in reversed(people)}
    full_names = 3 * sum(" " in spelling for spelling in spellings) > 2 * len(spellings)
    is_long = full_names and len(spellings) > LONG_LIST
    by_first_word = not in_folders and set(_found(FIRST_WORD, files)) <= set(people)
    for person, file in dict(zip(people[::-1], files[::-1], strict=True)).items():
        starts = [person[: cut.start()] for cut in _ADDITION.finditer(person)]
        ends = [person[cut.end() :] for cut in re.finditer(" ", person)]  # as in "Copy of ann"
        for part in starts + ends:
            other, added = spellings.get(_spelling(part), person), person.replace(part, "", 1)
            # In "Ana Maria_1" the space joins a name, as it is not the mark before the number.
            joined = added[:1] in (" ", "-") and not file.name.name.startswith(person + added[0])
            capitals = added.istitle() and part[:1].isupper()
            by_chance = is_long or (capitals and (in_folders or full_names or joined))
            if other != person and not (by_chance and _SURNAME.fullmatch(added)):
                one = f"pattern={FIRST_WORD!r}" * by_first_word if added else "labels="
                raise _one_or_two(file, person, other, in_folders, one)


def guess_people(files: Sequence[File], listed: bool = False) -> list[str]:
    """The person in each file, by its folder or else by its name. Doubt is a ``ValueError``.

    ``listed`` says that a table lies among the files, which may hold their labels.
    """
    in_folders = _in_folders(files)
    people = _people_from_folders(files) if in_folders else _people_from_file_names(files, listed)
    _check_distinct(files, people, in_folders)
    return people


def _is_vouched_for(file: File) -> bool:
    folder, stem = file.name.parent.name, file.name.stem
    from_camera = CAMERA.fullmatch(stem) and re.search(r"\d{4}", stem)  # nobody renamed it
    return bool(from_camera) or (stem.startswith(folder) and not folder.isdigit())


def check_pictures_agree(files: Sequence[File], faces: Faces) -> None:
    """Refuse people whose pictures show them to be a copy or subsets. There is a file an image."""
    if pair := copied_person(faces):
        raise _one_or_two(files[faces.labels.tolist().index(pair[0])], *pair, _in_folders(files))
    doubtful = 2 * sum(map(_is_vouched_for, files)) < len(files)
    if _in_folders(files) and doubtful and look_like_subsets(faces):
        cause = "its folder's pictures match another's, as subsets do"
        raise _unclear(files[0], cause, ", ".join([*_groupings(files), IF_SUBSET]))
