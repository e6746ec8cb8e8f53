import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from facelib.methods.svd import covariance_route, gram_route, lift

seeds, sizes = st.integers(0, 10**6), st.integers(2, 15)


@given(seeds, sizes, sizes)
def test_gram_route_is_covariance_route_is_thin_svd(seed, N, p):
    X = np.random.default_rng(seed).normal(size=(N, p))
    X -= X.mean(axis=0)
    r = min(N - 1, p)
    _, s, Ut = np.linalg.svd(X, full_matrices=False)
    direct, U = covariance_route(X, floor=1e-13)
    small, V = gram_route(X, floor=1e-13)
    for eigenvalues, axes in (direct, U), (small, lift(X, small, V)):
        assert_allclose(eigenvalues, s[:r] ** 2 / N)
        assert_allclose(np.abs(Ut[:r] @ axes), np.eye(r), atol=1e-7)
