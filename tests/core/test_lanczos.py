import numpy as np
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from facelib.core.eigen import orthogonal_axes
from facelib.core.lanczos import leading_eigenpair

SPECTRA = {
    "even": lambda r: np.linspace(1, 0, r),
    "crowded at the top": lambda r: 1 - np.linspace(0, 1, r) ** 3,
    "steep": lambda r: np.logspace(0, -12, r),
    "low rank": lambda r: np.r_[3.0, 2.0, np.zeros(r - 2)],
    "three values": lambda r: np.resize([1.0, 2.0, 3.0], r),
    "flat": np.ones,
    "zero": np.zeros,
}


@pytest.mark.parametrize("kind", SPECTRA)
@given(st.integers(0, 10**6), st.integers(2, 120), st.floats(0, 0.99), st.integers(-9, 9))
def test_it_finds_the_best_vector_that_the_constraints_allow(kind, seed, r, share, exponent):
    unit = 10.0**exponent
    spectrum, j = unit * SPECTRA[kind](r), int(share * r)
    rows = np.linalg.qr(np.random.default_rng([seed, 1]).normal(size=(r, r)))[0]
    Q, rest = rows[:j], rows[j:]
    value, z = leading_eigenpair(spectrum, Q)
    best = scipy.linalg.eigvalsh(rest * spectrum @ rest.T)[-1]
    assert_allclose([value, z * spectrum @ z], best, atol=1e-12 * unit, rtol=0)
    assert_allclose(np.r_[z @ z - 1, Q @ z], 0, atol=1e-12)
    assert_allclose(rest @ (spectrum * z - value * z), 0, atol=1e-11 * unit)


def test_every_copy_of_a_repeated_eigenvalue_is_found():
    spectrum = np.r_[5, 5, 5, np.linspace(4.9, 0, 200)]
    ratios, _ = orthogonal_axes(spectrum, np.eye(203), 5)
    assert_allclose(ratios, spectrum[:5])
