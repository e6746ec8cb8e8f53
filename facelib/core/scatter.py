"""Means, class means and shrinkage: the ingredients of every scatter matrix."""

from itertools import pairwise

import numpy as np

from .arrays import average, subtract
from .checks import check_share
from .eigen import EPSILON, numerical_rank


def center(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean image and a float64 copy of ``X`` with that mean subtracted."""
    mean = average(X)
    return mean, subtract(X, mean)


def centering_noise(mean: np.ndarray, n_images: int) -> float:
    """The variance that rounding the mean can leave in images that are all the same."""
    return (n_images * EPSILON) ** 2 * float(np.vdot(mean, mean))


def class_members(codes: np.ndarray) -> list[np.ndarray]:
    """The positions of each class's images, for classes numbered 0 to c - 1."""
    order, ends = np.argsort(codes, kind="stable"), np.bincount(codes).cumsum().tolist()
    return [order[start:end] for start, end in pairwise([0, *ends])]


def class_means(X: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """The mean of each class, for classes numbered 0 to c - 1. Shape (c, ...)."""
    classes = class_members(codes)
    means = np.empty((len(classes), *X.shape[1:]))
    for g, members in enumerate(classes):
        means[g] = average(X[members])
    return means


def class_deviations(X: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Split centred data into the factors of its between-class and within-class scatter.

    For rows, ``S_b = H_b.T @ H_b`` and ``S_w = H_w.T @ H_w``, both over N. ``H_b`` has an entry
    for each class and ``H_w`` one for each image.
    """
    N, means = len(X), class_means(X, codes)
    priors = np.bincount(codes) / N
    H_b = (means.T * np.sqrt(priors)).T
    H_w = means[codes]
    np.subtract(X, H_w, out=H_w)  # each image less its class mean, without another copy
    H_w /= np.sqrt(N)
    return H_b, H_w


def shrink(S: np.ndarray, shrinkage: float) -> np.ndarray:
    """Pull an r x r scatter towards a sphere: ``(1 - γ) S + γ (tr S / r) I``."""
    r = len(S)
    shrunk = (1 - shrinkage) * S
    shrunk[range(r), range(r)] += shrinkage * np.trace(S) / r
    return shrunk


def check_variation(within: float, total: float, name: str) -> None:
    """Refuse a within-class scatter whose trace is rounding error beside the total scatter's."""
    if within <= 1e4 * EPSILON * total:
        raise ValueError(
            f"The {name} is zero: there is no within-class variation to learn from. "
            "At least one person needs two different images."
        )


def check_separation(between: float, total: float) -> None:
    """Refuse a between-class scatter whose trace is rounding error beside the total scatter's."""
    if between <= 1e4 * EPSILON * total:
        raise ValueError("The between-class scatter is zero: the class means coincide.")


def denominator(S: np.ndarray, shrinkage: float, total: float, name: str) -> np.ndarray:
    """Shrink a scatter that is to be divided by, and refuse one that cannot be.

    ``total`` is the trace of the total scatter, beside which ``S`` is judged to be zero.
    """
    check_share(shrinkage, "shrinkage")
    check_variation(np.trace(S), total, name)
    shrunk = shrink(S, shrinkage)
    if shrinkage < 1e-6:  # any more makes the matrix safely positive definite
        # A tight cut-off: at N - c dimensions a true eigenvalue can be 1e-14 of the largest.
        rank = numerical_rank(np.linalg.eigvalsh(shrunk), size=16)
        if rank < len(S):
            raise ValueError(
                f"The {name} is singular: its rank is {rank} in {len(S)} dimensions. Use a "
                f"shrinkage above 0, or first reduce the data to at most {rank} dimensions."
            )
    return shrunk
