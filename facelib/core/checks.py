"""Input checks. Each names the cause and the allowed range."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_array, column_or_1d


def _all_finite(X: np.ndarray) -> bool:
    # A finite sum of squares settles it in one quick pass; only one that overflows needs another.
    quick = X.dtype == np.float64 and X.flags.c_contiguous
    return (quick and math.isfinite(np.vdot(X, X))) or bool(np.isfinite(X).all())


def check_images(X: ArrayLike) -> np.ndarray:
    """Return ``X`` as a finite, real array of rows or of images, without copying an array."""
    if not (type(X) is np.ndarray and X.dtype.kind in "buif" and X.ndim > 1 and X.size):
        X = check_array(X, allow_nd=True, ensure_all_finite=False, input_name="X")
    images = np.asarray(X)
    if images.dtype.kind == "O":
        images = images.astype(np.float64)
    if images.ndim > 3 or not images.size:
        raise ValueError(
            f"X must have shape (n, height, width) or (n, features); got {images.shape}. "
            "Colour images must be made grey first."
        )
    if images.dtype.kind == "f" and not _all_finite(images):
        first = np.argwhere(~np.isfinite(images))[0, 0]
        raise ValueError(f"X contains NaN or infinity, first in image {first}.")
    return images


def check_labels(y: ArrayLike | None, n_images: int, owner: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct labels, and each image's position among them."""
    if y is None:
        raise ValueError(f"{owner} requires y to be passed, but the target y is None.")
    labels = y if type(y) is np.ndarray and y.ndim == 1 else column_or_1d(y, warn=True)
    if len(labels) != n_images:
        raise ValueError(f"There are {n_images} images but {len(labels)} labels.")
    if labels.dtype.kind == "f" and not (np.isfinite(labels) & (labels == labels.round())).all():
        raise ValueError(
            "Unknown label type: y is continuous or has NaN. Labels are strings or integers."
        )
    try:
        classes, codes = np.unique(labels, return_inverse=True)
    except TypeError:
        raise ValueError("Labels must be all strings or all integers, none missing.") from None
    return classes, codes


def check_people(y: ArrayLike | None, n_images: int, owner: str) -> np.ndarray:
    """Number the classes from 0, for a method that needs at least two of them."""
    classes, codes = check_labels(y, n_images, owner)
    if len(classes) < 2:
        raise ValueError(f"{owner} needs images of at least two people; got one class only.")
    return codes


def check_choice(value: Any, name: str, choices: Collection[Any]) -> None:
    """Refuse a value that is not one of ``choices``."""
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}.")


def check_share(value: Any, name: str) -> None:
    """Refuse anything but a number from 0 to 1."""
    if not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise ValueError(f"{name} must be a number from 0 to 1; got {value!r}.")


def check_count(value: Any, name: str, most: float = np.inf, why: str = "", least: int = 1) -> int:
    """Return a whole number from ``least`` to ``most``; ``why`` explains the upper limit."""
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    allowed = f"of at least {least}" if most == np.inf else f"from {least} to {most}"
    reason = f" ({why})" if why else ""
    raise ValueError(f"{name} must be a whole number {allowed}{reason}; got {value!r}.")


def count_components(size: Any, eigenvalues: np.ndarray, name: str = "n_components") -> int:
    """Resolve a size: ``None`` is every component, and a float in (0, 1) a share of energy."""
    rank = len(eigenvalues)
    if rank == 0:
        raise ValueError(
            "The data has no variation to learn from: it is 1 sample, or copies of one."
        )
    if size is None:
        return rank
    if isinstance(size, Real) and 0 < float(size) < 1:
        energy = np.cumsum(eigenvalues)
        return int(np.searchsorted(energy / energy[-1], float(size))) + 1
    why = "the rank of the data; or a share of energy between 0 and 1"
    return check_count(size, name, rank, why)
