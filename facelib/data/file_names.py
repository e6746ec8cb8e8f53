"""The person in a file's name, without its number, date, condition or the mark of a copy."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from .litter import IMAGE_EXTENSIONS

LONG_LIST = 30  # among more people than this, names overlap by chance
_YEAR = r"(?:19|20)\d\d"
_DATE = rf"{_YEAR}[ _.-]\d\d?[ _.-]\d\d?|\d\d?[ _.-]\d\d?[ _.-]{_YEAR}"
_CLOCK = r"\d{10}\.\d{4}.*"  # Python's time.time(), whose fraction is not a shot's number
_COPY = re.compile(r"( ?\(\d+\)|( -)? copy( \d+)?|(?<=\d) - \D+)+$", re.I)
_NUMBERED = re.compile(
    rf"(.+?)[ _.-]+((?:{_DATE})(?:\D.*)?|\d{{8}}[_-]\d.*|{_CLOCK}|\d+)(\.[a-z]+)?", re.I
)
_BARE = re.compile(r"([^\W\d_](?:[^\d.]|\.(?: |$)|\.(?=\D+\d+$))*)\d*")
_BREAK = re.compile(r"[ _.-]+|(?<=[a-z])(?=[A-Z])|(?<=[ぁ-鿿]{2})(?=[ぁ-鿿]{2})")
AR_PERSON = re.compile(r"[MW]-\d{3}", re.I)  # the AR database numbers men and women apart
CAMERA = re.compile(
    r"""_?( (c|mv|fb_)?imgp? | dsc[fn]? | pxl | win_\d+ | gopr | dji | (whatsapp\ )?images?
    | photo | picture | screen\ ?shot | capture | scan | frame | download | untitled )([\W\d_].*)?
    | p\d{7} | \d{8} | \d{4}-\d\d | """
    + _CLOCK,
    re.VERBOSE | re.IGNORECASE,
)
OCCASION = re.compile(
    rf"""{_YEAR} | ({_DATE}).* | (day|week|session|take|cam|camera)[ _-]?\d+ | happy | sad | angry
    | neutral | normal | smil(e|ing) | sleepy | surprised? | wink | (no|sun)?glasses | mask(ed)?
    | left | right | front(al)? | side | profile | (in|out)doors? | train | test""",
    re.VERBOSE | re.IGNORECASE,
)


def with_conditions(names: Collection[str], only_known: bool = False) -> set[str]:
    """The names that look like a person and then a condition, as ``alice_happy`` does.

    Surnames recur too, but a condition recurs under a good share of the people who have several.
    And it is seldom that most people share a first name and write their surnames without a capital.
    With ``only_known``, the condition must be an `OCCASION`.
    """
    cuts = {(n, n[: cut.start()], n[cut.end() :]) for n in names for cut in _BREAK.finditer(n)}
    heads = Counter(head for head, _ in {cut[1:] for cut in cuts})
    varied = [cut for cut in cuts if heads[cut[1]] > 1 and not AR_PERSON.fullmatch(cut[0])]
    known = {name for name, _, ending in varied if OCCASION.fullmatch(ending)}
    if only_known:
        return known
    often = max(2, len({head for _, head, _ in varied}) / 3)
    counts = Counter(ending for _, _, ending in varied)
    shared = Counter(head for _, head, ending in varied if counts[ending] >= often)
    suspects = known | {name for name, head, _ in varied if shared[head] > 1}
    plain = {
        name
        for name, head, ending in varied
        if ending[1:].isalpha() and not ending[0].isupper()
        if name[len(head)] in " _" or name[len(head)] == "-" and head.isalpha()  # not Kim_Min-su
    }
    return suspects | plain if 2 * len(plain) >= len(names) <= LONG_LIST else suspects


def read_names(file_names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Each name without the marks of a copy, and the person in it, or ``""`` for nobody."""
    names = [IMAGE_EXTENSIONS.sub("", name) for name in file_names]
    originals = {name for name in names if name.rstrip(")")[-1:].isdigit()}
    # A copy is called as its original is, and then something in the computer's language.
    starts = [[name[: cut.start()] for cut in re.finditer("[ 的の副拷]", name)] for name in names]
    names = [
        next(filter(originals.__contains__, candidates), name)
        for name, candidates in zip(names, starts, strict=True)
    ]
    stems = [_COPY.sub("", name) for name in names]
    known = {match[1] for match in map(_NUMBERED.fullmatch, stems) if match}
    if all(name.endswith(")") for name in names):  # renamed in batches: "s2 (1)", "s2 (2)"
        known = set(stems)
    # subject01.happy and ann.happy name a condition, but john.smith.jpg does not.
    dotted = {stem for stem in stems if "." in stem}
    conditions = {stem.rpartition(".")[2] for stem in with_conditions(dotted)}

    def person(stem: str) -> str:
        head, _, ending = stem.rpartition(".")
        if match := _NUMBERED.fullmatch(stem) or _BARE.fullmatch(stem):
            return match[1]
        if head.isdigit() and not OCCASION.fullmatch(ending):  # 1.Ann may count Ann's photographs
            return ""
        return head if head[-1:].isdigit() or head in known or ending in conditions else ""

    known |= set(map(person, dotted))
    people = [stem if stem in known else person(stem) for stem in stems]
    return stems, [
        "" if CAMERA.fullmatch(name) or CAMERA.fullmatch(stem) else name
        for name, stem in zip(people, stems, strict=True)
    ]
