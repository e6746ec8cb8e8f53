"""Coordinates in the images' own span, found without any eigenvector (chapter 3)."""

from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import flatten
from ..core.checks import check_images
from ..core.eigen import is_clearly_definite, solve_upper
from ..core.exact import inner_products
from .svd import CenteredRows, PrincipalSpace


def span_by_qr(rows: np.ndarray) -> np.ndarray:
    """``R'``, which has a row for each image, where ``rows' = QR``. Safe for any images."""
    R = np.asarray(np.linalg.qr(rows.astype(np.float64, copy=False).T, mode="r"))
    return np.ascontiguousarray(R.T)


def span_by_cholesky(rows: np.ndarray) -> np.ndarray | None:
    """``R'`` from the Gram matrix, or ``None`` if a row is too near the span of those before it."""
    products = inner_products(rows)  # rows @ rows.T, exact for bytes
    with suppress(np.linalg.LinAlgError):
        Z = np.linalg.cholesky(products)  # lower triangular
        if Z.diagonal().min() > 1e-3 * np.sqrt(products.diagonal().max()):
            return Z
    return None


def span_coordinates(images: ArrayLike) -> np.ndarray:
    """Write images in an orthonormal basis of their own span.

    Every distance and inner product is kept, so a rotation-invariant method predicts exactly
    as it does on the pixels, from far fewer numbers. These come from a Cholesky factor where that
    keeps the distances to about ten digits, and otherwise from the slower QR decomposition.

    Parameters
    ----------
    images : array of shape (n, height, width) or (n, features)

    Returns
    -------
    array of shape (n, min(n, features))
    """
    X = flatten(check_images(images))
    Z = span_by_cholesky(X) if len(X) <= X.shape[1] else None
    return span_by_qr(X) if Z is None else Z


class FullSpace(CenteredRows):
    """Stands in for a `PrincipalSpace` that would keep every component it could have.

    A rotation-invariant method then needs only some orthonormal basis of the centred rows: the
    pixels if they are fewer, or else what Gram-Schmidt makes of all the rows but the last.
    Raises ``LinAlgError`` unless the rank is clearly that full.
    """

    def __init__(self, X: np.ndarray) -> None:
        super().__init__(X)
        N, p = self.X.shape
        products = self._products()
        if self._wide:
            # The mean was rounded. Unless centred again, the last row would take all that error.
            products -= products.mean(axis=0)
            products -= products.mean(axis=1, keepdims=True)
            products = products[:-1, :-1]
        if not is_clearly_definite(products, max(N, p), N * self._noise):
            raise np.linalg.LinAlgError("The centred rows may not have full rank.")
        self._scores = self.X
        if self._wide:
            L = np.linalg.cholesky(products)
            self._scores = np.vstack([L, -L.sum(axis=0)])  # centred rows add up to zero

    def count(self, size: int | float | None, name: str = "") -> int:
        """The rank: with no order among the scores, a method must take them all."""
        return self._scores.shape[1]

    def scores(self, k: int) -> np.ndarray:
        """The coordinates of the rows. Shape (N, k), where k is the rank."""
        return self._scores

    def _components(self, W: np.ndarray) -> np.ndarray:
        if self._wide:
            mixtures = np.pad(solve_upper(self._scores[:-1].T, W), ((0, 1), (0, 0)))
            return (mixtures - mixtures.mean(axis=0)).T @ self.X
        return W.T.copy()


def working_space(X: np.ndarray, ordered: bool) -> PrincipalSpace | FullSpace:
    """Where a rotation-invariant method solves. Without ``ordered`` any basis of it will do."""
    if not ordered:
        with suppress(np.linalg.LinAlgError):
            return FullSpace(X)
    return PrincipalSpace(X)
