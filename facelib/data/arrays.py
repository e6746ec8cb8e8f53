"""Faces from a MATLAB or NumPy file, whose images and labels are told by their shapes."""

import re
from collections import Counter
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .faces import Faces
from .preprocessing import Size
from .unflattening import unflatten
from .variables import is_mat_file, read_variables

LUMA = [0.299, 0.587, 0.114]
_BY_HAND = """Or build the faces yourself:
    data = {reader}
    images = ...  # from data, with shape (n, height, width)
    faces = facelib.Faces(images, labels)  # labels has the person in each image"""
_READERS = {".npz": "numpy.load({!r})", ".npy": "numpy.load({!r})", ".csv": "pandas.read_csv({!r})"}


class Reading(NamedTuple):
    """One way to take a file: ``pixels`` has an image along its first axis for each label."""

    source: str
    pixels: np.ndarray
    labels_name: str
    labels: np.ndarray


def _is_real(values: np.ndarray) -> bool:
    return values.dtype.kind in "uif" and bool(np.isfinite(values).all())


def _is_whole(values: np.ndarray) -> bool:
    return _is_real(values) and (values.dtype.kind != "f" or not (values % 1).any())


def _is_binary(values: np.ndarray) -> bool:
    return values.dtype.kind in "buif" and bool(np.isin(values[:2], (0, 1)).all())


def _group_alike(a: np.ndarray, b: np.ndarray) -> bool:
    return len(a) == len(b) and len(set(a)) == len(set(b)) == len(set(zip(a, b, strict=True)))


def _label_vectors(variables: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The variables that could be labels: whole numbers, names, or a column of 0 and 1 a person."""
    vectors = {}
    for name, values in variables.items():
        if values.ndim == 1 and values.dtype.kind in "SU":
            text = values if values.dtype.kind == "U" else np.char.decode(values, "utf-8")
            vectors[name] = np.char.strip(text)
        elif values.ndim == 1 and _is_whole(values):
            vectors[name] = values.astype(np.int64)
    for name, values in variables.items():
        if values.ndim == 2 and _is_binary(values) and (values.sum(axis=1) == 1).all():
            people = values.argmax(axis=1)
            if not any(_group_alike(people, other) for other in vectors.values()):
                vectors[name] = people
    return vectors


def _stacks(name: str, values: np.ndarray) -> list[np.ndarray]:
    """The variable with each axis first that could count its images."""
    if values.dtype.kind not in "uifc" or not 2 <= values.ndim <= 4:
        return []
    stacks = [values] if name.endswith("{:}") else [values, np.moveaxis(values, -1, 0)]
    return [stack for stack in stacks if stack.ndim < 4 or stack.shape[-1] == len(LUMA)]


def _is_smooth(pixels: np.ndarray) -> bool:
    """Whether neighbouring pixels are more alike than neighbouring images."""
    sample = pixels[:20].real.astype(float)
    between, *within = (np.abs(np.diff(sample, axis=a)).mean() for a in range(min(3, sample.ndim)))
    return between > max(within)


def _likeliest(readings: list[Reading]) -> list[Reading]:
    """Drop the readings that mistake something else for images or labels, if others remain."""
    cais = [r for r in readings if (r.source, r.labels_name) == ("fea", "gnd")]
    if cais or len({len(reading.labels) for reading in readings}) == 1:  # not two sets of faces
        readings = cais or readings
        for is_likelier in (
            lambda r: len(np.unique(r.labels)) < len(r.labels),  # not serial numbers or file names
            lambda r: not _is_binary(r.pixels),  # not labels, a column a person
            lambda r: r.pixels.ndim > 2,  # not the same images again as rows
        ):
            readings = list(filter(is_likelier, readings)) or readings
    if len(readings) > 1 and len({reading.source for reading in readings}) == 1:
        return [reading for reading in readings if _is_smooth(reading.pixels)] or readings
    return readings


def _only_reading(
    variables: dict[str, np.ndarray], shape: Size | None, per_person: int | None, labels: str | None
) -> Reading:
    vectors = _label_vectors(variables)
    if labels is not None:
        vectors = {name: values for name, values in vectors.items() if name == labels}
    stacks = [
        (name, stack) for name, values in variables.items() for stack in _stacks(name, values)
    ]
    if per_person:
        readings = [
            Reading(name, stack, "", np.arange(len(stack)) // per_person + 1)
            for name, stack in stacks
            if len(stack) % per_person == 0
        ]
    else:
        readings = [
            Reading(name, stack, labels_name, values)
            for name, stack in stacks
            for labels_name, values in vectors.items()
            if len(values) == len(stack)
        ]
    if shape:
        fitting = (shape, (shape[0] * shape[1],))
        readings = [reading for reading in readings if reading.pixels.shape[1:3] in fitting]
    readings = _likeliest(readings)
    if len(readings) == 1:
        name, people = readings[0].labels_name, readings[0].labels
        if name not in (labels, "gnd", "") and len(np.unique(people)) == len(people) > 2:
            raise ValueError(
                f"{name} differs for every image. Pass labels={name!r} if they are all different "
                "people, or per_person= if they come person by person"
            )
        return readings[0]
    held = ", ".join(f"{name} {values.shape}" for name, values in variables.items()) or "nothing"
    if not readings:
        raise ValueError(
            f"it holds {held}, and not images of {f'shape={shape}' if shape else 'one size'} with "
            "a name or a whole number for each. If they come person by person, pass per_person="
        )
    uses = Counter(reading.labels_name for reading in readings)
    options = [f"labels={name!r}" for name in sorted(uses) if uses[name] == 1]
    if len({reading.source for reading in readings}) == 1:
        options = options or ["shape="]
    advice = f"Pass {' or '.join(options)}" if options else "Save one set of images on its own"
    raise ValueError(f"it holds {held}, which can be read in several ways. {advice}")


def _stated_shapes(variables: dict[str, np.ndarray], n_pixels: int) -> list[Size]:
    """The pairs of numbers in the file that could be the images' height and width."""
    small = {name: v.ravel() for name, v in variables.items() if v.size <= 3 and _is_whole(v)}
    heights = [name for name in small if re.search(r"(^|[_.])h$|height|row", name, re.IGNORECASE)]
    numbers = [int(n) for name in dict.fromkeys([*heights, *small]) for n in small[name] if n > 1]
    shapes = [(h, w) for h, w in permutations(numbers, 2) if h * w == n_pixels]
    return shapes[:1] if heights else shapes


def read_arrays(
    path: Path, shape: Size | None, per_person: int | None, labels: str | None
) -> Faces:
    """The faces in an array file, if only one reading fits. ``labels`` names a variable."""
    is_table = path.suffix.lower() == ".csv"
    variables = {} if is_table else read_variables(path)
    try:
        if is_table:
            raise ValueError(
                "a table does not say which numbers are pixels, or how they lie. If it lists "
                "image files and people, pass the images' folder, and the table as labels="
            )
        name, pixels, _, people = _only_reading(variables, shape, per_person, labels)
        if not _is_real(pixels):
            raise ValueError(f"{name} must hold finite real numbers")
        if pixels.ndim == 2:
            shapes = [shape] if shape else _stated_shapes(variables, pixels.shape[1])
            pixels = unflatten(pixels, shapes, by_columns=is_mat_file(path))
    except ValueError as error:
        reader = _READERS.get(path.suffix.lower(), "pymatreader.read_mat({!r})").format(str(path))
        raise ValueError(f"Cannot load {path}: {error}. {_BY_HAND.format(reader=reader)}") from None
    # MATLAB saves 8-bit pixels as doubles as often as not.
    is_bytes = pixels.min() >= 0 and pixels.max() <= 255 and _is_whole(pixels)
    if pixels.ndim == 4:
        pixels = np.rint(pixels @ LUMA) if is_bytes else pixels @ LUMA
    return Faces(np.ascontiguousarray(pixels, dtype=np.uint8 if is_bytes else None), people)
