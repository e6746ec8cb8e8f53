import numpy as np
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from facelib.core.eigen import (
    diagonalize,
    generalized_eigh,
    is_clearly_definite,
    nonzero_eigh,
    orthogonal_axes,
    solve_upper,
    symmetric_eigh,
)

seeds, sizes = st.integers(0, 2**32 - 1), st.integers(2, 12)


def pencil(seed, r, rank):
    generator = np.random.default_rng(seed)
    H, F = generator.normal(size=(rank, r)), generator.normal(size=(3 * r, r))
    return H, H.T @ H, F.T @ F


def test_a_matrix_done_by_hand():
    eigenvalues, U = symmetric_eigh(np.array([[5.0, 2.0], [2.0, 2.0]]))
    assert_allclose(eigenvalues, [6, 1])
    assert_allclose(U * np.sqrt(5), [[2, -1], [1, 2]])


@given(seeds, sizes, sizes, st.sampled_from([1e-12, 1, 1e12]))
def test_the_rank_does_not_depend_on_scale(seed, r, rank, scale):
    eigenvalues, U = nonzero_eigh(scale * pencil(seed, r, rank)[1], size=50)
    assert U.shape == (r, min(r, rank))
    assert np.all(np.diff(eigenvalues) <= 0)
    assert np.all(U.max(axis=0) == np.abs(U).max(axis=0))


@given(seeds, sizes, sizes, st.booleans())
def test_generalized_solver_agrees_with_scipy(seed, r, rank, factored):
    H, A, B = pencil(seed, r, rank)
    ratios, W = generalized_eigh(H if factored else A, B, factored)
    expected, V = scipy.linalg.eigh(A, B)
    k = min(r, rank)
    assert_allclose(ratios, expected[::-1][:k], rtol=1e-6)
    assert_allclose(np.abs(W.T @ B @ V[:, ::-1][:, :k]), np.eye(k), atol=1e-6)


@pytest.mark.parametrize(("r", "rank", "k"), [(6, 6, 6), (20, 4, 9), (130, 8, 8), (130, 200, 12)])
def test_each_orthogonal_axis_is_the_best_in_what_is_left(r, rank, k):
    _, A, B = pencil(0, r, rank)
    ratios, W = orthogonal_axes(*diagonalize(A, B), k)
    assert_allclose(W.T @ W, np.eye(k), atol=1e-10)
    for j in range(k):
        rest = scipy.linalg.null_space(W[:, :j].T) if j else np.eye(r)
        best = scipy.linalg.eigvalsh(rest.T @ A @ rest, rest.T @ B @ rest)[-1]
        assert ratios[j] == pytest.approx(best)
        assert W[:, j] @ A @ W[:, j] / (W[:, j] @ B @ W[:, j]) == pytest.approx(best)


@pytest.mark.parametrize("r", [1, 63, 64, 201])
def test_the_triangular_solver_agrees_with_scipy(r):
    U, B = np.linalg.cholesky(pencil(0, r, 1)[2]).T, pencil(1, r, 7)[0].T
    assert_allclose(solve_upper(U, B), scipy.linalg.solve_triangular(U, B), atol=1e-13)


@given(seeds, sizes, st.integers(0, 20), st.sampled_from([1e-12, 1, 1e12]))
def test_a_clearly_definite_matrix_has_full_numerical_rank(seed, r, decades, scale):
    Q = np.linalg.qr(pencil(seed, r, r)[0])[0]
    S = scale * Q * np.logspace(0, -decades, r) @ Q.T
    clear = is_clearly_definite(S, size=100)
    assert clear == (decades <= 13)
    assert not clear or len(nonzero_eigh(S, size=100)[0]) == r
