"""Direct LDA in a regularised form after Lu, Plataniotis and Venetsanopoulos (chapter 6)."""

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import flatten
from ..core.base import VectorProjection
from ..core.checks import check_count, check_people, check_share
from ..core.eigen import symmetric_eigh
from ..core.scatter import center, check_variation, class_means
from .kl import between_space

FEW_IMAGES = {"eta": 1.0, "tau": 0.02, "rho": 0.05, "kappa": 1.0}
MORE_IMAGES = {"eta": 0.001, "tau": 0.2, "rho": 0.2, "kappa": 0.8}


def raise_small_eigenvalues(eigenvalues: np.ndarray, tau: float, rho: float) -> np.ndarray:
    """Replace each eigenvalue below ``tau`` times the largest by ``rho`` times the largest."""
    return np.where(eigenvalues < tau * eigenvalues[0], rho * eigenvalues[0], eigenvalues)


class DirectLDA(VectorProjection):
    """Whiten the between-class scatter first, then diagonalise the within-class scatter there.

    Parameters
    ----------
    n_components : int or None
        At most ``round(kappa (c - 1))``, which ``None`` takes. The axes with the least
        within-class scatter come first.
    eta : float or None
        Each axis is scaled by ``(eta + μ)^(-1/2)``, where μ is its within-class scatter.
    tau, rho : float or None
        An eigenvalue of ``S_b`` below ``tau`` times the largest becomes ``rho`` times it.
    kappa : float or None
        The share of the c - 1 eigenvectors of ``S_b`` that is kept.

    Notes
    -----
    ``None`` takes Lu's values: (eta, tau, rho, kappa) = (1, 0.02, 0.05, 1) when most people
    have at most two images, and (0.001, 0.2, 0.2, 0.8) otherwise.

    Attributes
    ----------
    components_ : array of shape (k, features)
    eigenvalues_ : array of shape (k,)
        The within-class scatters μ, smallest first.
    mean_ : array of shape (features,)
    """

    rotation_invariant = True
    supervised = True

    def __init__(
        self,
        n_components: int | None = None,
        eta: float | None = None,
        tau: float | None = None,
        rho: float | None = None,
        kappa: float | None = None,
    ) -> None:
        self.n_components = n_components
        self.eta = eta
        self.tau = tau
        self.rho = rho
        self.kappa = kappa

    def _settings(self, counts: np.ndarray) -> list[float]:
        defaults = FEW_IMAGES if np.mean(counts <= 2) > 0.5 else MORE_IMAGES
        settings = []
        for name, default in defaults.items():
            value = default if getattr(self, name) is None else getattr(self, name)
            check_share(value, name)
            if value == 0 and name != "tau":
                raise ValueError(f"{name} must be above 0 and at most 1; got 0.")
            settings.append(value)
        return settings

    def _fit(self, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
        codes = check_people(y, len(X), type(self).__name__)
        counts = np.bincount(codes)
        eta, tau, rho, kappa = self._settings(counts)
        mean, X = center(flatten(X))

        space = between_space(X, codes)
        kept = min(max(1, int(kappa * (len(counts) - 1) + 0.5)), len(space.eigenvalues))
        scales = np.sqrt(raise_small_eigenvalues(space.eigenvalues, tau, rho)[:kept])
        scores = X @ space.axes(kept)
        Z = scores / scales
        H_w = Z - class_means(Z, codes)[codes]
        check_variation(np.vdot(H_w, H_w), np.vdot(Z, Z), "within-class scatter")
        mu, V = symmetric_eigh(H_w.T @ H_w / len(X))

        k = kept
        if self.n_components is not None:
            k = check_count(self.n_components, "n_components", kept, "kappa times c - 1")
        mu, V = np.maximum(mu[::-1][:k], 0), V[:, ::-1][:, :k]
        self.components_, W = space.to_pixels(V / np.sqrt(eta + mu) / scales[:, None])
        self.eigenvalues_, self.mean_ = mu, mean
        return scores @ W
