"""Fisher's linear discriminant after PCA (chapter 6)."""

import numpy as np
from numpy.typing import ArrayLike

from ..core.base import VectorProjection
from ..core.checks import check_count, check_people
from ..core.eigen import diagonalize, generalized_eigh, orthogonal_axes, unit_length
from ..core.scatter import check_separation, class_deviations, denominator
from .span import working_space


def fisher_matrices(
    Z: np.ndarray, codes: np.ndarray, shrinkage: float
) -> tuple[np.ndarray, np.ndarray]:
    """For centred rows ``Z``: the factor ``H_b`` of ``S_b = H_b'H_b``, and the shrunken ``S_w``."""
    H_b, H_w = class_deviations(Z, codes)
    total = np.vdot(Z, Z) / len(Z)
    check_separation(np.vdot(H_b, H_b), total)
    return H_b, denominator(H_w.T @ H_w, shrinkage, total, "within-class scatter")


class Fisherfaces(VectorProjection):
    """Maximise the ratio of between-class to within-class scatter, ``S_b w = λ S_w w``.

    The textbook method is ``Fisherfaces(n_pca=N - c, shrinkage=0)``. It loses to raw pixels
    on ORL; the default keeps every principal component and shrinks ``S_w`` instead.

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
    """

    rotation_invariant = True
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

    def _fit(self, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
        codes = check_people(y, len(X), type(self).__name__)
        space = working_space(X, ordered=self.n_pca is not None)
        Z = space.scores(space.count(self.n_pca, "n_pca"))
        H_b, S_w = fisher_matrices(Z, codes, self.shrinkage)
        ratios, W = generalized_eigh(H_b, S_w, factored=True)
        k = min(len(ratios), len(H_b) - 1, len(S_w))
        if self.n_components is not None:
            k = check_count(self.n_components, "n_components", k, "the rank of S_b, c - 1 at most")
        if self.orthogonal:
            ratios, W = orthogonal_axes(*diagonalize(H_b.T @ H_b, S_w), k)
        elif self.normalize:
            W = unit_length(W)
        self.components_, W = space.to_pixels(W[:, :k])
        self.eigenvalues_, self.mean_, self.n_pca_ = ratios[:k], space.mean, len(S_w)
        return Z @ W
