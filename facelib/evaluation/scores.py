"""Every split's PCA from one Gram matrix, for the methods that begin with it.

PCA is kernel PCA whose kernel is the inner product, so a split needs only its part of that matrix.
"""

from functools import cached_property
from threading import get_ident
from typing import Any

import numpy as np

from ..core.checks import count_components
from ..linalg import center, eigenpairs, gram
from ..methods.eigenfaces import Eigenfaces
from ..methods.kernel import center_kernel
from ..methods.lda import Fisherfaces


def begins_with_pca(model: Any) -> bool:
    """Whether a model uses only its leading principal components. A subclass might use more."""
    if type(model) is Fisherfaces:
        return model.n_pca is not None  # or any basis will do, and eigenvectors cost more
    return type(model) is Eigenfaces and model.drop_first == 0


class PrincipalScores:
    """The features of rows of ``X`` on a split's principal axes, which are never formed."""

    def __init__(self, X: np.ndarray) -> None:
        self._X = X
        self._latest: dict[int, tuple] = {}  # by thread, so that a split's methods solve it once

    @cached_property
    def _products(self) -> np.ndarray:
        return gram(center(self._X)[1])

    def _solve(self, train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, ...]:
        G, P = (self._products[rows][:, train] for rows in (train, test))
        means, total = G.mean(axis=0), G.trace()
        squares, U = eigenpairs(center_kernel(G, means))  # eq-svd-gram
        if len(squares) != len(train) - 1 or squares.min(initial=total) <= 1e-10 * total:
            return ()  # with copies or near copies, the method itself decides the rank
        s = np.sqrt(squares)
        return squares, U * s, center_kernel(P, means) @ (U / s)  # eq-svd-features

    def features(
        self, model: Any, train: np.ndarray, test: np.ndarray, y: np.ndarray
    ) -> list[np.ndarray] | None:
        """The gallery's and the probes' features, up to sign, or ``None`` if they need a full fit.

        ``model`` must be a fresh copy that `begins_with_pca`, which this may use up.
        """
        split, solution = self._latest.get(get_ident(), ((None, None), ()))
        if split[0] is not train or split[1] is not test:
            solution = self._solve(train, test)
            self._latest[get_ident()] = (train, test), solution
        if not solution:
            return None
        squares, G, P = solution
        if type(model) is Eigenfaces:
            k = count_components(model.n_components, squares)
            return [G[:, :k], P[:, :k]]
        k, model.n_pca = count_components(model.n_pca, squares, "n_pca"), None
        return [model.fit_transform(G[:, :k], y), model.transform(P[:, :k])]
