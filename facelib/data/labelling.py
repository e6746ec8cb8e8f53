"""Who is in each image, when the user says so: by a pattern, by a count or by a table."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from numbers import Integral

from .litter import IMAGE_EXTENSIONS
from .sources import File, natural_order

Rows = list[list[str]]

_DELIMITERS = ",;\t| "
_CONTROL = re.compile(r"[\x00-\x1f\u200b\ufeff]")
_WHOLE_NUMBER = re.compile(r"^(\d+)[.,]0+$")  # as a column of floats is written


def check_one_account(pattern: object, per_person: object, labels: object) -> None:
    """Refuse options that contradict each other, and a count that is not one."""
    if sum(option is not None for option in (pattern, per_person, labels)) > 1:
        raise ValueError("Pass only one of pattern=, per_person= and labels=.")
    if per_person is not None and not (isinstance(per_person, Integral) and int(per_person) > 0):
        raise ValueError(f"per_person must be a whole number from 1 up; got {per_person!r}.")


def match_pattern(files: Sequence[File], pattern: str) -> dict[str, list[str]]:
    """Each named group of ``pattern``, as found in each file's place within its source."""
    try:
        expression = re.compile(pattern)
    except re.error as error:
        raise ValueError(f"pattern is not a regular expression: {error}.") from error
    if "person" not in expression.groupindex:
        raise ValueError("pattern needs a group named person, as in '(?P<person>[^/]+)/'.")
    columns: dict[str, list[str]] = {name: [] for name in expression.groupindex}
    for file in files:
        match = expression.search(str(file.name))
        if not match or not match["person"]:
            raise ValueError(f"Cannot tell who is in {file.path}: it does not match {pattern}")
        for name, value in match.groupdict(default="").items():
            columns[name].append(value)
    return columns


def count_off(files: Sequence[File], per_person: int) -> list[int]:
    """1 for the first ``per_person`` files in natural order, 2 for the next, and so on."""
    folders = Counter(file.name.parent for file in files)
    for file in files:
        count = folders[file.name.parent]
        if count % per_person or (len(folders) > 1 and count != per_person):
            raise ValueError(
                f"Cannot tell who is in {file.path}: per_person={per_person} needs one folder "
                f"with a multiple of {per_person} images, and this has {count} of {len(files)}. "
                "Leave the others out with exclude=, or pass labels= instead."
            )
    place = {index: place for place, index in enumerate(natural_order(files))}
    return [place[index] // per_person + 1 for index in range(len(files))]


def _endings(name: str) -> list[str]:
    """``a/b/c``, ``b/c`` and ``c``."""
    parts = re.split(r"[/\\]+", name.casefold())
    return ["/".join(parts[start:]) for start in range(len(parts))]


class _Finder:
    """The files that a cell could mean: it may add or omit folders, and omit the extension."""

    def __init__(self, files: Sequence[File]) -> None:
        self.whole = {str(file.name).casefold(): [index] for index, file in enumerate(files)}
        self.partial = defaultdict(list)
        for index, file in enumerate(files):
            for ending in _endings(str(file.name)):
                for spelling in {ending, IMAGE_EXTENSIONS.sub("", ending)}:
                    self.partial[spelling].append(index)

    def __call__(self, cell: str) -> list[int]:
        endings = _endings(cell)
        within = (self.whole[ending] for ending in endings if ending in self.whole)
        return self.whole.get(endings[0]) or self.partial.get(endings[0]) or next(within, [])


def _read_rows(table: File, find: _Finder) -> tuple[Rows, int]:
    """The rows, split at whichever delimiter names most files, and the column that names them."""
    try:
        text = unicodedata.normalize("NFC", table.read().decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(f"{table.path} is not UTF-8 text. Save it as CSV UTF-8.") from None
    best: tuple[tuple[int, ...], Rows, int] = ((0, 0, 0), [], 0)
    for delimiter in filter(text.__contains__, _DELIMITERS):
        lines = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        try:
            rows = [[" ".join(_CONTROL.sub(" ", cell).split()) for cell in line] for line in lines]
        except csv.Error as error:
            raise ValueError(f"Cannot read {table.path} as CSV: {error}.") from error
        for column in range(max(map(len, rows))):
            cells = [row[column] for row in rows if row[column:] and find(row[column])]
            # Other numbers can pass for files' names, but people's repeat and rows' are in order.
            is_shuffled = cells != sorted(cells, key=lambda cell: (len(cell), cell))
            score = len(set(cells)), sum("." in cell for cell in cells), is_shuffled
            if score > best[0]:
                best = score, rows, column
    return best[1:]


def _person_column(table: File, above: Rows, listed: Rows, file_column: int) -> int:
    """The column headed ``person``, or else the only one beside the files and any row numbers."""
    columns = {c: cells for c, cells in enumerate(zip(*listed, strict=True)) if c != file_column}
    filled = [c for c, cells in columns.items() if any(cells)]
    headed = [c for c in columns if any(row[c].casefold() == "person" for row in above)]
    serial = [c for c in filled if len(set(filter(str.isdigit, columns[c]))) == len(listed)]
    chosen = headed or [c for c in filled if c not in serial] or filled
    if len(chosen) != 1:
        raise ValueError(
            f"{table.path} has {len(filled)} columns beside the files' names. "
            "It needs one that says who is in each, with the heading person."
        )
    return chosen[0]


def read_labels(files: Sequence[File], table: File) -> list[str]:
    """The person whom a CSV gives for each file. Rows that name none of them are passed over."""
    find = _Finder(files)
    rows, file_column = _read_rows(table, find)
    width = max(map(len, rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in rows]
    listed = [row for row in rows if find(row[file_column])]
    if not listed:
        raise ValueError(f"{table.path} has no row that names an image, such as {files[0].name}.")
    person_column = _person_column(table, rows[: rows.index(listed[0])], listed, file_column)
    people: dict[int, str] = {}
    for row in listed:
        (index, *others), person = (
            find(row[file_column]),
            _WHOLE_NUMBER.sub(r"\1", row[person_column]),
        )
        if len({files[i].name.parent for i in (index, *others)}) > 1:
            raise ValueError(
                f"In {table.path}, {row[file_column]} could be {files[index].name} or "
                f"{files[others[-1]].name}. Write its folder too."
            )
        for i in (index, *others) if person else ():
            if people.setdefault(i, person) != person:
                raise ValueError(f"{table.path} gives {files[i].name} to {people[i]} and {person}.")
    spellings: dict[str, str] = {}
    for index, file in enumerate(files):
        if index not in people:
            raise ValueError(
                f"Cannot tell who is in {file.path}: {table.path} does not say. "
                "Add a row for it, or leave it out with exclude=."
            )
        person = people[index]
        other = spellings.setdefault(unicodedata.normalize("NFKC", person).casefold(), person)
        if other != person:
            raise ValueError(
                f"In {table.path}, {other} and {person} may be one person or two. "
                "Spell one person one way, and give two people different names."
            )
    return [people[index] for index in range(len(files))]
