"""Reading a whole folder or archive of images into ``Faces``."""

from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from itertools import combinations
from pathlib import Path

import numpy as np
from PIL import Image

from ..core.progress import progress
from . import limits
from .decoding import has_image_header, read_picture
from .faces import Faces
from .labelling import check_one_account, count_off, match_pattern, read_labels
from .litter import is_named_like_document, is_named_like_table
from .naming import check_pictures_agree, guess_people
from .preprocessing import Size, check_size, resize_picture
from .sources import File, PathLike, file_at, natural_order, open_source, portable

Globs = str | Iterable[str]
Reader = Callable[[File], Image.Image | None]

# A JPEG keeps this many times the final side, so that its coarse decoding does not show.
OVERSAMPLING = 4


def read_for_size(file: File, size: Size | None) -> Image.Image:
    """Decode a file no more finely than ``size`` needs."""
    return read_picture(file, OVERSAMPLING * max(size) if size else None)


def as_array(picture: Image.Image, size: Size | None) -> np.ndarray:
    """The pixels, at ``size`` if there is one."""
    return resize_picture(picture, size) if size else np.asarray(picture)


def _read_stack(
    source: Path, files: list[File], size: Size | None, read: Reader
) -> tuple[np.ndarray, np.ndarray]:
    """The images in natural order, and the index in ``files`` of each."""
    if size:
        limits.check_stack_size(source, (len(files), *size))
    images: dict[int, np.ndarray] = {}
    for index, file in enumerate(progress(files, "Reading images")):
        picture = read(file)
        if picture is None:
            continue
        image = images[index] = as_array(picture, size)
        first = next(iter(images))
        if image.shape != images[first].shape:
            raise ValueError(
                "{} is {}x{} (height x width), but {} is {}x{}. Pass a size, such as "
                "size=(64, 64), to bring all images to one.".format(
                    file.path, *image.shape, files[first].path, *images[first].shape
                )
            )
        limits.check_stack_size(source, (len(files), *image.shape), image.itemsize)
    order = [index for index in natural_order(files) if index in images]
    if not order:
        return np.empty((0, *(size or (0, 0))), dtype=np.uint8), np.empty(0, dtype=int)
    return np.stack([images[index] for index in order]), np.array(order)


def _without(files: list[File], exclude: Globs) -> list[File]:
    """A glob may match a file's name, a folder's, or several in a row, in either case."""
    globs = [exclude] if isinstance(exclude, str) else exclude
    globs = [str(portable(str(glob).replace("\\", "/"))).lower() for glob in globs]

    def is_excluded(file: File) -> bool:
        parts = str(file.name).lower().split("/")
        runs = ("/".join(parts[i:j]) for i, j in combinations(range(len(parts) + 1), 2))
        return any(fnmatchcase(run, glob) for run in runs for glob in globs)

    return [file for file in files if not is_excluded(file)] if globs else files


def _images_among(source: Path, files: list[File]) -> list[File]:
    """The images, and the files that may be damaged ones."""
    images = [f for f in files if not is_named_like_document(f.name) or has_image_header(f)]
    if not images:
        raise ValueError(f"{source} holds no images.")
    if illegible := [file.name for file in images if not file.legible]:
        raise ValueError(
            f"{source} does not say how its file names are encoded, and {illegible[0]} is not "
            "UTF-8. Unpack it and pass the folder."
        )
    return images


def _table(labels: PathLike, files: list[File]) -> File:
    """The file at ``labels``, or else the one of that name within the source."""
    path = Path(labels).expanduser()
    within = [file for file in files if file.name.parts[-len(path.parts) :] == path.parts]
    if not path.is_file() and len(within) != 1:
        raise FileNotFoundError(f"labels must be a CSV file, and {path} is not one.")
    return file_at(path) if path.is_file() else within[0]


def read_collection(
    path: PathLike,
    size: Size | None,
    pattern: str | None = None,
    *,
    per_person: int | None = None,
    exclude: Globs | None = None,
    labels: PathLike | None = None,
    max_images: int | None = None,
    read: Reader | None = None,
) -> Faces:
    """Read every image under ``path``, with the options that ``load_faces`` describes.

    ``read`` replaces plain decoding, and leaves a file out by returning ``None``.
    """
    source = Path(path).expanduser()
    size = None if size is None else check_size(size)
    check_one_account(pattern, per_person, labels)
    with open_source(source) as everything:
        files = _images_among(source, _without(everything, exclude or ()))
        limits.check_image_count(source, len(files), max_images)
        columns: dict[str, list]
        if pattern:
            columns = match_pattern(files, pattern)
        elif per_person:
            columns = {"person": count_off(files, per_person)}
        elif labels:
            columns = {"person": read_labels(files, _table(labels, everything))}
        else:
            listed = any(is_named_like_table(file.name) for file in everything)
            columns = {"person": guess_people(files, listed)}
        images, order = _read_stack(
            source, files, size, read or (lambda file: read_for_size(file, size))
        )
    attributes = {name: np.array(values)[order] for name, values in columns.items()}
    paths = np.array([file.path for file in files])[order]
    faces = Faces(images, attributes.pop("person"), paths, attributes)
    if not (pattern or per_person or labels):
        check_pictures_agree([files[index] for index in order], faces)
    return faces
