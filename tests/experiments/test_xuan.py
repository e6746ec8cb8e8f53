from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

import facelib as fl
from facelib.experiments import xuan
from facelib.experiments.claims import Verdict
from facelib.experiments.recorded import recorded
from facelib.experiments.xuan import protocols


@pytest.fixture(scope="module")
def faces():
    return fl.load_orl(size=(16, 16))[:200]


def pca_score(train, test, k):
    model = make_pipeline(PCA(k, svd_solver="full"), KNeighborsClassifier(1))
    model.fit(train.images.reshape(len(train), -1), train.labels)
    return model.score(test.images.reshape(len(test), -1), test.labels)


def test_each_dimension_is_fitted_at_its_own_size(faces):
    train, test = (faces[i] for i in next(fl.FirstK(5).split(faces.images, faces.labels)))
    table = xuan.by_dimension(faces, cv=fl.FirstK(5), dimensions=[3, 8])
    assert set(table["method"]) == {xuan.LITERAL, *xuan.RIVALS}
    found = table.query("method == 'PCA'")["accuracy"].tolist()
    assert found == [pca_score(train, test, k) for k in (3, 8)]


def test_one_expression_without_sunglasses_trains(faces):
    shot = np.arange(len(faces)) % 10
    attributes = {
        "expression": np.where(shot % 2, "sad", "happy"),
        "eyes": np.where(shot < 6, "open", "sunglasses"),
    }
    table = xuan.by_expression(
        replace(faces, attributes=attributes), models=xuan.rivals, dimensions=[5]
    )
    galleries = [np.isin(shot, shots) for shots in ([0, 2, 4], [1, 3, 5])]
    expected = [pca_score(faces[chosen], faces[~chosen], 5) for chosen in galleries]
    assert table.query("method == 'PCA'")["accuracy"].tolist() == expected
    with pytest.raises(ValueError, match="attributes"):
        xuan.by_expression(faces)


@given(n_people=st.integers(2, 20), k=st.integers(1, 9))
def test_a_group_has_all_the_images_of_the_same_people_at_every_size(faces, n_people, k):
    splits, smallest = (protocols.group_splits(faces, n_people, size, 2) for size in (k, 1))
    for (train, test), other in zip(splits, smallest, strict=True):
        assert np.unique(faces.labels[train], return_counts=True)[1].tolist() == [k] * n_people
        assert len({*train, *test}) == 10 * n_people
        assert {*train, *test} == {*np.concatenate(other)}


def test_a_small_group_limits_the_dimension(faces):
    table = xuan.by_training_size(faces, models=xuan.rivals, n_people=5)
    assert table.groupby("images")["dimension"].max().to_dict() == {2: 9, 3: 14, 5: 15, 8: 15}
    with pytest.raises(ValueError, match="from 2 to 20"):
        xuan.by_training_size(faces, n_people=21)


def test_the_literal_weights_solve_the_printed_equations_on_pixels_from_0_to_1(faces):
    model = xuan.literal_wspca(6).fit(faces.images, faces.labels)[-1]
    on_bytes = fl.WSPCA(6).fit(faces.images, faces.labels)
    within, between = on_bytes.within_ / 255**2, on_bytes.between_ / 255**2
    multipliers = (within - 1 / model.weights_) / between
    assert np.allclose(multipliers, multipliers[0])
    assert model.weights_.sum() == pytest.approx(1)


def test_the_band_covers_whole_rows_of_a_copy(faces):
    changed = (xuan.with_sunglasses(faces).images != faces.images).any(axis=0)
    assert changed[6:8, 2:14].all()
    assert changed.sum() == 2 * 12


def test_cmu_is_reported_at_the_kindest_reading_and_never_judged():
    names = [f"{m} ({d})" for m in ("WSPCA", "Sparse PCA") for d in xuan.DENSITIES]
    rows = [
        (rule, k, name, 0.9 if (rule, name) == ("mean", "WSPCA (0.3)") else 0.8)
        for rule in ("neighbour", "mean")
        for k in (15, 30)
        for name in [*names, *xuan.RIVALS]
    ]
    table = pd.DataFrame(rows, columns=["rule", "dimension", "method", "accuracy"])
    table.attrs["direct_lda_size"] = 15
    found = xuan.database_claims(lambda name: table)
    assert found[0].result.startswith("Density 0.3, nearest mean. Over PCA: +10.0, +10.0 points.")
    assert {row.verdict for row in found} == {Verdict.CONTEXT}
    assert found[0].result.endswith(": reproduced.")
    table.loc[table["method"] == "Direct LDA", "accuracy"] = 0.95
    assert xuan.database_claims(lambda name: table)[0].result.endswith(": not reproduced.")


def test_direct_lda_chooses_the_papers_size_on_cmu():
    assert recorded("xuan/cmu/expressions").attrs["direct_lda_size"] == 15
