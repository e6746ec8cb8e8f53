"""Experiments on the thesis's methods. Our excerpt reports none, so these protocols are ours."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline

from ...core.arrays import flatten
from ...core.scatter import center, class_deviations
from ...data.faces import Faces
from ...data.preprocessing import resize
from ...evaluation.trials import evaluate
from ...methods.kl import KLTransform
from ...methods.lda import Fisherfaces
from ...methods.nearest import NearestMean, NearestNeighbor
from ...methods.svd import gram_route

MATRICES = {"total": "covariance", "between": "between"}
CLASSIFIERS = {"nearest neighbour": NearestNeighbor, "nearest mean": NearestMean}


def scatter_factors(faces: Faces) -> tuple[np.ndarray, np.ndarray]:
    """The images ``H_b`` and ``H_w`` whose products give the between and within scatters."""
    codes = np.unique(faces.labels, return_inverse=True)[1]
    return class_deviations(center(faces.images)[1], codes)


def within_rank(faces: Faces) -> int:
    """The rank of the within-class scatter of the flattened images."""
    return len(gram_route(flatten(scatter_factors(faces)[1]))[0])


def generating_matrices(faces: Faces, cv: Any, dimensions: Iterable[int]) -> pd.DataFrame:
    """Accuracy of the K-L transform on the total and on the between-class scatter.

    Returns
    -------
    DataFrame
        As from `evaluate`, with the further columns ``matrix`` ("total" or "between"),
        ``classifier`` and ``dimension``. A ``method`` reads "between, nearest mean, 10".
    """
    settings = {
        f"{matrix}, {classifier}, {k}": (matrix, classifier, k)
        for k in dimensions
        for matrix in MATRICES
        for classifier in CLASSIFIERS
    }
    models = {
        name: make_pipeline(KLTransform(k, MATRICES[matrix]), CLASSIFIERS[classifier]())
        for name, (matrix, classifier, k) in settings.items()
    }
    results = evaluate(models, faces, cv)
    for position, column in enumerate(["matrix", "classifier", "dimension"]):
        results[column] = [settings[name][position] for name in results["method"]]
    return results


def resolutions(faces: Faces, cv: Any, sizes: Iterable[tuple[int, int]]) -> pd.DataFrame:
    """Accuracy of raw pixels and of Fisher's discriminant on images reduced to each size.

    The textbook method works on the pixels themselves while there are at most N - c of them,
    and on N - c principal components otherwise. N must be the same in every split.

    Returns
    -------
    DataFrame
        As from `evaluate`, with the further column ``pixels``.
    """
    splits = list(cv.split(faces.images, faces.labels))
    first = faces[splits[0][0]]
    tables = []
    for height, width in sizes:
        n_pca = min(height * width, len(first) - len(first.people))
        models = {
            "Raw pixels": NearestNeighbor(),
            "Fisherfaces (textbook)": make_pipeline(
                Fisherfaces(n_pca=n_pca, shrinkage=0), NearestNeighbor()
            ),
            "Fisherfaces": make_pipeline(Fisherfaces(), NearestNeighbor()),
        }
        small = Faces(resize(faces.images, (height, width)), faces.labels)
        tables.append(evaluate(models, small, splits).assign(pixels=height * width))
    return pd.concat(tables, ignore_index=True)
