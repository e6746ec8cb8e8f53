"""The eigensolvers. They fix the order, sign, rank and scale of every method's axes."""

import numpy as np

from .lanczos import leading_eigenpair, orthogonal_part

EPSILON = float(np.finfo(np.float64).eps)


def signs(axes: np.ndarray) -> np.ndarray:
    """For each column, the sign that makes its largest entry in magnitude positive."""
    return np.where(-axes.min(axis=0) > axes.max(axis=0), -1.0, 1.0)


def column_lengths(axes: np.ndarray) -> np.ndarray:
    """The length of each column, without the copy that ``np.linalg.norm`` makes."""
    return np.sqrt(np.einsum("i...,i...->...", axes, axes))


def unit_length(axes: np.ndarray) -> np.ndarray:
    """Scale each column to length one."""
    return axes / column_lengths(axes)


def symmetric_eigh(S: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Solve ``S u = λ u``: the eigenvalues, largest first, and unit eigenvectors as columns."""
    eigenvalues, U = np.linalg.eigh(S)
    eigenvalues, U = eigenvalues[::-1], U[:, ::-1]
    return eigenvalues, U * signs(U)


def numerical_rank(eigenvalues: np.ndarray, size: int, floor: float = 0.0) -> int:
    """Count the eigenvalues of a scatter matrix that stand clear of rounding error.

    Forming the matrix from sums of ``size`` products can move every eigenvalue by about
    ``size * EPSILON`` times the largest. Anything below that, or below ``floor``, may be zero.
    """
    cutoff = max(size * EPSILON * eigenvalues.max(), floor)
    return int(np.count_nonzero(eigenvalues > cutoff))


def nonzero_eigh(S: np.ndarray, size: int, floor: float = 0.0) -> tuple[np.ndarray, np.ndarray]:
    """The eigenpairs of a scatter matrix whose eigenvalues count by `numerical_rank`."""
    eigenvalues, U = symmetric_eigh(S)
    rank = numerical_rank(eigenvalues, size, floor)
    return eigenvalues[:rank], U[:, :rank]


def is_clearly_definite(S: np.ndarray, size: int, floor: float = 0.0) -> bool:
    """Whether `numerical_rank` would count every eigenvalue, told without finding any."""
    lowered = S.copy()
    lowered[np.diag_indices(len(S))] -= max(2 * size * EPSILON * np.trace(S), floor)
    try:
        return np.linalg.cholesky(lowered).size > 0
    except np.linalg.LinAlgError:
        return False


def solve_upper(U: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Solve ``U X = B`` for an upper triangular ``U``, by halves.

    NumPy has no triangular solver, and SciPy's would wake a second pool of BLAS threads.
    """
    half = len(U) // 2
    if half < 32:
        return np.linalg.inv(U) @ B
    lower = solve_upper(U[half:, half:], B[half:])
    return np.vstack([solve_upper(U[:half, :half], B[:half] - U[:half, half:] @ lower), lower])


def whitener(B: np.ndarray) -> np.ndarray:
    """A matrix ``T`` with ``T.T @ B @ T = I``, for a positive definite ``B``."""
    return solve_upper(np.linalg.cholesky(B).T, np.eye(len(B)))


def diagonalize(A: np.ndarray, B: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All r solutions of ``A w = λ B w``, largest first: ``W'AW = diag(λ)`` and ``W'BW = I``."""
    T = whitener(B)
    ratios, V = symmetric_eigh(T.T @ A @ T)
    return ratios, T @ V


def generalized_eigh(
    A: np.ndarray, B: np.ndarray, factored: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Solve ``A w = λ B w``, whose leading solutions maximise ``w'Aw / w'Bw``.

    Parameters
    ----------
    A : array of shape (r, r), positive semidefinite
        With ``factored``, an array ``H`` of shape (c, r) that stands for ``H.T @ H``.
        The eigenproblem is then only c x c.
    B : array of shape (r, r), positive definite

    Returns
    -------
    ratios : array of shape (k,)
        The non-zero eigenvalues, largest first.
    W : array of shape (r, k)
        The eigenvectors, scaled so that ``W.T @ B @ W = I``.
    """
    if factored:
        Y = np.linalg.solve(B, A.T)
        ratios, V = nonzero_eigh(A @ Y, size=max(A.shape))
        W = Y @ V / np.sqrt(ratios)
    else:
        ratios, W = diagonalize(A, B)
        rank = numerical_rank(ratios, size=len(B))
        ratios, W = ratios[:rank], W[:, :rank]
    return ratios, W * signs(W)


def orthogonal_axes(spectrum: np.ndarray, T: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Maximise ``w'Aw / w'Bw`` k times, each ``w`` orthogonal to the earlier ones.

    ``spectrum`` and ``T`` come from ``diagonalize(A, B)``. With ``w = T e`` the ratio is
    ``e' diag(spectrum) e / e'e``, and ``w`` is orthogonal to an earlier axis ``w_i`` when ``e``
    is orthogonal to ``T'w_i``. Returns the ratios, shape (k,), and the axes, shape (r, k).
    """
    ratios, W, Q = np.empty(k), np.empty((len(T), k)), np.empty((k, len(T)))
    for j in range(k):
        ratios[j], e = leading_eigenpair(spectrum, Q[:j])
        W[:, j] = w = unit_length(T @ e)
        Q[j] = unit_length(orthogonal_part(T.T @ w, Q[:j]))  # Gram-Schmidt
    return ratios, W * signs(W)
