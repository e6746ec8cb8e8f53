import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import facelib as fl
from facelib.experiments import thesis
from facelib.experiments.claims import Verdict
from facelib.experiments.thesis import verdicts


def noise_faces(people, each, shape, seed=0):
    images = np.random.default_rng(seed).normal(size=(people * each, *shape))
    return fl.Faces(images, np.repeat([f"person {g}" for g in range(people)], each))


def verdicts_of(rows):
    return [row.verdict for row in rows]


@given(st.integers(2, 5), st.integers(2, 4), st.integers(1, 5), st.integers(0, 99))
def test_within_rank_is_the_lesser_of_pixels_and_free_deviations(people, each, width, seed):
    faces = noise_faces(people, each, (3, width), seed)
    assert thesis.within_rank(faces) == min(3 * width, people * (each - 1))


def test_scatter_factors_add_up_to_the_covariance_with_unequal_classes():
    faces = noise_faces(4, 3, (2, 3))[2:]
    H = np.concatenate(thesis.scatter_factors(faces)).reshape(-1, 6)
    assert np.allclose(H.T @ H, np.cov(faces.images.reshape(-1, 6).T, bias=True))


def test_generating_matrices_meet_the_reference_values(orl):
    results = thesis.generating_matrices(orl, fl.FirstK(5), dimensions=[39])
    accuracy = results.set_index(["matrix", "classifier", "dimension"])["accuracy"]
    assert len(accuracy) == 4
    assert accuracy["between", "nearest neighbour", 39] == pytest.approx(0.885)
    # With all c - 1 axes the nearest mean is the one that raw pixels give.
    assert accuracy["between", "nearest mean", 39] == pytest.approx(0.85)
    assert accuracy["total", "nearest mean", 39] < 0.85


def test_resolutions_meet_the_reference_values_at_full_size(orl):
    results = thesis.resolutions(orl, fl.FirstK(5), sizes=[(7, 6), (112, 92)])
    accuracy = results.set_index(["pixels", "method"])["accuracy"]
    assert accuracy[10304, "Raw pixels"] == pytest.approx(0.9)
    assert accuracy[10304, "Fisherfaces (textbook)"] == pytest.approx(0.815)
    assert accuracy[42, "Fisherfaces (textbook)"] > accuracy[42, "Raw pixels"]


def test_one_resolution_can_be_compared_split_by_split(orl32):
    results = thesis.resolutions(orl32, fl.RandomK(5, n_splits=3), sizes=[(4, 3), (7, 6)])
    smallest = results[results["pixels"] == 12]
    assert fl.paired_comparison(smallest, "Fisherfaces", "Raw pixels").difference > 0


def test_identities_hold_on_any_data_and_loose_wording_needs_its_change():
    faces = noise_faces(12, 4, (12, 11))
    held, changed = Verdict.REPRODUCED, Verdict.WITH_CHANGE
    assert verdicts_of(verdicts.kl_claims(faces)) == [held, held, held, changed]
    assert verdicts_of(verdicts.image_projection_claims(faces)) == [held, changed, held]


def test_total_spread_claim_holds_as_printed_without_within_class_scatter():
    faces = noise_faces(12, 1, (12, 11))
    assert verdicts_of(verdicts.kl_claims(faces))[-1] == Verdict.REPRODUCED


@pytest.mark.parametrize(
    ("each", "singular", "cured"), [(3, True, False), (20, True, True), (40, False, True)]
)
def test_singularity_verdicts_follow_the_number_of_images(each, singular, cured):
    rows = verdicts.singularity_claims(noise_faces(4, each, (12, 11)))
    assert [row.verdict == Verdict.REPRODUCED for row in rows] == [singular, cured]


def test_a_wrong_solver_is_not_reproduced(monkeypatch):
    solver = fl.TwoDLDA

    def plain_axes(*args, **options):
        return solver(*args, **options | {"orthogonal": False})

    monkeypatch.setattr(fl, "TwoDLDA", plain_axes)
    rows = verdicts.image_projection_claims(noise_faces(12, 4, (12, 11)))
    assert verdicts_of(rows)[-1] == Verdict.NOT_REPRODUCED
