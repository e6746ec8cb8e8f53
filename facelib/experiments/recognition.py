"""Every method side by side, and the recogniser against other libraries (chapter 13)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline, make_pipeline

import facelib as fl

from ..evaluation.shortcuts import describe_once
from ..evaluation.study import Answers, Predictor, Study
from ..linalg import flatten
from ..recognizer.copies import SHIFTS, describe_copies, shift, thumbnails
from ..recognizer.gabor import SIDE, fold, gabor_features
from ..recognizer.model import CopiesFisherfaces
from . import peers
from .common import Models, ica, with_neighbor

PEERS = ("OpenCV Fisherfaces", "OpenCV LBPH", "PCA + SVM", "PCA + LDA")
SAME_FEATURES = ("PCA + SVM (our features)", "PCA + LDA (our features)")


def _refitted(name: str, model: Any, X: np.ndarray, study: Study) -> Predictor:
    """A model that takes its own description ``X`` of the images."""
    model, X = describe_once(model, X)
    return lambda train, test: [
        ({"method": name}, clone(model).fit(X[train], study.codes[train]).predict(X[test]))
    ]


def against_peers(faces: fl.Faces, cv: Any = None, models: Models = None) -> pd.DataFrame:
    """The table of `facelib.evaluate` for the `PEERS`, and then for the recogniser or ``models``.

    By default there are ten splits of five random training images per person.
    The peers take the images as they are. In `SAME_FEATURES`, scikit-learn's classifiers take
    the Gabor features that the recogniser's discriminant takes, shifted copies included.
    """
    study = Study(faces, fl.RandomK(5) if cv is None else cv)
    images, codes = faces.images, study.codes
    coordinates = fl.span_coordinates(images)
    lbph = peers.lbph_distances(images, list(study.splits.values()))
    copies = describe_copies(thumbnails(images)).swapaxes(0, 1)

    def others(train: np.ndarray, test: np.ndarray) -> Iterator[Answers]:
        y, rows = codes[train], np.vstack(copies[train])
        found = [
            # The lengths of OpenCV's axes, and so its answers, depend on the basis.
            peers.opencv_fisherfaces(images[train], y, images[test]),
            y[lbph[np.ix_(test, train)].argmin(axis=1)],
            *peers.sklearn_answers(coordinates[train], y, coordinates[test]),
            *peers.sklearn_answers(rows, y.repeat(len(SHIFTS)), copies[test, 0]),
        ]
        return zip(({"method": name} for name in PEERS + SAME_FEATURES), found, strict=True)

    models = models or {"Recogniser": fl.make_recognizer()}
    ours = [_refitted(name, model, images, study) for name, model in models.items()]
    return study.score([others, *ours], coded=True)


def build_up(faces: fl.Faces, cv: Any = None, models: Models = None) -> pd.DataFrame:
    """`facelib.evaluate`'s table for each step from raw pixels to the recogniser or ``models``.

    By default there are ten splits of two random training images per person.
    """
    study = Study(faces, fl.RandomK(2) if cv is None else cv)
    plain = fl.resize(faces.images.astype(np.float64), (SIDE, SIDE))
    small = thumbnails(faces.images)
    shifted = np.stack([gabor_features(shift(small, *move)) for move in SHIFTS], axis=1)
    discriminant = make_pipeline(CopiesFisherfaces(), fl.NearestNeighbor(metric="cosine"))
    steps = {
        "Raw pixels": (fl.NearestNeighbor(), plain),
        "+ discriminant": (discriminant, flatten(plain)[:, None]),
        "+ Gabor features": (discriminant, gabor_features(plain, power=1)[:, None]),
        "+ roots": (discriminant, shifted[:, :1]),
        "+ shifts": (discriminant, shifted),
        "+ mirror": (discriminant, fold(shifted).reshape(len(faces), len(SHIFTS), -1)),
    }
    for name, model in (models or {"+ texture": fl.make_recognizer()}).items():
        steps[name] = model, faces.images
    return study.score([_refitted(name, *step, study) for name, step in steps.items()], coded=True)


def every_method(n_components: int = 40) -> dict[str, Pipeline]:
    """The book's methods, unfitted, each with its defaults and a nearest neighbour.

    PCA and its four relatives, which have no natural size, keep ``n_components`` features.
    The sparse methods stop early, which saves most of their time and barely moves their accuracy.
    """
    projections = {
        "PCA": fl.Eigenfaces(n_components),
        "Kernel PCA": fl.KernelEigenfaces(n_components),
        "ICA": ica(n_components),
        "Sparse PCA": fl.SPCA(n_components, tol=0.01),
        "WSPCA": fl.WSPCA(n_components, tol=0.01),
        "2DPCA": fl.TwoDPCA(),
        "(2D)²PCA": fl.TwoDPCA(n_rows="auto"),
        "Fisherfaces": fl.Fisherfaces(),
        "Direct LDA": fl.DirectLDA(),
        "2DLDA": fl.TwoDLDA(),
        "LPP": fl.LPP(),
        "OLPP": fl.OrthogonalLPP(),
        "KLPP": fl.KernelLPP(),
        "(2D)²LPP": fl.TwoDLPP(),
        "(2D)²LPP+LDA": fl.TwoDLPPLDA(),
    }
    models = {"Raw pixels": make_pipeline(fl.NearestNeighbor())} | with_neighbor(projections)
    models["2DPCA"].set_params(nearestneighbor__metric="columns")
    return models | {"Recogniser": fl.make_recognizer()}


def side_by_side(faces: fl.Faces, cv: Any = None, models: Models = None) -> pd.DataFrame:
    """`facelib.evaluate`'s table, by default for `every_method` on ten random splits."""
    return fl.evaluate(models or every_method(), faces, fl.RandomK(5) if cv is None else cv)
