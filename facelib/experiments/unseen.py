"""Light and pose that the training images never showed (chapter 15)."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import facelib as fl

from ..evaluation.splits import Split
from ..linalg import flatten
from .common import Models, Series, each_setting, resized
from .recognition import every_method

#: Yale and Yale B are reduced to this size, which keeps the texture that Tan and Triggs compare.
SIZE = (64, 64)
#: UMIST lists each person's images from profile to front, so the first few are profiles.
N_POSES = 6


def contenders() -> dict[str, Any]:
    """The book's main methods, those made for new light, and the recogniser; all unfitted."""
    book = every_method()
    normalized, cosine = FunctionTransformer(fl.normalize_lighting), fl.NearestNeighbor(1, "cosine")
    names = ("Raw pixels", "PCA", "2DPCA", "WSPCA", "Fisherfaces", "(2D)²LPP+LDA")
    return {name: book[name] for name in names} | {
        "PCA, first three dropped": make_pipeline(
            fl.Eigenfaces(40, drop_first=3), fl.NearestNeighbor()
        ),
        "Nearest subspace": fl.NearestSubspace(),
        "Tan-Triggs": make_pipeline(normalized, cosine),
        "Tan-Triggs, nearest subspace": make_pipeline(normalized, fl.NearestSubspace()),
        "Gabor Fisherfaces": make_pipeline(fl.GaborFisherfaces(), cosine),
        "Recogniser": book["Recogniser"],
    }


def light_split(faces: fl.Faces) -> list[Split]:
    """Yale B's usual protocol: train on subset 1, lit from the front, and test on the others."""
    frontal = faces.attributes["subset"] == 1
    return [(np.flatnonzero(frontal), np.flatnonzero(~frontal))]


def new_light(faces: fl.Faces, cv: Any = None, models: Models = None) -> pd.DataFrame:
    """The `facelib.predictions` of `contenders` in `light_split`, with each probe's ``subset``."""
    cv = light_split(faces) if cv is None else cv
    probes = fl.predictions(fl.evaluate(models or contenders(), resized(faces, SIZE), cv))
    return probes.assign(subset=faces.attributes["subset"][probes["image"]])


def side_light(faces: fl.Faces, cv: Any = None, models: Models = None) -> pd.DataFrame:
    """The predictions of `contenders` for Yale's side-lit images, after training on the others."""
    if cv is None:
        lit = np.isin(faces.attributes["condition"], ["leftlight", "rightlight"])
        cv = [(np.flatnonzero(~lit), np.flatnonzero(lit))]
    return fl.predictions(fl.evaluate(models or contenders(), resized(faces, SIZE), cv))


def light_dimension(faces: fl.Faces) -> pd.DataFrame:
    """The ``share`` of a person's energy in k dimensions, over the subsets ``up_to`` each one.

    Each image is scaled to unit length and no mean is subtracted. Shares are means over people.
    """
    X, rows = flatten(resized(faces, SIZE).images).astype(np.float64), []
    X /= np.linalg.norm(X, axis=1, keepdims=True)
    for up_to in (2, 3, 5):
        lit = faces.attributes["subset"] <= up_to
        own = [X[lit & (faces.labels == person)] for person in np.unique(faces.labels)]
        shares = np.mean([np.linalg.eigvalsh(A @ A.T)[::-1][:12] / len(A) for A in own], axis=0)
        rows += [(up_to, k, share) for k, share in enumerate(shares.cumsum(), start=1)]
    return pd.DataFrame(rows, columns=["up_to", "k", "share"])


def pose_protocols() -> dict[str, Any]:
    """UMIST's splits: the same number of training images, from all poses or from profiles."""
    return {"seen": fl.RandomK(N_POSES, 3), "unseen": fl.FirstK(N_POSES)}


def new_pose(faces: fl.Faces, cv: Series = None, models: Models = None) -> pd.DataFrame:
    """The predictions of `contenders` in each of the `pose_protocols`, which ``pose`` names."""
    cv, models = pose_protocols() if cv is None else cv, models or contenders()
    return each_setting(
        "pose", cv, lambda splits: fl.predictions(fl.evaluate(models, faces, splits))
    )
