"""Locality preserving projections, plain and orthogonal (chapter 8)."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from ..core.base import VectorProjection
from ..core.checks import check_choice, check_count, check_people
from ..core.eigen import diagonalize, numerical_rank, orthogonal_axes, unit_length
from ..core.scatter import denominator
from .graph import degree_and_laplacian, neighbor_graph
from .span import working_space


def locality_matrices(Z: np.ndarray, W: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """``Z'LZ``, which measures how far neighbours land apart, and ``Z'DZ``, the spread."""
    degrees, L = degree_and_laplacian(W)
    weighted = np.sqrt(degrees)[:, None] * Z
    return Z.T @ (L @ Z), weighted.T @ weighted


def graph_codes(graph: str, y: ArrayLike | None, n_images: int, owner: str) -> np.ndarray | None:
    """The class numbers that `neighbor_graph` needs for this kind of graph."""
    check_choice(graph, "graph", ("class", "knn"))
    return check_people(y, n_images, owner) if graph == "class" else None


class LPP(VectorProjection):
    """Keep neighbours close: the smallest eigenvectors of ``X'LX a = λ X'DX a``, after PCA.

    The literal method is ``LPP(n_pca=N - c, shrinkage=0)``. It loses to raw pixels on ORL;
    the default keeps every principal component and shrinks ``X'LX`` instead.

    Parameters
    ----------
    n_components : int or None
        ``None`` takes c - 1 with the class graph and, with the other, as many as there are
        principal components in 90% of the energy.
    graph : {"class", "knn"}
        Join the images of one person, or ignore the labels and join near neighbours.
    weights : {"heat", "binary", "fisher"}
        An edge weighs ``exp(-|x_i - x_j|² / width)``, or 1, or ``1 / N_g`` inside a class of
        ``N_g`` images with self-loops included. The last makes LPP Fisher's discriminant.
    n_pca : int, float or None
        The principal components kept first: a number, a share of the energy, or all.
        The graph is always built on the whole images.
    shrinkage : float from 0 to 1
        Pulls ``X'LX`` towards a sphere, as in `Fisherfaces`.
    width : float or None
        The heat kernel's width; ``None`` takes the mean squared length of the edges.
    n_neighbors : int
        For ``graph="knn"``.

    Attributes
    ----------
    components_ : array of shape (k, features)
        Rows of unit length.
    eigenvalues_ : array of shape (k,)
        The ratio that each axis attains, smallest first.
    mean_ : array of shape (features,)
    affinity_ : sparse array of shape (n, n)
        The graph's weights ``W``.
    n_pca_ : int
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
    ) -> None:
        self.n_components = n_components
        self.graph = graph
        self.weights = weights
        self.n_pca = n_pca
        self.shrinkage = shrinkage
        self.width = width
        self.n_neighbors = n_neighbors

    @property
    def supervised(self) -> bool:  # type: ignore[override]
        return self.graph == "class"

    def _fit(self, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
        codes = graph_codes(self.graph, y, len(X), type(self).__name__)
        space = working_space(X, ordered=self.n_pca is not None or codes is None)
        Z = space.scores(space.count(None))
        W = neighbor_graph(Z, codes, self.weights, self.width, self.n_neighbors)
        Z = Z[:, : space.count(self.n_pca, "n_pca")]
        S_L, S_D = locality_matrices(Z, W)
        S_L = denominator(S_L, self.shrinkage, np.trace(S_D), "local scatter X'LX")

        # Maximising the reciprocal ratio keeps directions with no spread from posing as best.
        ratios, axes = diagonalize(S_D, S_L)
        rank = numerical_rank(ratios, size=len(S_L))
        default = min(space.count(0.9) if codes is None else int(codes.max()), rank)
        size = default if self.n_components is None else self.n_components
        k = check_count(size, "n_components", rank, "the rank of X'DX after PCA")
        ratios, axes = self._best(ratios, axes, k)

        self.components_, axes = space.to_pixels(axes)
        self.eigenvalues_, self.mean_ = 1 / ratios, space.mean
        self.affinity_, self.n_pca_ = W, len(S_L)
        return Z @ axes

    def _best(self, ratios: np.ndarray, axes: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        return ratios[:k], unit_length(axes[:, :k])


class OrthogonalLPP(LPP):
    """LPP with each axis orthogonal to the earlier ones (OLPP).

    The parameters and attributes are those of `LPP`; ``components_`` has orthonormal rows.
    Orthogonality already tames the noisy directions, so the default shrinkage is smaller.
    """

    def __init__(
        self,
        n_components: int | None = None,
        graph: str = "class",
        weights: str = "heat",
        n_pca: int | float | None = None,
        shrinkage: float = 0.03,
        width: float | None = None,
        n_neighbors: int = 5,
    ) -> None:
        super().__init__(n_components, graph, weights, n_pca, shrinkage, width, n_neighbors)

    def _best(self, ratios: np.ndarray, axes: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        return orthogonal_axes(ratios, axes, k)
