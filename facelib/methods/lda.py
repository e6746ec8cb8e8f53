"""Fisher's linear discriminant after PCA (chapter 6)."""

import numpy as np
from numpy.typing import ArrayLike

from ..core.checks import check_count, check_people, check_separation
from ..core.vector import VectorProjection
from ..linalg import (
    best_ratios,
    center,
    class_deviations,
    eigenpairs,
    flatten,
    orthogonal_axes,
    scatter,
    total_variance,
    unit_length,
)
from .ratio import denominator
from .svd import after_pca


def fisher_matrices(
    Z: np.ndarray, codes: np.ndarray, shrinkage: float
) -> tuple[np.ndarray, np.ndarray]:
    """For centred rows ``Z``: the factor ``H_b`` of ``S_b = H_b'H_b``, and the shrunken ``S_w``."""
    H_b, H_w = class_deviations(Z, codes)  # eq-fisher-scatters
    total = total_variance(Z)
    check_separation(np.vdot(H_b, H_b), total)
    S_w = denominator(scatter(H_w), shrinkage, total, "within-class scatter")  # eq-fisher-shrinkage
    return H_b, S_w


def fisher_axes(H_b: np.ndarray, S_w: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Solve ``S_b w = λ S_w w`` through a c x c matrix. The axes whiten ``S_w``."""
    F = np.linalg.solve(S_w, H_b.T)
    ratios, U = eigenpairs(H_b @ F, of=H_b)  # eq-fisher-factored
    return ratios, F @ U / np.sqrt(ratios)


class Fisherfaces(VectorProjection):
    """Maximise the ratio of between-class to within-class scatter, ``S_b w = λ S_w w``.

    The textbook method is ``Fisherfaces(n_pca=N - c, shrinkage=0)``. Trained on the first five
    ORL images of each person it loses to raw pixels, though not significantly on random splits.
    The default keeps every principal component and shrinks ``S_w`` instead.

    Parameters
    ----------
    n_components : int or None
        At most c - 1, which ``None`` takes.
    n_pca : int, float or None
        The principal components kept first: a number, a share of the energy, or all.
    shrinkage : float from 0 to 1
        ``S_w`` becomes ``(1 - shrinkage) S_w + shrinkage (tr S_w / n_pca) I``.
    normalize : bool
        Scale the axes to unit length. Otherwise they whiten the shrunken ``S_w``.
    orthogonal : bool
        Make each axis orthogonal to the earlier ones (Foley-Sammon), at unit length.

    Attributes
    ----------
    components_ : array of shape (k, features)
    eigenvalues_ : array of shape (k,)
        The ratio that each axis attains, largest first.
    mean_ : array of shape (features,)
    n_pca_ : int

    Examples
    --------
    A projection names nobody, so a classifier follows it.

    >>> from sklearn.pipeline import make_pipeline
    >>> import facelib as fl
    >>> faces = fl.load_orl(size=(32, 32))
    >>> train, test = faces[::2], faces[1::2]
    >>> model = make_pipeline(fl.Fisherfaces(), fl.NearestNeighbor())
    >>> model.fit(train.images, train.labels).score(test.images, test.labels)
    0.975
    """

    rotation_invariant = True
    nested = True
    supervised = True

    def __init__(
        self,
        n_components: int | None = None,
        n_pca: int | float | None = None,
        shrinkage: float = 0.5,
        normalize: bool = True,
        orthogonal: bool = False,
    ) -> None:
        self.n_components = n_components
        self.n_pca = n_pca
        self.shrinkage = shrinkage
        self.normalize = normalize
        self.orthogonal = orthogonal

    def _fit(self, images: np.ndarray, y: ArrayLike | None) -> np.ndarray:
        codes = check_people(y, len(images), type(self).__name__)
        self.mean_, X = center(flatten(images))
        V, Z = after_pca(X, self.n_pca)
        H_b, S_w = fisher_matrices(Z, codes, self.shrinkage)
        ratios, W = fisher_axes(H_b, S_w)  # eq-fisher-eigenproblem
        k = min(len(ratios), len(H_b) - 1, len(S_w))
        if self.n_components is not None:
            k = check_count(self.n_components, "n_components", k, "the rank of S_b, c - 1 at most")
        if self.orthogonal:
            ratios, W = orthogonal_axes(*best_ratios(scatter(H_b), S_w), k)
        W = unit_length(W[:, :k]) if self.normalize else W[:, :k]
        self.eigenvalues_, self.n_pca_ = ratios[:k], len(S_w)
        signs = self._keep_axes(V @ W)
        return Z @ W * signs
