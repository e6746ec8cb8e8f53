import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier

import facelib as fl
from facelib.compare import study


def test_every_method_runs_and_raw_pixels_agree_with_scikit_learn(orl32):
    faces = orl32[:80]
    outcome = study.compare(faces, k=2, n_splits=3)
    assert not outcome.failures
    table = outcome.table.set_index("method")
    assert set(table.index) == set(study.main_methods())
    X, y = faces.images.reshape(80, -1).astype(float), faces.labels
    scores = [
        KNeighborsClassifier(1).fit(X[train], y[train]).score(X[test], y[test])
        for train, test in fl.RandomK(2, 3).split(X, y)
    ]
    assert table.loc["Raw pixels", "mean"] == pytest.approx(np.mean(scores))
    assert table["mean"].is_monotonic_decreasing
    np.testing.assert_allclose(table["gap"], table["mean"] - table["mean"].max(), atol=1e-12)


def test_copies_do_not_leak(monkeypatch):
    """Noise cannot be recognised, unless a copy of each probe is in the gallery."""
    monkeypatch.setattr(study, "main_methods", lambda: {"Raw pixels": fl.NearestNeighbor()})
    noise = fl.Faces(np.random.default_rng(0).random((40, 5, 5)), np.arange(40) // 4)
    outcome = study.compare(noise[np.repeat(np.arange(40), 5)])
    assert (len(outcome.faces), outcome.k) == (40, 2)
    assert outcome.table["mean"][0] < 0.3


def test_methods_that_need_two_images_are_set_aside_with_the_reason(orl32):
    outcome = study.compare(orl32[:40:5], n_splits=2)
    assert outcome.k == 1
    assert "two different images" in outcome.failures["Fisherfaces"]
    assert {"Raw pixels", "PCA", "Recogniser"} <= set(outcome.table["method"])


@pytest.mark.parametrize(
    "rows, k, cause",
    [
        (range(10), None, "at least two people; found 1"),
        (range(11), None, "two people need 2 different ones .* has 1"),
        ([0, 1, 10, 10], None, "has 1"),
        (range(20), 10, "two people need 11"),
    ],
)
def test_too_few_images(orl32, rows, k, cause):
    with pytest.raises(ValueError, match=cause):
        study.compare(orl32[list(rows)], k)


def test_too_many_images():
    with pytest.raises(ValueError, match="at most 10,000 images"):
        study.compare(fl.Faces(np.zeros((10_001, 1, 1)), np.arange(10_001)))


@pytest.mark.parametrize(
    "counts, k, expected, left_out",
    [
        ([1, 2, 12, 20, 30], None, 6, {0: 1, 1: 2}),
        ([1, 2, 12, 20, 30], 12, 12, {0: 1, 1: 2, 2: 12}),
        ([2, 2, 2, 20, 30], None, 10, {0: 2, 1: 2, 2: 2}),
        ([3, 24, 30], None, 12, {0: 3}),
        ([2] * 9 + [20, 30], None, 1, {}),
        ([4, 4, 5], None, 2, {}),
    ],
)
def test_whoever_has_too_few_is_left_out(monkeypatch, counts, k, expected, left_out):
    monkeypatch.setattr(study, "main_methods", lambda: {"Raw pixels": fl.NearestNeighbor()})
    labels = np.repeat(np.arange(len(counts)), counts)
    outcome = study.compare(
        fl.Faces(np.random.default_rng(0).random((len(labels), 5, 5)), labels), k
    )
    assert (outcome.k, outcome.left_out) == (expected, left_out)
    assert set(outcome.faces.people) == set(labels) - set(left_out)


@given(st.lists(st.integers(2, 40), min_size=2), st.lists(st.integers(0, 1)))
def test_two_people_and_all_with_five_images_take_part(counts, untestable):
    k = study.training_size(counts + untestable)
    assert k == study.training_size(counts) < sorted(counts)[-2]
    assert all(count > k for count in counts if count >= 5)
