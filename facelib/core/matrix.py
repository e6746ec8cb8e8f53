"""The base of the methods that keep an image a matrix."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import CACHE, blocks, flatten, side_by_side, subtract
from .base import InvertibleProjection
from .checks import check_images

Size = int | float | str | None


def image_scatter(A: np.ndarray, B: np.ndarray, side: str) -> np.ndarray:
    """Sum ``A_i.T @ B_i`` (right side) or ``A_i @ B_i.T`` (left side) over two image stacks."""
    total, budget = np.zeros(()), CACHE if side == "left" else 4 * CACHE  # the left side copies
    for block in blocks(len(A), A[0].size, budget):
        wide = side_by_side(A[block], side)
        total = total + wide @ (wide if B is A else side_by_side(B[block], side)).T
    return total


def project(A: np.ndarray, U: np.ndarray | None, V: np.ndarray | None) -> np.ndarray:
    """``U.T @ A_i @ V`` for each image; ``None`` leaves a side alone."""
    if V is not None:
        A = (A.reshape(-1, A.shape[2]) @ V).reshape(*A.shape[:2], -1)
    return A if U is None else U.T @ A


class MatrixProjection(InvertibleProjection):
    """A two-sided linear map of images: ``Y = left_.T @ (A - mean_) @ right_``."""

    needs_matrices = True

    n_rows: Size
    n_cols: Size
    flatten: bool
    mean_: np.ndarray
    left_: np.ndarray | None
    right_: np.ndarray | None
    left_eigenvalues_: np.ndarray | None
    right_eigenvalues_: np.ndarray | None

    def _sides(self) -> list[tuple[str, str, Size]]:
        """Each side to solve, with the name and value of its size."""
        sides = [("left", "n_rows", self.n_rows), ("right", "n_cols", self.n_cols)]
        if self.n_rows is None and self.n_cols is None:
            raise ValueError("n_rows and n_cols are both None, which leaves nothing to project.")
        return [(side, name, size) for side, name, size in sides if size is not None]

    def _keep(self, solved: dict[str, tuple[np.ndarray, np.ndarray]]) -> None:
        self.left_eigenvalues_, self.left_ = solved.get("left", (None, None))
        self.right_eigenvalues_, self.right_ = solved.get("right", (None, None))

    @property
    def feature_shape_(self) -> tuple[int, int]:
        """The rows and columns of one image's feature matrix."""
        rows = self.mean_.shape[0] if self.left_ is None else self.left_.shape[1]
        cols = self.mean_.shape[1] if self.right_ is None else self.right_.shape[1]
        return rows, cols

    @property
    def _n_features_out(self) -> int:
        return self.feature_shape_[0] * self.feature_shape_[1]

    def _project(self, X: np.ndarray) -> np.ndarray:
        Y = np.empty((len(X), *self.feature_shape_))
        for block in blocks(len(X), self.mean_.size, CACHE):
            Y[block] = project(subtract(X[block], self.mean_), self.left_, self.right_)
        return flatten(Y) if self.flatten else Y

    def inverse_transform(self, Y: ArrayLike) -> np.ndarray:
        """Return the images nearest the mean that have the features ``Y``, (n, rows, cols)."""
        self._check_fitted()
        features, (rows, cols) = check_images(Y), self.feature_shape_
        if features.shape[1:] not in [(rows, cols), (rows * cols,)]:
            raise ValueError(f"Y must have shape (n, {rows}, {cols}); got {features.shape}.")
        U, V = (
            None if axes is None else np.linalg.pinv(axes) for axes in (self.left_, self.right_)
        )
        images = project(features.reshape(-1, rows, cols), U, V)
        images += self.mean_
        return images
