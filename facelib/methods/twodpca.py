"""Two-dimensional PCA, on either side of the image or on both (chapter 5)."""

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import CACHE, average, blocks, subtract
from ..core.checks import count_components
from ..core.eigen import numerical_rank, symmetric_eigh
from ..core.exact import exact_scatter, holds_bytes
from ..core.matrix import MatrixProjection, Size, image_scatter
from ..core.scatter import centering_noise


def image_covariance(images: np.ndarray, mean: np.ndarray, side: str = "right") -> np.ndarray:
    """``G_R = Σ A_i'A_i / N`` or ``G_L = Σ A_i A_i' / N``, for the images less their mean."""
    if holds_bytes(images):  # the same sum, in whole numbers
        return exact_scatter(images, side) / len(images)
    batches = (subtract(images[b], mean) for b in blocks(len(images), mean.size, 2 * CACHE))
    return sum((image_scatter(A, A, side) for A in batches), np.zeros(())) / len(images)


class TwoDPCA(MatrixProjection):
    """Project each image matrix on the leading eigenvectors of the image covariance.

    The default is Yang's 2DPCA, which works on the right. Giving ``n_rows`` too is (2D)²PCA.

    Parameters
    ----------
    n_rows, n_cols : int, float, "auto" or None
        The rows and columns kept: a number, or a share of that side's energy in (0, 1).
        ``"auto"`` is 0.8. ``None`` leaves the side alone.
    flatten : bool
        Return one row an image, as other libraries' classifiers expect, in place of an array
        of shape (n, rows, cols).

    Attributes
    ----------
    left_ : array of shape (height, rows), or None
    right_ : array of shape (width, cols), or None
        Orthonormal columns.
    left_eigenvalues_ : array of shape (rows,), or None
    right_eigenvalues_ : array of shape (cols,), or None
    mean_ : array of shape (height, width)
    """

    def __init__(self, n_rows: Size = None, n_cols: Size = "auto", flatten: bool = False) -> None:
        self.n_rows = n_rows
        self.n_cols = n_cols
        self.flatten = flatten

    def _fit(self, X: np.ndarray, y: ArrayLike | None) -> None:
        sides = self._sides()
        mean = average(X)
        solved = {}
        for side, name, size in sides:
            eigenvalues, axes = symmetric_eigh(image_covariance(X, mean, side))
            rank = numerical_rank(eigenvalues, X.size // len(axes), centering_noise(mean, len(X)))
            d = count_components(0.8 if size == "auto" else size, eigenvalues[:rank], name)
            solved[side] = eigenvalues[:d], axes[:, :d].copy()
        self.mean_ = mean
        self._keep(solved)
