"""Kernel PCA with the Gaussian kernel, and LPP after it (chapters 8 and 13)."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import CACHE, blocks, flatten, subtract
from ..core.base import Projection
from ..core.checks import count_components
from ..core.eigen import nonzero_eigh
from ..core.scatter import center, centering_noise
from .distances import squared_distances
from .lpp import LPP


def center_kernel(K: np.ndarray, column_means: np.ndarray) -> np.ndarray:
    """Subtract the training images' mean in feature space from both sides of ``K``, in place."""
    K -= column_means
    K -= K.mean(axis=1, keepdims=True)
    return K


def kernel_less_one(squared: np.ndarray, width: float) -> np.ndarray:
    """``exp(-squared / width) - 1``, in place: centring removes the 1, which would cost digits."""
    squared /= -width
    return np.expm1(squared, out=squared)


class KernelEigenfaces(Projection):
    """Kernel PCA with the kernel ``exp(-|x - z|² / kernel_width)``.

    Parameters
    ----------
    n_components : int, float or None
        A number of components, a share of the energy in feature space, or all.
    kernel_width : float or None
        ``None`` takes the mean squared distance between training images, so that the result
        does not depend on the pixel unit.

    Attributes
    ----------
    eigenvalues_ : array of shape (k,)
        The variance of each feature.
    coefficients_ : array of shape (n, k)
        Each axis as a combination of the training images in feature space.
    kernel_width_ : float
    """

    rotation_invariant = True

    def __init__(
        self, n_components: int | float | None = None, kernel_width: float | None = None
    ) -> None:
        self.n_components = n_components
        self.kernel_width = kernel_width

    @property
    def _n_features_out(self) -> int:
        return len(self.eigenvalues_)

    def _fit(self, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
        width, N = self.kernel_width, len(X)
        if width is not None and not (isinstance(width, Real) and width > 0):
            raise ValueError(f"kernel_width must be a number above 0, or None; got {width!r}.")
        mean, rows = center(flatten(X))
        D = squared_distances(rows, rows)
        if D.mean() <= centering_noise(mean, N):
            count_components(None, np.empty(0))  # refuses data without variation
        width = width or float(D.mean())
        K = kernel_less_one(D, width)
        column_means = K.mean(axis=0)
        eigenvalues, V = nonzero_eigh(center_kernel(K, column_means), size=max(rows.shape))
        eigenvalues = eigenvalues / N
        k = count_components(self.n_components, eigenvalues)
        s = np.sqrt(N * eigenvalues[:k])
        self.eigenvalues_, self.coefficients_ = eigenvalues[:k], V[:, :k] / s
        self.mean_, self.kernel_width_ = mean, width
        self._rows, self._column_means = rows, column_means
        return V[:, :k] * s

    def _project(self, X: np.ndarray, *then: np.ndarray) -> np.ndarray:
        """The features, times any further matrices in whichever order is cheapest."""
        probes, parts = subtract(flatten(X), self.mean_), []
        for block in blocks(len(probes), len(self._rows), CACHE, least=512):
            K = kernel_less_one(squared_distances(probes[block], self._rows), self.kernel_width_)
            K = center_kernel(K, self._column_means)
            parts.append(np.linalg.multi_dot([K, self.coefficients_, *then]))
        return np.concatenate(parts)


class KernelLPP(Projection):
    """Kernel PCA, then LPP on its features (KLPP).

    Parameters
    ----------
    n_components, graph, weights, shrinkage, width, n_neighbors
        As in `LPP`. The graph is built on the kernel components.
    n_pca : int, float or None
        The kernel components kept: a number, a share of the energy, or all.
    kernel_width : float or None
        As in `KernelEigenfaces`.

    Attributes
    ----------
    kernel_pca_ : KernelEigenfaces
    lpp_ : LPP
    eigenvalues_ : array of shape (k,)
    """

    rotation_invariant = True

    def __init__(
        self,
        n_components: int | None = None,
        graph: str = "class",
        weights: str = "heat",
        n_pca: int | float | None = None,
        shrinkage: float = 0.25,
        width: float | None = None,
        n_neighbors: int = 5,
        kernel_width: float | None = None,
    ) -> None:
        self.n_components = n_components
        self.graph = graph
        self.weights = weights
        self.n_pca = n_pca
        self.shrinkage = shrinkage
        self.width = width
        self.n_neighbors = n_neighbors
        self.kernel_width = kernel_width

    @property
    def supervised(self) -> bool:  # type: ignore[override]
        return self.graph == "class"

    @property
    def _n_features_out(self) -> int:
        return len(self.eigenvalues_)

    def _fit(self, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
        settings = self.get_params()
        kernel_pca = KernelEigenfaces(settings.pop("n_pca"), settings.pop("kernel_width"))
        lpp = LPP(**settings)
        features = lpp.fit_transform(kernel_pca.fit_transform(X), y)
        self.kernel_pca_, self.lpp_, self.eigenvalues_ = kernel_pca, lpp, lpp.eigenvalues_
        return features

    def _project(self, X: np.ndarray) -> np.ndarray:
        P = self.lpp_.components_
        return self.kernel_pca_._project(X, P.T) - P @ self.lpp_.mean_
