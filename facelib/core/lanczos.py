"""One eigenvector for far less than the price of all, by Lanczos's method."""

import numpy as np

TOLERANCE = 1e-13


def orthogonal_part(z: np.ndarray, Q: np.ndarray) -> np.ndarray:
    """What is left of ``z`` at right angles to the orthonormal rows of ``Q``."""
    for _ in range(2):  # one Gram-Schmidt pass leaves too much behind
        z = z - (Q @ z) @ Q
    return z


def leading_eigenpair(spectrum: np.ndarray, Q: np.ndarray) -> tuple[float, np.ndarray]:
    """The largest ``z' diag(spectrum) z``, and its ``z``, among unit vectors with ``Q @ z = 0``.

    Repeated products with the matrix build an orthonormal basis, in which it is tridiagonal and
    soon has nearly the right leading eigenvector. Putting the orthonormal rows of ``Q`` first in
    that basis imposes the constraints. (SciPy's ``eigsh`` takes up to three times as long.)
    """
    j, r = Q.shape
    diagonal: list[float] = []
    below: list[float] = []
    basis = np.empty((r, r))
    basis[:j] = Q
    # The start differs with j, or it would hold only one direction of a repeated eigenvalue.
    z = orthogonal_part(np.random.default_rng(j).normal(size=(r,)), Q)
    length, next_look = np.sqrt(z @ z), 24
    for m in range(j, r):
        basis[m] = z / length
        z = spectrum * basis[m]
        diagonal.append(basis[m] @ z)
        z = orthogonal_part(z, basis[: m + 1])
        length = np.sqrt(z @ z)
        exhausted = m == r - 1 or length <= TOLERANCE * abs(diagonal[0])
        if exhausted or len(diagonal) == next_look:
            values, V = np.linalg.eigh(np.diag(diagonal) + np.diag(below, -1))
            if exhausted or length * abs(V[-1, -1]) <= TOLERANCE * values[-1]:
                break
            next_look += next_look // 3
        below.append(length)
    return float(values[-1]), V[:, -1] @ basis[j : m + 1]
