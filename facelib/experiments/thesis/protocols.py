"""Experiments on the thesis's methods. Our excerpt reports none, so these protocols are ours.

Their default splits are ten random ones, with five training images per person.
"""

from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline

import facelib as fl

from ...evaluation.splits import list_splits
from ...linalg import flatten
from ..common import Models, resized, with_neighbor, within_freedom

MATRICES = {"total": "covariance", "between": "between"}
CLASSIFIERS = {"nearest neighbour": fl.NearestNeighbor, "nearest mean": fl.NearestMean}


def scatter_factors(faces: fl.Faces) -> tuple[np.ndarray, np.ndarray]:
    """The images ``H_b`` and ``H_w`` whose products give the between and within scatters."""
    _, codes, counts = np.unique(faces.labels, return_inverse=True, return_counts=True)
    A = (faces.images - faces.images.mean(axis=0)) / np.sqrt(len(faces))
    means = np.array([A[codes == g].mean(axis=0) for g in range(len(counts))])
    return np.sqrt(counts)[:, None, None] * means, A - means[codes]


def within_rank(faces: fl.Faces) -> int:
    """The rank of the within-class scatter of the flattened images."""
    H_w = flatten(scatter_factors(faces)[1])
    return int(np.linalg.matrix_rank(H_w @ H_w.T, rtol=1e-10, hermitian=True))


def generating_matrices(
    faces: fl.Faces, cv: Any = None, models: Models = None, dimensions: Iterable[int] = (10, 20)
) -> pd.DataFrame:
    """Accuracy of the K-L transform on the total and on the between-class scatter.

    The table is that of `facelib.evaluate`. For the default models, a ``method`` reads "between,
    nearest mean, 10", and its parts are the columns ``matrix``, ``classifier`` and ``dimension``.
    """
    settings = {
        f"{m}, {c}, {k}": (m, c, k) for k, m, c in product(dimensions, MATRICES, CLASSIFIERS)
    }
    own = {
        name: make_pipeline(fl.KLTransform(k, MATRICES[matrix]), CLASSIFIERS[classifier]())
        for name, (matrix, classifier, k) in settings.items()
    }
    results = fl.evaluate(models or own, faces, fl.RandomK(5) if cv is None else cv)
    columns = pd.DataFrame(settings.values(), settings, ["matrix", "classifier", "dimension"])
    return results if models else results.join(columns, on="method")


def kl_then_fisher(faces: fl.Faces, cv: Any = None, models: Models = None) -> pd.DataFrame:
    """Raw pixels, and Fisher's discriminant after N - c components ("textbook") or "half"."""
    cv = fl.RandomK(5) if cv is None else cv
    freedom = within_freedom(faces, cv)
    sizes = {"half": freedom // 2, "textbook": freedom}
    own = with_neighbor({name: fl.Fisherfaces(n_pca=r, shrinkage=0) for name, r in sizes.items()})
    return fl.evaluate(models or {"Raw pixels": fl.NearestNeighbor()} | own, faces, cv)


def resolutions(
    faces: fl.Faces,
    cv: Any = None,
    models: Models = None,
    sizes: Iterable[tuple[int, int]] = ((7, 6), (14, 12), (28, 23)),
) -> pd.DataFrame:
    """The table of `facelib.evaluate` on images reduced to each size, with their ``pixels``.

    The default models are raw pixels, Fisherfaces, and the textbook method. That works on the
    pixels themselves while there are at most N - c of them, and otherwise on N - c components.
    """
    splits, tables = list_splits(faces, fl.RandomK(5) if cv is None else cv), []
    for height, width in sizes:
        n_pca = min(height * width, within_freedom(faces, splits))
        textbook = fl.Fisherfaces(n_pca=n_pca, shrinkage=0)
        own = with_neighbor({"Fisherfaces (textbook)": textbook, "Fisherfaces": fl.Fisherfaces()})
        small = resized(faces, (height, width))
        results = fl.evaluate(models or {"Raw pixels": fl.NearestNeighbor()} | own, small, splits)
        tables.append(results.assign(pixels=height * width))
    return pd.concat(tables, ignore_index=True)
