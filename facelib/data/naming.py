"""Who is in each image: its folder or else its name, unless a rival account is as good."""

import glob
import os
import re
from collections import Counter
from collections.abc import Sequence

from .accounts import AFTER_NUMBER, FIRST_WORD, FOLDER, WHOLE_NAME, account, groupings, unclear
from .faces import Faces
from .file_names import AR_PERSON, CAMERA, LONG_LIST, OCCASION, read_names, with_conditions
from .sources import File
from .subsets import MOST_SUBSETS, copied_person, look_like_subsets, named_like_subsets

Files = Sequence[File]

_COUNTED = "per_person= if they come person by person"
_ADDITION = re.compile(r"[ _.(（—-]|(?=[ぁ-鿿]{2})|(?<=[a-z])(?=[A-Z])|$")  # Chinese needs no space
_SURNAME = re.compile(r"(?!.*copy$)([ _-]?[^\d _(（—-])+[ _]?", re.IGNORECASE)
# Shots are counted by a lone letter, or by the second after an app's own word, such as mmexport.
_SERIAL = re.compile(
    r"^[A-Za-z]\.\w+$|\d{10}|\d{8}\D\d{6}|\d{4}(\D{1,4}\d\d){5}|\d{4}-\d\d-\d\d.\d{6}"
)


def _in_folders(files: Files) -> bool:
    return len({file.name.parent for file in files}) > 1


def _spelling(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()


def _doubt(files: Files, people: list[str], person: str, cause: str, *rivals: str) -> ValueError:
    """A refusal that names the person's first file, and also offers the reading that was made."""
    reading = FOLDER if _in_folders(files) else WHOLE_NAME
    return unclear(files, files[people.index(person)], cause, *rivals, reading)


def _one_or_two(files: Files, people: list[str], person: str, other: str) -> ValueError:
    cause, flat = f"{person!r} and {other!r} may be one person or two", not _in_folders(files)
    if flat and set(account(FIRST_WORD, files)) < set(people):
        return _doubt(files, people, person, cause, FIRST_WORD)
    drop = f"exclude={glob.escape(person) + '*' * flat!r} if it is a copy"
    return _doubt(files, people, person, cause, *[drop] * (_spelling(person) != _spelling(other)))


def _people_from_file_names(files: Files, listed: bool) -> list[str]:
    stems, people = read_names([file.name.name for file in files])
    folder = files[0].name.parent.name  # it wraps a flat collection, or belongs to one person
    if not any(people) and len({file.name.suffix for file in files}) == 1:
        stems = read_names([file.name.stem for file in files])[0]  # 1.NEF has a format, not a name
    if folder and all(stem.isdigit() or CAMERA.fullmatch(stem) for stem in stems):
        people = [folder] * len(files)
    elif "" in people:
        nameless = people.index("")
        dotted = "." in stems[nameless]  # john.smith, or ann.happy?
        pattern = WHOLE_NAME if dotted else next(iter(groupings(files)), "pattern=")
        raise unclear(files, files[nameless], "its name does not say", pattern, _COUNTED)
    names = set(people)
    only_numbers = folder not in names and all(re.fullmatch(r"\D*[^\d _.-]\d*", s) for s in stems)
    doubtful = listed or len(files) > LONG_LIST or (only_numbers and len(set(stems)) > 1)
    if len(names) == 1 < len(files) and doubtful:
        raise unclear(files, files[0], "its number could count people or photographs", _COUNTED)
    return people


def _check_not_lonely(files: Files, people: set[str]) -> None:
    """Refuse a reading that leaves nearly everyone with one image, if another gives groups."""
    numbered = all(re.search(r"\d", person) for person in people)
    lonely = sum(not AR_PERSON.fullmatch(person) for person in people) >= 0.8 * len(files)
    if not lonely or (len(people) > LONG_LIST and not numbered):
        return
    first_words = set(account(FIRST_WORD, files))
    # After a real name, a number counts shots and a capital starts a surname.
    if rivals := [
        pattern
        for pattern, groups in groupings(files).items()
        if numbered or len(groups) <= len(files) / 2
        if numbered or not any(g.isdigit() or g.istitle() for g in groups - first_words)
    ]:
        cause = "nearly everyone would have one image, but a part of the names gives groups"
        raise unclear(files, files[0], cause, *rivals, WHOLE_NAME)


def _check_one_depth(files: Files) -> None:
    level = len(os.path.commonprefix([file.name.parent.parts for file in files]))
    for file in sorted(files, key=lambda file: len(file.name.parts)):
        if len(file.name.parts) == level + 1:
            option = f"exclude={glob.escape(str(file.name))!r} to leave it out"
            raise unclear(files, file, "it lies beside the folders, not in one", option)
        if len(file.name.parts) > level + 2:
            outer = f"^{'[^/]+/' * level}(?P<person>[^/]+)/"
            raise unclear(files, file, "it lies in a folder within a folder", FOLDER, outer)


def _check_names_agree(files: Files, folders: list[str], names: Sequence[str]) -> None:
    """Refuse folders whose files are nearly all named, and by names that make several people."""
    many = len(set(folders)) >= MOST_SUBSETS
    in_poses = many and len(set(folders)) >= len({file.name.name for file in files})
    if in_poses or names.count("") > 0.15 * len(files):
        return
    claims = [
        (file, folder, name)
        for file, folder, name in zip(files, folders, names, strict=True)
        if name and not f"{_spelling(name)} ".startswith(f"{_spelling(folder)} ")
        if not (OCCASION.fullmatch(name) or (many and (name.isdigit() or folder in name)))
    ]
    counts = Counter(name for _, _, name in claims)
    names_in = Counter(folder for folder, _ in {claim[1:] for claim in claims})
    rivals = [claim for claim in claims if counts[claim[2]] > 1 < names_in[claim[1]]]
    if 3 * len(rivals) >= len(files):
        file, folder, name = rivals[0]
        same = [pattern for pattern, people in groupings(files).items() if people == set(names)]
        cause = f"its folder says {folder!r}, but its name says {name!r}"
        raise unclear(files, file, cause, *same or [WHOLE_NAME], FOLDER)


def _people_from_folders(files: Files) -> list[str]:
    people = [file.name.parent.name for file in files]
    _check_one_depth(files)
    names = ["" if _SERIAL.search(file.name.name) else file.name.name for file in files]
    _check_names_agree(files, people, read_names(names)[1])
    _check_names_agree(files, people, account(AFTER_NUMBER, files))
    return people


def _check_distinct(files: Files, people: list[str], in_folders: bool) -> None:
    """Refuse a name that is another one spelt differently, or with more than a surname added."""
    spellings = {_spelling(person): person for person in reversed(people)}
    full_names = 3 * sum(" " in spelling for spelling in spellings) > 2 * len(spellings)
    is_long = full_names and len(spellings) > LONG_LIST
    for person, file in dict(zip(people, files, strict=True)).items():
        starts = [person[: cut.start()] for cut in _ADDITION.finditer(person)]
        # Words may come first too, as in "Copy of ann" and beach_ann_1.jpg.
        ends = [person[cut.end() :] for cut in re.finditer(" " if in_folders else "[ _]", person)]
        for part in starts + ends:
            other, added = spellings.get(_spelling(part), person), person.replace(part, "", 1)
            # In "Ana Maria_1" the space joins a name, as it is not the mark before the number.
            joined = added[:1] in (" ", "-") and not file.name.name.startswith(person + added[0])
            last_word = re.split("[ _-]", added.strip(" _"))[-1]
            by_chance = (
                (added.istitle() and part[:1].isupper() and (in_folders or joined))  # Ana Maria
                or (full_names and last_word[:1].isupper())  # Omar_al-Bashir
                or (is_long and " " not in _spelling(other))  # prince and prince_charles
            )
            if other != person and not (by_chance and _SURNAME.fullmatch(added)):
                raise _one_or_two(files, people, person, other)


def guess_people(files: Files, listed: bool = False) -> list[str]:
    """The person in each file, by its folder or else by its name. Doubt is a ``ValueError``.

    ``listed`` says that a table lies among the files, which may hold their labels.
    """
    in_folders = _in_folders(files)
    people = _people_from_folders(files) if in_folders else _people_from_file_names(files, listed)
    if odd := with_conditions(set(people), only_known=in_folders):
        cause = f"{min(odd)!r} may be a full name, or a name and something else"
        first_word = "(?P<person>[^/_ .-]+)[^/]*/[^/]+$" if in_folders else FIRST_WORD
        raise _doubt(files, people, min(odd), cause, first_word)
    if odd := named_like_subsets(set(people)):
        cause = f"{min(odd)!r} is named like a subset, a day or a pose"
        raise _doubt(files, people, min(odd), cause, *groupings(files))
    if not in_folders:
        _check_not_lonely(files, set(people))
    _check_distinct(files, people, in_folders)
    return people


def _is_vouched_for(file: File) -> bool:
    """Whether a file has its folder's name and a number, or the name that a camera gave it."""
    folder, stem = file.name.parent.name, file.name.stem
    if stem.startswith(folder) and not folder.isdigit():
        return not any(map(str.isalpha, stem.removeprefix(folder)))
    return bool(CAMERA.fullmatch(stem) and re.search(r"\D\d{4}", stem))


def check_pictures_agree(files: Files, faces: Faces) -> None:
    """Refuse people whose pictures show them to be a copy or subsets. There is a file an image."""
    people = faces.labels.tolist()
    if pair := copied_person(faces):
        raise _one_or_two(files, people, *pair)
    doubtful = 2 * sum(map(_is_vouched_for, files)) < len(files)
    if _in_folders(files) and doubtful and look_like_subsets(faces):
        cause = "its folder's pictures match another's, as subsets do"
        cause += " (or uncropped scenes, which need crop_faces or --detect)"
        raise _doubt(files, people, people[0], cause, *groupings(files))
