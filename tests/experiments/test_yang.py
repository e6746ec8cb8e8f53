import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline

import facelib as fl
from facelib.experiments import yang
from facelib.experiments.claims import Verdict
from facelib.experiments.recorded import recorded
from facelib.experiments.studies import STUDIES
from facelib.experiments.yang import protocols, verdicts


@pytest.fixture(scope="module")
def best(orl):
    return protocols.by_training_size(orl).set_index("method")


@pytest.mark.parametrize(
    ("method", "percent"),
    [
        ("Raw pixels", [71.11, 82.19, 85.71, 88.75, 90.00]),
        ("PCA", [71.39, 82.50, 86.07, 89.17, 90.50]),
        ("2DPCA", [75.56, 86.88, 88.57, 91.67, 93.00]),
        ("2DPCA (Frobenius)", [73.06, 84.06, 85.36, 89.17, 91.50]),
    ],
)
def test_one_to_five_training_images_meet_the_reference_values(best, method, percent):
    assert (100 * best.loc[method, "accuracy"]).tolist() == pytest.approx(percent, abs=0.0051)


def test_files_sorted_as_text_meet_the_reference_values(orl):
    reordered = protocols.in_text_order(orl)
    assert np.array_equal(reordered.images[:3], orl.images[[0, 9, 1]])
    best = protocols.by_training_size(reordered, sizes=[5]).set_index("method")["accuracy"]
    assert best[["2DPCA", "PCA"]].tolist() == pytest.approx([0.955, 0.93])


def test_the_first_five_curve_meets_the_reference_values(orl):
    curve = protocols.dimension_curves(orl, fl.FirstK(5)).query("method == '2DPCA'")
    expected = [80.0, 89.0, 90.0, 91.5, 92.0, 92.5, 93.0, 92.5, 92.5, 92.5]
    assert (100 * curve["accuracy"]).tolist() == pytest.approx(expected)


def test_the_image_covariance_meets_the_reference_values(first_five):
    eigenvalues = fl.TwoDPCA(n_cols=3).fit(first_five[0].images).right_eigenvalues_
    assert eigenvalues == pytest.approx([6441419.260, 2466874.358, 1447205.289], abs=1e-3)


@pytest.mark.parametrize(
    ("projection", "shape", "accuracy"),
    [
        (fl.Eigenfaces(0.95), (110,), 0.88),
        (fl.TwoDPCA(None, 0.95), (112, 27), 0.905),
        (fl.TwoDPCA(0.95, None), (26, 92), 0.905),
        (fl.TwoDPCA(0.95, 0.95), (26, 27), 0.905),
    ],
)
def test_95_percent_of_the_energy_meets_the_reference(first_five, projection, shape, accuracy):
    train, test = first_five
    model = make_pipeline(projection, fl.NearestNeighbor()).fit(train.images, train.labels)
    assert model[0].transform(test.images[:1]).shape[1:] == shape
    assert model.score(test.images, test.labels) == pytest.approx(accuracy)


def test_one_dimension_is_chosen_for_all_splits_and_the_first_of_equals():
    curves = pd.DataFrame(
        {
            "method": np.repeat(["a", "b"], 6),
            "split": [0, 0, 0, 1, 1, 1] * 2,
            "dimension": [1, 2, 3] * 4,
            "accuracy": [0.9, 0.7, 0.1, 0.1, 0.7, 0.9] + [0.3, 0.1, 0.1, 0.0, 0.2, 0.1],
        }
    )
    assert protocols.best_dimensions(curves)["dimension"].tolist() == [2, 2, 1, 1]


def test_leave_one_out_gives_the_predictions_of_refitting(orl32):
    faces = orl32[np.arange(400) % 10 < 2][:30]
    folds = protocols.leave_one_out(faces, n_components=20)
    size = folds.groupby("method")["dimension"].first()
    for name, model in protocols.pca_and_twodpca(size["PCA"], size["2DPCA"]).items():
        refitted = cross_val_predict(model, faces.images, faces.labels, cv=LeaveOneOut())
        ours = fl.predictions(folds[folds["method"] == name])["predicted"]
        assert ours.tolist() == refitted.tolist()


def test_axes_agree_fully_between_identical_halves(orl32):
    twice = np.repeat(orl32.images[:20], 2, axis=0)
    agreement = protocols.axis_agreement(fl.Faces(twice, np.arange(40)))
    assert agreement.tolist() == pytest.approx([1, 1])


def test_textbook_fisherfaces_among_the_rivals_meet_the_reference(orl):
    models = {"textbook": protocols.rivals(200, 40)["Fisherfaces (textbook)"]}
    assert fl.evaluate(models, orl, fl.FirstK(5))["accuracy"][0] == pytest.approx(0.815)


def test_each_verdict_on_time_reads_its_own_stage():
    times = pd.DataFrame([[2, 0.5, 1], [1, 1, 1]], ["PCA", "2DPCA"], ["fit", "extract", "match"])
    rows = verdicts.time_claims(times)
    assert [row.verdict for row in rows] == [Verdict.REPRODUCED, Verdict.NOT_REPRODUCED]


@pytest.mark.parametrize(
    ("errors", "verdict"),
    [(1, Verdict.NOT_REPRODUCED), (2, Verdict.TIE), (4, Verdict.TIE), (5, Verdict.REPRODUCED)],
)
def test_on_yale_one_probe_either_way_is_a_tie(errors, verdict):
    table = recorded("yang/yale/leave-one-out")
    wrong = table["image"] < table["method"].map({"2DPCA": 3, "PCA": errors})
    table["predicted"] = table["person"].mask(wrong, table["person"].iloc[-1])
    assert yang.database_claims(lambda name: table)[0].verdict == verdict


def test_no_probe_of_the_yale_conditions_is_a_copy_of_the_gallery(data_folder):
    yale = fl.load_yale(data_folder / "yalefaces", size=(60, 80))
    tested = set(STUDIES["yang/yale/conditions"].run(yale)["condition"])
    copied = {
        condition
        for image in yale.images[yale.attributes["condition"] == "normal"]
        for condition in yale.attributes["condition"][(yale.images == image).all(axis=(1, 2))]
    }
    assert len(tested) == 7
    assert not tested & copied
