"""Cai's experiments: the nearest class mean on his splits, and the tables of 2006."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import facelib as fl

from ..common import Models, Series, at_best_dimension, each_setting, within_freedom

#: The tables average this many random splits, which were not published.
N_SPLITS = 20
#: Cai does not regularise. This trace of shrinkage only lets a singular scatter be inverted.
TRACE = 1e-6


def unit_length(faces: fl.Faces) -> fl.Faces:
    """Each image divided by its Euclidean length, as in all of Cai's experiments."""
    lengths = np.linalg.norm(faces.images, axis=(1, 2), keepdims=True)
    return fl.Faces(faces.images / lengths, faces.labels)


def published_models(n_pca: int, n_components: int | None = None) -> dict[str, Any]:
    """The projections of the 2006 tables, unfitted.

    LPP and OLPP keep every principal component, so c - 1 of their eigenvalues tie at zero. OLPP
    takes an orthonormal basis of that null space, and LPP the one that the eigensolver scales.
    Cai weighs an edge by the cosine of its images, which is so near 1 that we take 1.
    Fisherfaces keep ``n_pca`` components, and LPP and OLPP ``n_components`` axes, or c - 1.
    """
    return {
        "Eigenfaces": fl.Eigenfaces(),
        "Fisherfaces": fl.Fisherfaces(n_pca=n_pca, shrinkage=TRACE),
        "LPP": fl.LPP(n_components, weights="binary", shrinkage=TRACE, normalize=False),
        "OLPP": fl.OrthogonalLPP(n_components, weights="binary", shrinkage=TRACE),
    }


def published_splits(folder: Path, sizes: Iterable[int] = range(2, 9), n_splits: int = 50) -> dict:
    """Cai's splits for each number of training images, from the folder with ``2Train.zip``."""
    return {k: fl.load_splits(Path(folder) / f"{k}Train.zip")[:n_splits] for k in sizes}


def _errors(results: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    percent = results.assign(error=100 * (1 - results["accuracy"]))
    return percent.groupby(keys, sort=False)["error"].agg(error="mean", std="std").reset_index()


def best_errors(faces: fl.Faces, cv: Any = None, models: Models = None) -> pd.DataFrame:
    """A column of the 2006 tables: raw pixels, and each projection at its best dimension.

    As in the paper, that dimension is chosen on the test images, and copies stay among them.
    The defaults are 20 splits with five training images, and `published_models` with 1.5 c axes.

    Returns ``method``, ``dimension``, and the mean ``error`` and its ``std`` in percent.
    """
    cv = fl.RandomK(5, N_SPLITS) if cv is None else cv
    models = models or published_models(within_freedom(faces, cv), 3 * len(faces.people) // 2)
    models = {"Raw pixels": fl.NearestNeighbor(), **models}
    return _errors(at_best_dimension(unit_length(faces), cv, models), ["method", "dimension"])


def tables(faces: fl.Faces, cv: Series = None, models: Models = None) -> pd.DataFrame:
    """`best_errors` for each ``k`` of ``cv``: `published_splits`, or random ones for 2 to 5."""
    cv = {k: fl.RandomK(k, N_SPLITS) for k in range(2, 6)} if cv is None else cv
    return each_setting("k", cv, lambda splits: best_errors(faces, splits, models))


def centroid_errors(faces: fl.Faces, cv: Series = None, models: Models = None) -> pd.DataFrame:
    """The nearest class mean's ``error`` and its ``std`` in percent, for each ``k`` of ``cv``.

    Pass `published_splits` for Cai's own figures. The default is 50 random splits, for 2 to 8.
    """
    cv = {k: fl.RandomK(k, 50) for k in range(2, 9)} if cv is None else cv
    models = models or {"Nearest mean": fl.NearestMean()}
    run = partial(fl.evaluate, models, unit_length(faces), keep_copies=True)
    return _errors(each_setting("k", cv, run), ["k", "method"])
