"""Xuan's methods and experiments. The paper states no pixel unit and no penalty.

Its models change with the dimension, so here ``models`` may also be a function of the dimension
and of N - c that returns them, as `paper_models` does.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer

import facelib as fl

from ...core.checks import check_count
from ...evaluation.splits import Split, list_splits
from ..common import Models, Series, curves, each_setting, within_freedom

LITERAL, LDA = "WSPCA (literal)", "Fisherfaces (Xuan's LDA)"
RIVALS = ["PCA", LDA, "Kernel PCA", "Direct LDA"]
DIMENSIONS, DENSITIES = (15, 20, 25, 30), (0.1, 0.3, 0.6)

Sized = Models | Callable[[int, int], Mapping[str, Any]]


def _white_as_one(images: np.ndarray) -> np.ndarray:
    return images / 255


def literal_wspca(k: int, density: float = 0.1) -> Pipeline:
    """The printed equations on pixels from 0 to 1, the unit in which they work. It takes 0-255."""
    return make_pipeline(
        FunctionTransformer(_white_as_one), fl.WSPCA(k, density, tradeoff="printed")
    )


def rivals(k: int, freedom: int, classifier: Any = None) -> dict[str, Pipeline]:
    """PCA and kernel PCA to k dimensions, Xuan's LDA, and direct LDA at its own size.

    The paper runs LDA at more dimensions than its 20 people allow, so k is read as the size of
    the PCA before it, which ``freedom`` (N - c) limits. Its axes whiten the within-class scatter.
    The classifier is by default the nearest neighbour; the paper also allows the nearest mean.
    """
    lda = fl.Fisherfaces(n_pca=min(k, freedom), shrinkage=0, normalize=False)
    steps = zip(
        RIVALS, [fl.Eigenfaces(k), lda, fl.KernelEigenfaces(k), fl.DirectLDA()], strict=True
    )
    return {name: make_pipeline(step, classifier or fl.NearestNeighbor()) for name, step in steps}


def paper_models(k: int, freedom: int) -> dict[str, Pipeline]:
    """`literal_wspca` and its four `rivals`, with the nearest neighbour."""
    return {LITERAL: make_pipeline(literal_wspca(k), fl.NearestNeighbor()), **rivals(k, freedom)}


def readings(classifier: Any, k: int, freedom: int) -> dict[str, Pipeline]:
    """`literal_wspca` at each of the `DENSITIES`, plain sparse PCA, and the `rivals`."""
    steps = {f"WSPCA ({density})": literal_wspca(k, density) for density in DENSITIES}
    steps["Sparse PCA (0.1)"] = fl.SPCA(k, 0.1)
    sparse = {name: make_pipeline(step, classifier) for name, step in steps.items()}
    return sparse | rivals(k, freedom, classifier)


def by_dimension(
    faces: fl.Faces, cv: Any = None, models: Sized = None, dimensions: Iterable[int] = DIMENSIONS
) -> pd.DataFrame:
    """Accuracy at each ``dimension``, by default with five random training images per person.

    Examples
    --------
    >>> import facelib as fl
    >>> from facelib.experiments import xuan
    >>> table = xuan.by_dimension(fl.load_orl(), fl.FirstK(5), xuan.rivals, dimensions=[40])
    >>> table.query("method == 'PCA'").accuracy.item()
    0.885
    """
    splits, parts = list_splits(faces, fl.RandomK(5) if cv is None else cv), []
    if isinstance(models, Mapping):
        return curves(faces, splits, models, list(dimensions))
    freedom = within_freedom(faces, splits)
    for k in dimensions:
        results = fl.evaluate((models or paper_models)(k, freedom), faces, splits, keep_copies=True)
        parts.append(results.assign(dimension=k))
    return pd.concat(parts, ignore_index=True)


def expression_splits(faces: fl.Faces) -> list[Split]:
    """Each expression without sunglasses trains in turn, and every other condition tests."""
    if not {"expression", "eyes"} <= set(faces.attributes):
        raise ValueError("These faces need the attributes 'expression' and 'eyes', as CMU's have.")
    expressions, bare = faces.attributes["expression"], faces.attributes["eyes"] == "open"
    galleries = [bare & (expressions == expression) for expression in np.unique(expressions)]
    return [(np.flatnonzero(chosen), np.flatnonzero(~chosen)) for chosen in galleries]


def by_expression(
    faces: fl.Faces, cv: Any = None, models: Sized = None, dimensions: Iterable[int] = DIMENSIONS
) -> pd.DataFrame:
    """The paper's first experiment: `by_dimension` on `expression_splits`."""
    return by_dimension(faces, expression_splits(faces) if cv is None else cv, models, dimensions)


def group_splits(faces: fl.Faces, n_people: int, k: int, n_splits: int = 10) -> list[Split]:
    """Splits that each draw ``n_people`` people, the same for every k, and k images of each."""
    check_count(n_people, "n_people", len(faces.people), "the number of people", least=2)
    generator, splits = np.random.default_rng(0), []
    for train, test in list_splits(faces, fl.RandomK(k, n_splits)):
        drawn = np.isin(faces.labels, generator.permutation(faces.people)[:n_people])
        splits.append((train[drawn[train]], test[drawn[test]]))
    return splits


def by_training_size(
    faces: fl.Faces, cv: Series = None, models: Sized = None, n_people: int = 10
) -> pd.DataFrame:
    """The paper's experiment on AR: few people, and a growing number of ``images`` of each.

    ``cv`` maps each number to its splits: by default `group_splits` for 2, 3, 5 and 8. The paper
    gives no dimension here, so we take its smallest, 15, or N - 1 if that is less.
    """

    def run(splits: Any) -> pd.DataFrame:
        rank = min(len(train) for train, _ in list_splits(faces, splits)) - 1
        return by_dimension(faces, splits, models, [min(15, rank)])

    cv = {k: group_splits(faces, n_people, k) for k in (2, 3, 5, 8)} if cv is None else cv
    return each_setting("images", cv, run)


def with_sunglasses(faces: fl.Faces) -> fl.Faces:
    """The same faces with a black band where ORL has the eyes."""
    images, (height, width) = faces.images.copy(), faces.images.shape[1:]
    rows = slice(round(0.40 * height), round(0.53 * height))
    images[:, rows, round(0.15 * width) : round(0.85 * width)] = 0
    return replace(faces, images=images)
