"""Cropping photographs to the face that each is meant to show."""

from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from .collection import OVERSAMPLING, Globs, read_collection
from .decoding import read_picture
from .duplicates import find_duplicates
from .faces import Faces
from .finding import (
    CERTAIN,
    RIVAL_WIDTH,
    SEARCH_SIDE,
    SMALLEST_RIVAL,
    Face,
    find_faces,
    glimpse_heads,
    level_view,
)
from .loading import warn_of_duplicates
from .preprocessing import Size, check_size, resize_picture, standardize
from .sources import File, PathLike, file_at

LARGE_FACE = 1 / 4  # of the photograph's shorter side
BORDER = 0.28  # of the width or height: a subject may stand on a third, or a little beyond it
SCENE_SIDE = 16  # of the thumbnails that show which earlier photograph could be the original


class Crops(NamedTuple):
    """The cropped faces, and for each photograph that was left out, its path and the reason."""

    faces: Faces
    missed: dict[str, str]


def subject_of(image: np.ndarray) -> Face | str:
    """The face that a grey photograph is meant to show, or the reason why that is unclear.

    The detector cannot see every subject, so the largest face that it sees may be a bystander's.
    A face must therefore be central, or else both large and certain.
    """
    height, width = image.shape

    def large(face: Face) -> bool:
        return face.side >= LARGE_FACE * min(height, width)

    def central(face: Face) -> bool:
        """The top counts, because a standing figure's face is there."""
        return BORDER < face.column / width < 1 - BORDER and face.row / height < 1 - BORDER

    candidates = find_faces(image, doubtful=True)
    faces = [face for face in candidates if face.probable]
    # A face in deep shadow gets few votes, but clutter that does so is seldom large and upright.
    faces = faces or [face for face in candidates if large(face) and abs(face.tilt) < 15]
    if not faces:
        return "no face found"
    subject = faces[0]
    certain = subject.votes >= CERTAIN
    for other in faces if certain else candidates:
        share = SMALLEST_RIVAL if central(other) and not central(subject) else RIVAL_WIDTH
        if other != subject and other.side >= share * subject.side:
            return "more than one face found"
    if not (central(subject) or large(subject) and certain):
        return "the face found is off-centre, and small or unclear"
    larger = subject.side / RIVAL_WIDTH
    for head in chain(candidates, glimpse_heads(image, larger)):
        if head.side >= larger and central(head) and not head.covers(subject):
            return "a larger face seems to be turned away or hidden"
    return subject


class _Cropper:
    """Crops photographs one after another, and gives a copy the same box as its original.

    The detector's box moves a little with the compression, enough to hide a copy from
    ``find_duplicates``.
    """

    def __init__(self, size: Size) -> None:
        self.size = check_size(size)
        self.missed: dict[str, str] = {}
        self._scenes = np.empty((0, SCENE_SIDE**2), dtype=np.float32)
        self._crops: list[tuple[Face, np.ndarray]] = []  # boxes are in image heights

    def _cut(self, image: np.ndarray, face: Face) -> np.ndarray:
        height, width = (max(1, round(face.side * side / min(self.size))) for side in self.size)
        return resize_picture(Image.fromarray(level_view(image, face, (height, width))), self.size)

    def __call__(self, file: File) -> Image.Image | None:
        picture = read_picture(file, max(SEARCH_SIDE, 2 * OVERSAMPLING * max(self.size)))
        image = np.asarray(picture)
        scene = standardize(resize_picture(picture, (SCENE_SIDE, SCENE_SIDE))[None]).ravel()
        likeness = self._scenes @ scene.astype(np.float32) / len(scene)
        for earlier in np.argsort(-likeness)[: min(5, np.sum(likeness > 0.999))]:
            box, original = self._crops[earlier]
            crop = self._cut(image, box.scaled(len(image)))
            if find_duplicates(np.stack([original, crop])):
                return Image.fromarray(crop)
        face = subject_of(image)
        if isinstance(face, str):
            self.missed[file.path] = face
            return None
        crop = self._cut(image, face)
        self._scenes = np.vstack([self._scenes, scene], dtype=np.float32)
        self._crops.append((face.scaled(1 / len(image)), crop))
        return Image.fromarray(crop)


def crop_face(path: PathLike, size: Size = (64, 64)) -> np.ndarray:
    """Crop one unlabelled photograph exactly as ``crop_faces`` would, to use as a probe.

    Returns
    -------
    array of shape ``size``
        Estimators take a stack, so pass it on as ``image[None]``.

    Raises
    ------
    ValueError
        If there is no face, or it is unclear which face is meant.

    Examples
    --------
    >>> import facelib as fl
    >>> from matplotlib.cbook import get_sample_data
    >>> fl.crop_face(get_sample_data("grace_hopper.jpg", asfileobj=False)).shape
    (64, 64)
    """
    crop, file = _Cropper(size), file_at(Path(path).expanduser())
    face = crop(file)
    if face is None:
        raise ValueError(f"Cannot crop {path}: {crop.missed[file.path]}.")
    return np.array(face)


def crop_faces(
    path: PathLike,
    size: Size = (64, 64),
    *,
    pattern: str | None = None,
    per_person: int | None = None,
    exclude: Globs | None = None,
    labels: PathLike | None = None,
    max_images: int | None = None,
) -> Crops:
    """Read photographs as ``load_faces`` does, keeping only the face in each, turned level.

    The largest face is taken as the subject. A photograph is left out and named if it has no
    face, or if it is unclear which face is meant. Needs the ``detect`` extra.

    Parameters
    ----------
    path : str or path
        A folder, or a zip or tar archive.
    size : (int, int)
        The height and width of the crops. Faces keep their proportions.
    pattern : str, optional
        A regular expression that finds the person in each path, as for `load_faces`.
    per_person : int, optional
        So many files for each person, in natural order.
    exclude : glob or list of globs, optional
        Files to leave out.
    labels : path, optional
        A CSV of file and person.
    max_images : int, optional
        Refuse more photographs than this, before any is decoded.

    Returns
    -------
    faces : Faces
    missed : dict of str to str
        The path of each photograph that was left out, and why.

    Examples
    --------
    >>> import tempfile
    >>> from PIL import Image
    >>> import facelib as fl
    >>> portrait = Image.fromarray(fl.load_orl().images[0])
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     portrait.rotate(30, expand=True).save(f"{folder}/ann_1.png")
    ...     Image.new("L", (200, 200)).save(f"{folder}/ann_2.png")
    ...     faces, missed = fl.crop_faces(folder)
    >>> faces.images.shape, list(missed.values())
    ((1, 64, 64), ['no face found'])
    """
    crop = _Cropper(size)
    faces = read_collection(
        path,
        size,
        pattern,
        per_person=per_person,
        exclude=exclude,
        labels=labels,
        max_images=max_images,
        read=crop,
    )
    warn_of_duplicates(faces)
    return Crops(faces, crop.missed)


def look_uncropped(path: PathLike, **options: Any) -> bool:
    """Whether, in the first few photographs, most faces span under half of the shorter side."""
    shares: list[float | None] = []

    def measure(file: File) -> None:
        if len(shares) < 5:
            image = np.asarray(read_picture(file, SEARCH_SIDE))
            faces = find_faces(image)
            shares.append(faces[0].side / min(image.shape) if faces else None)

    read_collection(path, None, read=measure, **options)
    return sum(share is not None and share < 0.5 for share in shares) > len(shares) / 2
