"""Finding faces, upright or tilted, with the Viola-Jones detector that ships in OpenCV's wheel.

The detector knows only upright faces, give or take about 15 degrees. So a quick search of turned
copies of the photograph proposes faces, and a close look at each confirms and levels it.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .preprocessing import Size, resize

SEARCH_SIDE = 480  # the longer side of the copy that is searched
UPRIGHT, TILTS = (0,), (24, -24, 48, -48, 72, -72, 96, -96)  # degrees
#: The smallest face of each search, in pixels of that copy, and the tilts that it tries.
#: Half the size costs four times as much, so smaller faces get fewer tilts.
SEARCHES: dict[int, tuple[int, ...]] = dict.fromkeys((24, 48, 96, 192, 384), UPRIGHT)
SEARCHES |= {32: TILTS[:2], 64: TILTS[:6], 128: TILTS, 256: TILTS}
RIVAL_WIDTH = 2 / 3  # a second face this wide, relative to the first, could be the subject
SMALLEST_RIVAL = 1 / 3  # and so could one this wide, if it has the middle of the photograph
FRONTAL, LENIENT, PROFILE = "frontalface_alt2", "frontalface_default", "profileface"
#: Cascades that react to a head in profile, upside down or partly covered, with the steps
#: along the rows and columns that flip the photograph for them.
GLIMPSES = (PROFILE, 1, 1), (PROFILE, 1, -1), (FRONTAL, -1, 1), (LENIENT, 1, 1)
WINDOW = 20  # the side of the detector's window
FINE = (2 * WINDOW, 2 * WINDOW)  # from this size up, OpenCV tries every position of the window
MARGIN = 10  # the detector needs to see past the chin and the ears, which a tight portrait cuts off
NARROW, WIDE = (48, 68), (66, 110)  # the sides of a face and of the view, during the close look
CLOSE_STEP = 10  # degrees between its views
#: Votes of the close look. Most faces get from 60 to 200, and clutter seldom more than 50.
POSSIBLE, PROBABLE, CERTAIN = 15, 35, 60
LEVEL = 10  # a smaller tilt is within the error of its measurement, and is left alone


class Face(NamedTuple):
    """A square in an image: its centre, side, anticlockwise tilt in degrees, and its votes."""

    row: float
    column: float
    side: float
    tilt: float = 0
    votes: int = 0

    @property
    def probable(self) -> bool:
        """Whether it has enough votes. Clutter has more chances to pass as a tilted face."""
        return self.votes >= (CERTAIN if self.tilt else PROBABLE)

    def covers(self, other: "Face") -> bool:
        """Whether the other's centre is on this face."""
        return max(abs(other.row - self.row), abs(other.column - self.column)) < self.side / 2

    def scaled(self, factor: float) -> "Face":
        """The same face in a resized image."""
        return self._replace(
            row=self.row * factor, column=self.column * factor, side=self.side * factor
        )


@cache
def _opencv() -> Any:
    try:
        import cv2.data
        from cv2 import CascadeClassifier  # noqa: F401 (OpenCV 5 has it only in its contrib wheels)
    except ImportError as error:
        raise ImportError(
            'Finding faces needs OpenCV. In the project folder, run: pip install ".[detect]"'
        ) from error
    return cv2


@cache
def _cascade(kind: str) -> Any:
    """Read from memory, because on Windows OpenCV cannot open a path that is not ASCII."""
    cv2 = _opencv()
    text = Path(cv2.data.haarcascades, f"haarcascade_{kind}.xml").read_text("utf-8")
    storage = cv2.FileStorage(text, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
    cascade = cv2.CascadeClassifier()
    cascade.read(storage.getFirstTopLevelNode())
    return cascade


def _placement(about: Face, shape: Size) -> np.ndarray:
    """The map from (column, row, 1) in a level view of ``shape`` to (column, row) in the image."""
    cos, sin = np.cos(np.radians(about.tilt)), np.sin(np.radians(about.tilt))
    turn = np.array([[cos, sin], [-sin, cos]])
    return np.column_stack([turn, (about.column, about.row) - turn @ shape[::-1] / 2])


def level_view(image: np.ndarray, about: Face, shape: Size) -> np.ndarray:
    """The pixels round a face, turned level. Edge pixels fill any overhang."""
    cv2 = _opencv()
    placement = _placement(about, shape)
    placement[:, 2] = placement @ (0.5, 0.5, 1) - 0.5  # OpenCV counts from a pixel's centre
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(
        image, placement, shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE
    )


def _placed(windows: ArrayLike, placement: np.ndarray, tilt: float) -> Iterator[Face]:
    """The detector's windows in a level view, as faces in the image."""
    # OpenCV's threads return them in any order, and the first decides where a close look begins.
    for side, top, left in sorted(np.reshape(windows, (-1, 4))[:, 2::-1].tolist()):
        column, row = (placement @ (left + side / 2, top + side / 2, 1)).tolist()
        yield Face(row, column, side, tilt)


def _search(image: np.ndarray, kind: str, tilt: float, **options: Any) -> list[Face]:
    """What a detector finds in the whole of an image, at one tilt."""
    height, width = image.shape
    cos, sin = np.abs([np.cos(np.radians(tilt)), np.sin(np.radians(tilt))])
    shape = round(height * cos + width * sin + MARGIN), round(width * cos + height * sin + MARGIN)
    whole = Face(height / 2, width / 2, 0, tilt)
    windows = _cascade(kind).detectMultiScale(level_view(image, whole, shape), **options)
    return list(_placed(windows, _placement(whole, shape), tilt))


def _rescaled(image: np.ndarray, scale: float) -> np.ndarray:
    height, width = (max(1, round(scale * side)) for side in image.shape)
    return resize(image[None], (height, width))[0]


def _searched_copy(image: ArrayLike) -> tuple[np.ndarray, float]:
    """A small copy in bytes that uses the whole grey scale, and its scale."""
    pixels = np.asarray(image)
    if pixels.ndim != 2 or pixels.size == 0:
        raise ValueError(f"image must be grey, of shape (height, width); got {pixels.shape}.")
    scale = min(1.0, SEARCH_SIDE / max(pixels.shape))
    small = _rescaled(pixels, scale).astype(np.float32)
    return np.rint(255 * (small - small.min()) / (np.ptp(small) or 1)).astype(np.uint8), scale


def _proposals(image: np.ndarray, side: int, tilts: tuple[int, ...]) -> Iterator[Face]:
    """Places that may hold a face from ``side`` to twice as wide."""
    scale = WINDOW / side
    small = _rescaled(image, scale)
    options = {"scaleFactor": 2**0.25, "minNeighbors": 0, "maxSize": (36, 36)}
    for tilt in tilts:
        yield from (face.scaled(1 / scale) for face in _search(small, FRONTAL, tilt, **options))


def _votes(image: np.ndarray, near: Face, side: int, view: int) -> list[Face]:
    """Every window that accepts the face, in a level ``view`` where it is ``side`` pixels wide."""
    reach = max(1, round(near.side * view / side))
    patch, placement = level_view(image, near, (reach, reach)), _placement(near, (reach, reach))
    patch = _rescaled(patch, view / reach)
    windows = _cascade(FRONTAL).detectMultiScale(patch, minNeighbors=0, minSize=FINE)
    return list(
        filter(near.covers, _placed(np.multiply(windows, reach / view), placement, near.tilt))
    )


def _mean(votes: list[Face]) -> Face:
    row, column, side, tilt, _ = np.mean(votes, axis=0).tolist()
    return Face(row, column, side, tilt, len(votes))


def _levelled(image: np.ndarray, near: Face) -> Face:
    """The mean of the votes over all the tilts at which the detector accepts a face."""
    votes = _votes(image, near, *NARROW)
    if len(votes) < 2:
        return near._replace(votes=0)
    for step in CLOSE_STEP, -CLOSE_STEP:
        for turn in range(step, 6 * step, step):
            votes += (more := _votes(image, near._replace(tilt=near.tilt + turn), *NARROW))
            if len(more) < 2:
                break
    face = _mean(votes)
    return face if abs(face.tilt) >= LEVEL else face._replace(tilt=0)


def _framed(image: np.ndarray, face: Face) -> Face:
    """The mean of the votes over all sizes, which hardly depends on where the search began."""
    return _mean(_votes(image, face, *WIDE) or [face])._replace(tilt=face.tilt, votes=face.votes)


def _close_look(image: np.ndarray, proposal: Face) -> Face:
    face = _levelled(image, proposal)
    if face.votes < POSSIBLE:
        return face
    again = _levelled(image, _framed(image, face))
    return _framed(image, max(face, again, key=lambda face: face.votes))


def find_faces(image: ArrayLike, *, doubtful: bool = False) -> list[Face]:
    """The frontal faces in one grey image of shape (height, width), largest first.

    Pixels may be on any scale. Faces much smaller than the largest may be passed over.
    With ``doubtful``, those that are possible but not probable are included.

    Examples
    --------
    >>> import facelib as fl
    >>> from facelib.data.finding import find_faces
    >>> [face.tilt == 0 for face in find_faces(fl.load_orl().images[0])]
    [True]
    """
    small, scale = _searched_copy(image)
    found: list[Face] = []
    for side, tilts in sorted(SEARCHES.items(), reverse=True):
        widest = max((face.side for face in found if face.probable), default=0)
        if 2 * side < widest * (SMALLEST_RIVAL if tilts == UPRIGHT else RIVAL_WIDTH):
            continue
        for proposal in _proposals(small, side, tilts):
            if not any(face.votes >= CERTAIN and face.covers(proposal) for face in found):
                found.append(_close_look(small, proposal))
    if all(face.votes < POSSIBLE for face in found):  # the quick search can step over a face
        slow = _search(small, FRONTAL, 0, minSize=(4 * WINDOW, 4 * WINDOW))
        found += [_close_look(small, proposal) for proposal in slow]

    faces: list[Face] = []
    for face in sorted(found, key=lambda face: -face.votes):
        seen = any(face.covers(other) or other.covers(face) for other in faces)
        if not seen and (face.probable or doubtful and face.votes >= POSSIBLE):
            faces.append(face)
    return sorted((face.scaled(1 / scale) for face in faces), key=lambda face: -face.side)


def glimpse_heads(image: ArrayLike, side: float) -> Iterator[Face]:
    """Whatever could be a head at least ``side`` pixels wide, though too unclear to crop."""
    small, scale = _searched_copy(image)
    shrink = 2 * WINDOW / max(scale * side, 4 * WINDOW)
    small, scale = _rescaled(small, shrink), scale * shrink
    options = {"scaleFactor": 1.2, "minNeighbors": 1, "minSize": FINE}
    for kind, down, across in GLIMPSES:
        for head in _search(small[::down, ::across].copy(), kind, 0, **options):
            row, column = np.multiply(head[:2], (down, across)) % small.shape
            yield Face(row, column, head.side).scaled(1 / scale)
