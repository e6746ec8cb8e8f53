"""Every source has one shape, and every protocol runs the models and splits that it is given."""

import inspect
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import make_pipeline

import facelib as fl
from facelib import experiments
from facelib.experiments import common, ledger, recognition, unseen

SCORES = re.compile(
    r"\b(evaluate|accuracy_by_dimension|accuracy_table|Study|curves|at_best_dimension)[(,]"
)
MODULES = [*(source.protocols for source in ledger.SOURCES), recognition, unseen]


def functions(module):
    own = inspect.getmembers(module, inspect.isfunction)
    return [function for _, function in own if function.__module__ == module.__name__]


def takes_models(function):
    return "models" in inspect.signature(function).parameters


def name_of(function):
    return f"{function.__module__.split('.')[2]}.{function.__name__}"


PROTOCOLS = [
    function for module in MODULES for function in functions(module) if takes_models(function)
]


class Witness(TransformerMixin, BaseEstimator):
    """Keeps the first pixels, and notes how many images of each person it was trained on."""

    galleries = set()

    def __init__(self, n_components=2):
        self.n_components = n_components

    def fit(self, X, y):
        self.galleries.add(tuple(np.unique(y, return_counts=True)[1]))
        self.fitted_ = True
        return self

    def transform(self, X):
        return X.reshape(len(X), -1)[:, : self.n_components]


def test_every_package_is_a_source_with_the_same_files():
    folder = Path(experiments.__file__).parent
    packages = {path.parent for path in folder.glob("*/__init__.py")} - {folder / "network"}
    assert packages == {Path(source.__file__).parent for source in ledger.SOURCES}
    for package in packages:
        assert {path.stem for path in package.glob("*.py")} == {"__init__", "protocols", "verdicts"}


@pytest.mark.parametrize("source", ledger.SOURCES, ids=lambda source: source.__name__)
def test_a_source_offers_its_protocols_and_its_verdicts_score_nothing(source):
    assert any(map(takes_models, functions(source.protocols)))
    for function in functions(source.protocols):
        assert function.__name__.startswith("_") or getattr(source, function.__name__) is function
    assert hasattr(source, "claims") or hasattr(source, "database_claims")
    assert not re.search(
        r"fl\.(evaluate|accuracy_\w+)|\.predict\(", inspect.getsource(source.verdicts)
    )


def test_whatever_scores_models_takes_them_and_their_splits_in_one_order():
    scoring = [
        f
        for m in MODULES
        for f in functions(m)
        if SCORES.search(inspect.getsource(f).split(":", 1)[1])
    ]
    assert set(scoring) <= set(PROTOCOLS)
    for protocol in PROTOCOLS:
        faces, cv, models = list(inspect.signature(protocol).parameters.values())[:3]
        assert (faces.name, cv.name, models.name) == ("faces", "cv", "models"), name_of(protocol)
        assert cv.default is models.default is None, name_of(protocol)


@pytest.mark.parametrize("protocol", PROTOCOLS, ids=name_of)
def test_a_protocol_runs_the_models_and_splits_that_it_is_given(protocol, orl32):
    if protocol is recognition.against_peers:
        pytest.importorskip("cv2")
    faces = fl.Faces(orl32.images[:30], orl32.labels[:30], attributes={"subset": np.ones(30)})
    train = np.array([0, 1, 10, 11, 12, 20, 21, 22, 23, 24, 25])
    cv = [(train, np.setdiff1d(np.arange(30), train))]
    if inspect.signature(protocol).parameters["cv"].annotation == common.Series:
        with pytest.raises(TypeError, match="cv must map"):
            protocol(faces, cv)
        cv = {2: cv}
    Witness.galleries.clear()
    table = protocol(faces, cv, {"mine": make_pipeline(Witness(), fl.NearestNeighbor())})
    assert Witness.galleries == {(2, 3, 6)}
    methods = set(table.get("method", table.index))
    if inspect.getmodule(protocol) is recognition and protocol is not recognition.side_by_side:
        assert "mine" in methods and not methods & {"Recogniser", "+ texture"}
    else:
        assert methods - {"Raw pixels"} == {"mine"}
