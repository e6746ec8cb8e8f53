"""Kernel PCA with the Gaussian kernel, and LPP after it (chapters 8 and 13)."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..core.base import Projection
from ..core.checks import NO_VARIATION, check_width, count_components
from ..linalg import batches, center, eigenpairs, flatten, subtract
from .distances import squared_distances
from .graph import Graph, GraphMethod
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

    Examples
    --------
    A projection names nobody, so a classifier follows it.

    >>> from sklearn.pipeline import make_pipeline
    >>> import facelib as fl
    >>> faces = fl.load_orl(size=(32, 32))
    >>> train, test = faces[::2], faces[1::2]
    >>> model = make_pipeline(fl.KernelEigenfaces(40), fl.NearestNeighbor())
    >>> model.fit(train.images, train.labels).score(test.images, test.labels)
    0.95
    """

    rotation_invariant = True
    nested = True

    def __init__(
        self, n_components: int | float | None = None, kernel_width: float | None = None
    ) -> None:
        self.n_components = n_components
        self.kernel_width = kernel_width

    @property
    def _n_features_out(self) -> int:
        return len(self.eigenvalues_)

    def _fit(self, images: np.ndarray, y: ArrayLike | None) -> np.ndarray:
        check_width(self.kernel_width, "kernel_width")
        self.mean_, centered = center(flatten(images))
        self._rows = X = np.asarray(centered)
        if (X[0] == X).all():
            raise ValueError(NO_VARIATION)
        D = squared_distances(X, X)
        self.kernel_width_ = self.kernel_width or float(D.mean())
        K = kernel_less_one(D, self.kernel_width_)  # eq-lpp-kernel
        self._column_means = K.mean(axis=0)
        squares, U = eigenpairs(center_kernel(K, self._column_means), of=X)  # eq-lpp-centre
        k = count_components(self.n_components, squares)
        U, s = U[:, :k], np.sqrt(squares[:k])
        self.eigenvalues_, self.coefficients_ = s**2 / len(X), U / s
        return U * s

    def _project(self, images: np.ndarray) -> np.ndarray:
        kernels = centered_kernels(self, images)
        return np.concatenate([K @ self.coefficients_ for K in kernels])  # eq-lpp-kernel-pca


def centered_kernels(model: KernelEigenfaces, images: np.ndarray) -> Iterator[np.ndarray]:
    """For each batch of the images, their centred kernel with the model's training images."""
    probes = subtract(flatten(images), model.mean_)
    for batch in batches(probes, len(model._rows)):
        K = kernel_less_one(squared_distances(probes[batch], model._rows), model.kernel_width_)
        yield center_kernel(K, model._column_means)


class KernelLPP(GraphMethod, Projection):
    """Kernel PCA, then LPP on its features (KLPP).

    Parameters
    ----------
    n_components : int or None
        ``None`` takes c - 1 with the class graph.
    graph : "class", "knn" or function
        Join the images of one person, or near neighbours, or as a function ``(X, y) -> W`` says.
        It is built on the kernel components, which a function is given as ``X``.
    weights : {"heat", "binary", "fisher"}
        The weight of an edge; `LPP` gives the formulas.
    n_pca : int, float or None
        The kernel components kept: a number, a share of the energy, or all.
    shrinkage : float from 0 to 1
        Pulls the local scatter towards a sphere.
    width : float or None
        The heat kernel's width; ``None`` takes the mean squared length of the edges.
    n_neighbors : int
        For ``graph="knn"``.
    kernel_width : float or None
        The kernel's width; ``None`` takes the mean squared distance between training images.
    normalize : bool
        Scale the axes to unit length, in place of the solver's scaling.

    Attributes
    ----------
    kernel_pca_ : KernelEigenfaces
    lpp_ : LPP
    eigenvalues_ : array of shape (k,)

    Examples
    --------
    A projection names nobody, so a classifier follows it.

    >>> from sklearn.pipeline import make_pipeline
    >>> import facelib as fl
    >>> faces = fl.load_orl(size=(32, 32))
    >>> train, test = faces[::2], faces[1::2]
    >>> model = make_pipeline(fl.KernelLPP(), fl.NearestNeighbor())
    >>> model.fit(train.images, train.labels).score(test.images, test.labels)
    0.98
    """

    rotation_invariant = True
    nested = True
    normalize = True  # for models stored before this was a parameter

    def __init__(
        self,
        n_components: int | None = None,
        graph: Graph = "class",
        weights: str = "heat",
        n_pca: int | float | None = None,
        shrinkage: float = 0.25,
        width: float | None = None,
        n_neighbors: int = 5,
        kernel_width: float | None = None,
        normalize: bool = True,
    ) -> None:
        self.n_components = n_components
        self.graph = graph
        self.weights = weights
        self.n_pca = n_pca
        self.shrinkage = shrinkage
        self.width = width
        self.n_neighbors = n_neighbors
        self.kernel_width = kernel_width
        self.normalize = normalize

    @property
    def _n_features_out(self) -> int:
        return len(self.eigenvalues_)

    def _fit(self, images: np.ndarray, y: ArrayLike | None) -> np.ndarray:
        settings = self.get_params()
        kernel_pca = KernelEigenfaces(settings.pop("n_pca"), settings.pop("kernel_width"))
        lpp = LPP(**settings)
        features = lpp.fit_transform(kernel_pca.fit_transform(images), y)
        self.kernel_pca_, self.lpp_, self.eigenvalues_ = kernel_pca, lpp, lpp.eigenvalues_
        return features

    def _project(self, images: np.ndarray) -> np.ndarray:
        F, P = self.kernel_pca_.coefficients_, self.lpp_.components_.T
        kernels = centered_kernels(self.kernel_pca_, images)
        features = [np.linalg.multi_dot([K, F, P]) for K in kernels]  # eq-lpp-kernel-pca, then LPP
        return np.concatenate(features) - self.lpp_.mean_ @ P
