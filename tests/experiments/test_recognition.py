import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import facelib as fl
from facelib.experiments import peers, recognition
from facelib.experiments.recorded import recorded
from facelib.linalg import flatten


def errors(results):
    probes = fl.predictions(results)
    return (probes["person"] != probes["predicted"]).groupby(probes["method"]).mean()


def share_of_best_peer(results):
    error = errors(results)
    return error["Recogniser"] / error[list(recognition.PEERS)].min()


def accuracies(results, method):
    return results.loc[results["method"] == method, "accuracy"].tolist()


def test_the_steps_run_from_raw_pixels_to_the_recogniser(orl32):
    faces = orl32[:200]
    steps = recognition.build_up(faces, fl.RandomK(2, 2))
    models = {"Raw pixels": fl.NearestNeighbor(), "+ texture": fl.make_recognizer()}
    results = fl.evaluate(models, faces, fl.RandomK(2, 2))
    for name in models:
        assert accuracies(steps, name) == accuracies(results, name)


def test_sklearn_scores_as_it_does_on_the_pixels(orl):
    pytest.importorskip("cv2")
    faces = orl[:150]
    ours = recognition.against_peers(faces, fl.RandomK(2, 2))
    models = {
        name: make_pipeline(FunctionTransformer(flatten), PCA(29, svd_solver="full"), classifier)
        for name, classifier in peers.sklearn_classifiers().items()
    }
    results = fl.evaluate(models, faces, fl.RandomK(2, 2))
    for name in models:
        assert accuracies(ours, name) == accuracies(results, name)


@pytest.mark.parametrize("k", [2, 5])
def test_a_quarter_of_the_best_peers_error_on_orl(orl, k):
    pytest.importorskip("cv2")
    assert share_of_best_peer(recognition.against_peers(orl, fl.RandomK(k, 4))) <= 0.25


@pytest.mark.parametrize(
    ("database", "share"), [("cai-yale", 0.25), ("cai-yale-b", 0.5), ("cmu", 0.5)]
)
def test_the_recorded_errors_meet_their_targets(database, share):
    assert share_of_best_peer(recorded(f"recognition/{database}/peers")) <= share
