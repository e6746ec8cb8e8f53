"""Principal axes from the smaller of two matrices (chapter 3)."""

import numpy as np

from ..core.arrays import flatten
from ..core.checks import count_components
from ..core.eigen import nonzero_eigh, signs
from ..core.exact import exact_gram, exact_scatter, holds_bytes
from ..core.scatter import center, centering_noise


def covariance_route(X: np.ndarray, floor: float = 0.0) -> tuple[np.ndarray, np.ndarray]:
    """The non-zero eigenvalues of the p x p matrix ``X'X / N``, and its eigenvectors ``U``."""
    N, p = X.shape
    return nonzero_eigh(X.T @ X / N, size=max(N, p), floor=floor)


def gram_route(X: np.ndarray, floor: float = 0.0) -> tuple[np.ndarray, np.ndarray]:
    """The same eigenvalues from the N x N matrix ``XX' / N``, and its eigenvectors ``V``."""
    N, p = X.shape
    return nonzero_eigh(X @ X.T / N, size=max(N, p), floor=floor)


def lift(X: np.ndarray, eigenvalues: np.ndarray, V: np.ndarray) -> np.ndarray:
    """Turn eigenvectors of the Gram matrix into those of the covariance: ``u = X'v / s``."""
    s = np.sqrt(len(X) * eigenvalues)
    return ((V / s).T @ X).T


class CenteredRows:
    """Images as the rows of a matrix ``X``, with a way back to pixels from a basis of their span.

    Attributes
    ----------
    mean : array of shape (p,)
        Zero when ``centered`` is false.
    X : array of shape (N, p)
        The rows less the mean, as float64.
    """

    mean: np.ndarray
    X: np.ndarray

    def __init__(self, X: np.ndarray, centered: bool = True) -> None:
        self._rows = rows = flatten(X)
        N, p = rows.shape
        self.mean, self.X = center(rows) if centered else (np.zeros(p), rows.astype(np.float64))
        self._wide, self._exact = p >= N, centered and holds_bytes(rows)
        self._noise = centering_noise(self.mean, N)

    def _products(self) -> np.ndarray:
        """The smaller of ``XX'`` and ``X'X``."""
        if self._wide:
            return exact_gram(self._rows) if self._exact else self.X @ self.X.T
        return exact_scatter(self._rows[:, None], "right") if self._exact else self.X.T @ self.X

    def _components(self, W: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def to_pixels(self, W: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Carry directions ``W``, shape (r, k), from the first r scores back to pixels.

        Returns the components, shape (k, p), and ``W``, both under the sign rule.
        """
        components = self._components(W)
        flips = signs(components.T)
        components *= flips[:, None]
        return components, W * flips


class PrincipalSpace(CenteredRows):
    """The principal components of the rows of ``X``, by the cheaper route.

    A method that works after PCA solves its problem on `scores` and hands the solution to
    `to_pixels`. The p x r matrix of all the eigenfaces is then never formed.

    Attributes
    ----------
    eigenvalues : array of shape (r,)
        The non-zero eigenvalues of ``X'X / N``, largest first.
    """

    def __init__(self, X: np.ndarray, centered: bool = True) -> None:
        super().__init__(X, centered)
        if self._exact:
            solved = nonzero_eigh(self._products() / len(X), size=max(self.X.shape))
        else:
            solved = (gram_route if self._wide else covariance_route)(self.X, self._noise)
        self.eigenvalues, self._vectors = solved

    def count(self, size: int | float | None, name: str = "n_components") -> int:
        """Resolve a number of components, a share of the energy, or ``None`` for all."""
        return count_components(size, self.eigenvalues, name)

    def axes(self, k: int) -> np.ndarray:
        """The first k unit eigenvectors of the covariance, as columns. Shape (p, k)."""
        vectors = self._vectors[:, :k]
        return lift(self.X, self.eigenvalues[:k], vectors) if self._wide else vectors.copy()

    def scores(self, k: int) -> np.ndarray:
        """The coordinates of the rows on `axes`. Shape (N, k)."""
        if self._wide:
            return self._vectors[:, :k] * np.sqrt(len(self.X) * self.eigenvalues[:k])
        return self.X @ self._vectors[:, :k]

    def _components(self, W: np.ndarray) -> np.ndarray:
        vectors = self._vectors[:, : len(W)]
        if self._wide:
            s = np.sqrt(len(self.X) * self.eigenvalues[: len(W)])
            return (vectors / s @ W).T @ self.X
        return W.T @ vectors.T
