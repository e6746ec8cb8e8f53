import subprocess
import sys
import warnings

import joblib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import facelib as fl
from facelib.recognizer import views
from facelib.recognizer.background import like, moved_towards, not_enrolled
from facelib.recognizer.calibration import threshold_for, threshold_for_few

FISHER = make_pipeline(fl.Fisherfaces(), fl.NearestNeighbor(metric="cosine"))


def enrol(faces, n_people, seed=0):
    """Five gallery images of some people, their other images, and everyone else's."""
    chosen = np.isin(faces.labels, np.random.default_rng(seed).permutation(faces.people)[:n_people])
    known = faces[chosen]
    train, test = next(fl.RandomK(5, 1, seed).split(known.images, known.labels))
    return known[train], known[test], faces[~chosen]


@given(st.integers(1, 40), st.floats(0, 0.99))
def test_the_threshold_admits_at_most_the_rate_of_exchangeable_strangers(n, rate):
    distances = np.arange(1.0, n + 2)
    admitted = [d < threshold_for(np.delete(distances, i), rate) for i, d in enumerate(distances)]
    assert rate - 1 / (n + 1) - 1e-12 < np.mean(admitted) <= rate + 1e-12


def test_calibration_measures_distances_to_other_people_only(orl32):
    gallery = orl32[:60]
    model = fl.OpenSetRecognizer(fl.NearestNeighbor()).fit(gallery.images, gallery.labels)
    D = cdist(*[gallery.images.reshape(60, -1)] * 2)
    D[gallery.labels[:, None] == gallery.labels] = np.inf
    np.testing.assert_allclose(model.stranger_distances_, D.min(axis=1))


@pytest.mark.parametrize("rate", [0.02, 0.1])
def test_the_rate_is_met_on_people_never_enrolled(orl32, rate):
    accepted, named = [], []
    for seed in range(12):
        gallery, probes, strangers = enrol(orl32, 20, seed)
        model = fl.OpenSetRecognizer(FISHER, rate).fit(gallery.images, gallery.labels)
        accepted.append(np.mean(model.predict(strangers.images) != model.unknown_))
        named.append(model.score(probes.images, probes.labels))
    assert rate / 5 < np.mean(accepted) < rate + 2 * np.std(accepted) / np.sqrt(12)
    assert np.mean(named) > 0.7


@pytest.mark.parametrize(
    "own, n_people, expected", [([2, 2], 3, 6), ([2, 2], 12, 9), ([12, 12], 3, 10), ([], 3, 10)]
)
def test_the_threshold_moves_only_down_into_a_gap(own, n_people, expected):
    strangers = np.array([9.0, 19.0, 29.0])  # a twentieth of the way along is 10
    assert threshold_for_few(strangers, np.array(own), 0.05, n_people) == pytest.approx(expected)


@given(st.integers(2, 14), st.integers(0, 99))
def test_the_background_moves_to_the_gallery_and_keeps_its_people_apart(c, seed):
    rng, codes, labels = np.random.default_rng(seed), np.arange(2 * c) // 2, np.arange(60) // 3
    X, others = rng.normal(size=(2 * c, 5)), rng.normal(3, 1, size=(60, 5))
    X[0, 0], X[1, 0] = -50, 50  # so wide a range that nothing is clipped
    moved = moved_towards(X, codes, others, labels)
    np.testing.assert_allclose(moved.mean(0), (c * X.mean(0) + others.mean(0)) / (c + 1))
    before, after = others.reshape(20, 3, 5), moved.reshape(20, 3, 5)
    np.testing.assert_allclose(np.diff(after.mean(1), axis=0), np.diff(before.mean(1), axis=0))
    np.testing.assert_allclose(60 * after.var(1), len(X) * before.var(1))


def test_a_model_that_needs_amounts_of_light_gets_them_from_the_background(orl32):
    lighting = FunctionTransformer(fl.normalize_lighting)
    model, dark = fl.OpenSetRecognizer(make_pipeline(lighting, FISHER)), orl32.images[:30] ** 4.0
    assert model.fit(dark, orl32.labels[:30]).score(dark, orl32.labels[:30]) == 1


def error_rates(faces, n_people, n_draws):
    rates = []
    for seed in range(n_draws):
        gallery, probes, strangers = enrol(faces, n_people, seed)
        model = fl.OpenSetRecognizer().fit(gallery.images, gallery.labels)
        answers = model.predict(strangers.images[::3])
        assert set(answers) <= {*gallery.people, model.unknown_}
        refused = np.mean(model.predict(probes.images) == model.unknown_)
        rates.append((np.mean(answers != model.unknown_), refused))
    return np.mean(rates, axis=0)


@pytest.mark.parametrize("n_people", [3, 4])
def test_a_family_is_served_on_another_database(data_folder, n_people):
    with warnings.catch_warnings(action="ignore"):
        yale = fl.drop_duplicates(fl.load_faces(data_folder / "cai" / "Yale_32x32.mat"))
    accepted, refused = error_rates(yale, n_people, 90 // n_people)  # families differ widely
    assert accepted <= 0.1 and refused <= 0.2


def test_people_of_the_background_can_be_enrolled(orl32):
    accepted, refused = error_rates(orl32, 4, 3)
    assert accepted <= 0.1 and refused <= 0.2


def test_the_enrolled_are_taken_out_of_the_background(orl):
    family = orl[np.isin(orl.labels, [5, 17, 33]) & (np.arange(400) % 10 >= 5)]
    images, background = family.images / 255, orl[np.arange(400) % 10 < 5]
    others = like(images, background)
    kept = not_enrolled(fl.make_recognizer(), images, family.labels, others, background.labels)
    assert set(background.labels[~kept]) == {5, 17, 33}


def test_many_people_get_your_own_background_but_not_the_default(orl32):
    gallery, others = orl32[:150:2], orl32[300:]
    default, own = (
        fl.OpenSetRecognizer(FISHER, background=background).fit(gallery.images, gallery.labels)
        for background in ("orl", others)
    )
    assert default.recognizer_[0].n_components_ == 15 - 1 < own.recognizer_[0].n_components_
    assert set(own.predict(others.images)) <= {*gallery.people, -1}


@pytest.mark.parametrize("n_people", [4, 23])
def test_the_order_of_the_images_does_not_matter(orl32, n_people):
    gallery = enrol(orl32, n_people)[0]
    order = np.random.default_rng(0).permutation(len(gallery))
    first, second = (
        fl.OpenSetRecognizer(FISHER).fit(faces.images, faces.labels)
        for faces in (gallery, gallery[order])
    )
    assert first.threshold_ == pytest.approx(second.threshold_)
    np.testing.assert_allclose(first.stranger_distances_[order], second.stranger_distances_)


def test_each_image_is_described_once_and_the_model_is_the_one_fitted_directly(orl32, monkeypatch):
    gallery, probes, _ = enrol(orl32, 4)
    described, texture = [], views.texture
    monkeypatch.setattr(views, "texture", lambda X: described.append(len(X)) or texture(X))
    fl.OpenSetRecognizer(background=orl32[-20:]).fit(gallery.images, gallery.labels)
    assert sum(described) == len(gallery) + 20
    model = fl.OpenSetRecognizer(background=None).fit(gallery.images, gallery.labels)
    direct = fl.make_recognizer().fit(gallery.images, gallery.labels)
    expected = direct[-1].kneighbors(direct[:-1].transform(probes.images))
    np.testing.assert_allclose(model.kneighbors(probes.images), expected)


def test_someone_with_one_photograph_can_be_enrolled(orl32):
    family = orl32[[*range(20), 20]]
    model = fl.OpenSetRecognizer(FISHER).fit(family.images, family.labels)
    np.testing.assert_array_equal(model.predict(family.images), family.labels)


def test_nearest_gallery_images_through_nested_pipelines(orl32):
    gallery, probes, _ = enrol(orl32, 8)
    nested = make_pipeline(fl.Eigenfaces(10), make_pipeline(fl.NearestNeighbor()))
    model = fl.OpenSetRecognizer(nested, background=None).fit(gallery.images, gallery.labels)
    project = fl.Eigenfaces(10).fit(gallery.images).transform
    D = cdist(project(probes.images), project(gallery.images))
    distances, positions = model.kneighbors(probes.images, 3)
    np.testing.assert_array_equal(positions, D.argsort(axis=1)[:, :3])
    np.testing.assert_allclose(distances, np.sort(D)[:, :3])


def test_names_and_pixel_unit_do_not_matter(orl32):
    gallery, _, _ = enrol(orl32, 14)
    numbers = np.unique(gallery.labels, return_inverse=True)[1].astype(np.uint8)
    names = np.array(list("zyxwvutsrqponm"))
    by_number = fl.OpenSetRecognizer(FISHER).fit(gallery.images, numbers).predict(orl32.images)
    model = fl.OpenSetRecognizer(FISHER).fit(gallery.images / 255, names[numbers])
    assert set(by_number) == set(range(-1, 14))
    expected = np.where(by_number < 0, "unknown", names[by_number])
    np.testing.assert_array_equal(model.predict(orl32.images / 255), expected)


@pytest.mark.parametrize(
    "options, n_people, cause",
    [
        ({}, 2, "at least 3 people"),
        ({"background": "yale"}, 3, "background must be"),
        ({"false_accept_rate": 0.001}, 10, "With 50 training images, .* at least 0.0218"),
        ({"false_accept_rate": 5}, 10, "below 1"),
        ({"n_folds": 1}, 10, "n_folds"),
        ({"unknown": -1}, 10, "unknown must be a string"),
        ({"unknown": "3"}, 10, "nobody's label"),
        ({"recognizer": fl.NearestMean()}, 10, "ends in it"),
    ],
)
def test_what_cannot_be_calibrated_is_refused(orl32, options, n_people, cause):
    labels = np.repeat(np.arange(n_people), 5).astype(str)
    model = clone(fl.OpenSetRecognizer(FISHER)).set_params(**options)
    with pytest.raises(ValueError, match=cause):
        model.fit(orl32.images[: len(labels)], labels)
    with pytest.raises(NotFittedError):
        model.predict(orl32.images)


def test_the_default_model_predicts_alike_in_a_new_process(orl32, tmp_path):
    gallery, probes, strangers = enrol(orl32, 10)
    model = fl.OpenSetRecognizer().fit(gallery.images, gallery.labels)
    assert model.score(probes.images, probes.labels) > 0.7
    assert np.mean(model.predict(strangers.images) == model.unknown_) > 0.8
    np.testing.assert_array_equal(model.kneighbors(gallery.images)[1][:, 0], np.arange(50))

    joblib.dump((model, orl32.images), tmp_path / "model.joblib")
    script = "import joblib; m, X = joblib.load('model.joblib'); joblib.dump(m.predict(X), 'y')"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    np.testing.assert_array_equal(joblib.load(tmp_path / "y"), model.predict(orl32.images))


@pytest.mark.parametrize(
    "people",
    [
        np.array(["007", "7", "NA", " 张伟 ", "a name far longer than the word unknown"]),
        np.array(["a", "b", "c", "d", "e"], dtype=object),
        np.arange(251, 256).astype(np.uint8),
        np.arange(5, dtype=np.uint64) + 2**60,
        np.arange(5, dtype=np.uint64) + 2**63,
    ],
)
def test_labels_come_back_unchanged(orl32, people):
    X, y = orl32.images[:50], np.repeat(people, 10)
    model = fl.OpenSetRecognizer(fl.NearestNeighbor()).fit(X, y)
    answers = model.predict(np.concatenate([X, np.zeros_like(X[:1])]))
    assert answers.tolist() == [*y.tolist(), model.unknown_]


@pytest.mark.parametrize(
    "people, cause",
    [(["unknown", *"abcd"], "'unknown' is enrolled"), ([b"a", b"b", b"c", b"d", b"e"], "Decode")],
)
def test_labels_that_would_hide_a_refusal_are_refused(orl32, people, cause):
    with pytest.raises(ValueError, match=cause):
        fl.OpenSetRecognizer().fit(orl32.images[:50], np.repeat(people, 10))
