"""Accuracy against the number of features kept."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from ..core.checks import check_choice, check_count
from ..core.matrix import MatrixProjection
from ..core.progress import progress
from ..data.faces import Faces
from ..methods.distances import METRICS
from ..methods.nearest import NearestNeighbor
from .growing import growing_nearest
from .shortcuts import is_rotation_invariant, quickest_input
from .trials import list_splits, tabulate


def last_step(transformer: Any) -> Any:
    """The estimator whose size is swept."""
    return last_step(transformer[-1]) if isinstance(transformer, Pipeline) else transformer


def with_dimension(transformer: Any, d: int | None) -> Any:
    """A fresh copy that keeps d components, d rows or columns, or d x d; ``None`` changes none."""
    copy = clone(transformer)
    step = last_step(copy)
    names = ["n_components"]
    if isinstance(step, MatrixProjection):
        step.set_params(flatten=False)
        names = [name for name in ("n_rows", "n_cols") if getattr(step, name) is not None]
    if d is not None:
        step.set_params(**dict.fromkeys(names, d))
    return copy


def _entry_dimensions(step: Any, shape: tuple[int, ...]) -> tuple[np.ndarray, int]:
    """The smallest dimension that includes each feature, and the largest dimension on offer."""
    swept = [0]
    if isinstance(step, MatrixProjection):
        swept = [axis for axis, size in enumerate([step.n_rows, step.n_cols]) if size is not None]
    return np.indices(shape)[swept].max(axis=0) + 1, min(shape[axis] for axis in swept)


def accuracy_by_dimension(
    transformer: Any,
    faces: Faces,
    cv: Any,
    dimensions: Iterable[int] | None = None,
    metric: str = "euclidean",
) -> pd.DataFrame:
    """Nearest-neighbour accuracy at each dimension of a projection.

    A transformer that declares its components ``nested`` is fitted once a split. Any other,
    such as `SPCA`, is refitted for each dimension. The best point of this curve is chosen on
    the test images and is therefore optimistic; `nested_accuracy` gives an honest figure.

    Parameters
    ----------
    transformer : estimator, or pipeline that ends in one
        Its ``n_components`` is swept. A matrix method sweeps the side that it projects, or
        d x d when it projects both.
    faces : Faces
    cv : splitter, or list of (train, test) positions
    dimensions : iterable of int, optional
        By default, every dimension up to the size that the transformer keeps as given.
    metric : {"euclidean", "cosine", "columns"}

    Returns
    -------
    DataFrame
        One row for each split and dimension: ``split``, ``dimension``, ``accuracy`` (0 to 1).
    """
    check_choice(metric, "metric", METRICS)
    splits, step = list_splits(faces, cv), last_step(transformer)
    wanted = None
    if dimensions is not None:
        wanted = sorted({check_count(d, "Each dimension") for d in dimensions})
        check_count(len(wanted), "The number of dimensions")
    X, y = faces.images, faces.labels
    if is_rotation_invariant(transformer):
        size = wanted[-1] if wanted else getattr(step, "n_components", None)
        X = quickest_input(X, splits, size if isinstance(size, int) else len(X))

    rows = []
    for s, (train, test) in enumerate(progress(splits, "Sweeping dimensions")):
        model = with_dimension(transformer, wanted[-1] if wanted else None)
        G = np.asarray(model.fit_transform(X[train], y[train]))
        P = np.asarray(model.transform(X[test]))
        NearestNeighbor(metric=metric).fit(G[:1], y[:1])  # refuses a metric that does not fit
        entry, largest = _entry_dimensions(step, G.shape[1:])
        sweep = wanted or list(range(1, largest + 1))
        if getattr(step, "nested", False):
            nearest = growing_nearest(P, G, entry, sweep, metric)
            correct = (y[train][nearest] == y[test]).sum(axis=1)
        else:
            correct = np.zeros(len(sweep))
            for position, d in reversed(list(enumerate(sweep))):
                if d != sweep[-1]:
                    model = with_dimension(transformer, d)
                    G, P = model.fit_transform(X[train], y[train]), model.transform(X[test])
                predicted = NearestNeighbor(metric=metric).fit(G, y[train]).predict(P)
                correct[position] = np.sum(predicted == y[test])
        rows += [(s, d, hits / len(test)) for d, hits in zip(sweep, correct, strict=True)]
    return tabulate(rows, ["split", "dimension", "accuracy"], splits)
