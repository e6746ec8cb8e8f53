"""The weighted neighbourhood graph that every LPP method starts from (chapter 8)."""

from numbers import Real

import numpy as np
from scipy.sparse import csr_array, diags_array

from ..core.arrays import blocks
from ..core.checks import check_choice, check_count
from ..core.scatter import check_variation, class_members
from .distances import squared_distances
from .nearest import smallest

Edges = tuple[np.ndarray, np.ndarray, np.ndarray]


def class_edges(X: np.ndarray, codes: np.ndarray) -> Edges:
    """Join every two images of one person: the ends ``i``, ``j`` and the squared length."""
    parts = []
    for members in class_members(codes):
        rows = X[members] - X[members[0]]  # so that copies of an image are exactly 0 apart
        i, j = np.nonzero(~np.eye(len(members), dtype=bool))
        parts.append((members[i], members[j], squared_distances(rows, rows)[i, j]))
    i, j, squared = map(np.concatenate, zip(*parts, strict=True))
    return i, j, squared


def knn_edges(X: np.ndarray, n_neighbors: int) -> Edges:
    """Join two images when either is among the other's nearest."""
    N = len(X)
    k = check_count(n_neighbors, "n_neighbors", N - 1, "the number of other images")
    neighbors, lengths = np.empty((N, k), dtype=np.intp), np.empty((N, k))
    for block in blocks(N, N):
        D = squared_distances(X[block], X)
        np.fill_diagonal(D[:, block], np.inf)
        neighbors[block] = smallest(D.copy(), k)
        lengths[block] = np.take_along_axis(D, neighbors[block], axis=1)
    i, j = np.repeat(np.arange(N), k), neighbors.ravel()
    pairs, first = np.unique(np.r_[i * N + j, j * N + i], return_index=True)
    return pairs // N, pairs % N, np.tile(lengths.ravel(), 2)[first]


def neighbor_graph(
    X: np.ndarray,
    codes: np.ndarray | None,
    weights: str = "heat",
    width: float | None = None,
    n_neighbors: int = 5,
) -> csr_array:
    """The symmetric weight matrix ``W`` of a graph on the centred rows of ``X``.

    With ``codes``, each image's class numbered from 0, the graph joins the images of one
    person; with ``None`` it joins near neighbours. `facelib.LPP` describes the other arguments.
    """
    check_choice(weights, "weights", ("heat", "binary", "fisher"))
    if width is not None and not (isinstance(width, Real) and width > 0):
        raise ValueError(f"width must be a number above 0, or None; got {width!r}.")
    N = len(X)
    i, j, squared = knn_edges(X, n_neighbors) if codes is None else class_edges(X, codes)
    mean_squared = squared.mean() if len(squared) else 0.0
    check_variation(mean_squared, np.vdot(X, X) / N, "length of the graph's edges")
    if weights == "fisher":
        if codes is None:
            raise ValueError('weights="fisher" needs graph="class".')
        share = 1 / np.bincount(codes)[codes]
        return csr_array((share[i], (i, j)), shape=(N, N)) + diags_array(share)
    values = np.exp(-squared / (width or mean_squared)) if weights == "heat" else np.ones(len(i))
    if not values[squared > 0].any():
        raise ValueError(
            f"With width={width} every weight underflows to zero: the mean squared length of "
            f"the edges is {mean_squared:.3g}. Leave width=None to use that."
        )
    return csr_array((values, (i, j)), shape=(N, N))


def degree_and_laplacian(W: csr_array) -> tuple[np.ndarray, csr_array]:
    """The row sums of ``W``, which are the diagonal of ``D``, and ``L = D - W``."""
    degrees = W.sum(axis=1)
    return degrees, csr_array(diags_array(degrees) - W)
