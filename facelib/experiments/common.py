"""What the sources' protocols are built from.

A protocol is ``protocol(faces, cv, models)``, and ``None`` takes the source's own splits or models.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd
from sklearn.decomposition import FastICA
from sklearn.pipeline import Pipeline, make_pipeline

import facelib as fl

from ..evaluation.splits import list_splits
from ..evaluation.table import sweepable

#: Unfitted models by name, as `facelib.evaluate` takes them.
Models = Mapping[str, Any] | None
#: The splits for each setting of a series, such as each number of training images.
Series = Mapping[Any, Any] | None


def with_neighbor(projections: Mapping, metric: str = "euclidean") -> dict[str, Pipeline]:
    """Each projection, followed by the nearest neighbour."""
    return {
        name: make_pipeline(projection, fl.NearestNeighbor(metric=metric))
        for name, projection in projections.items()
    }


def ica(n_components: int) -> Pipeline:
    """An unfitted transformer: eigenfaces, then FastICA on their coefficients.

    The features are the statistically independent ones, at unit variance. They are a rotation
    of the whitened PCA features, so Euclidean and cosine distances cannot tell the two apart.
    """
    return make_pipeline(fl.Eigenfaces(n_components), FastICA(max_iter=1000, random_state=0))


def resized(faces: fl.Faces, size: tuple[int, int]) -> fl.Faces:
    """The same faces at another height and width."""
    return replace(faces, images=fl.resize(faces.images, size))


def within_freedom(faces: fl.Faces, cv: Any) -> int:
    """N - c, the largest rank that the within-class scatter can have in every split."""
    return min(len(train) - len(set(faces.labels[train])) for train, _ in list_splits(faces, cv))


def each_setting(column: str, cv: Mapping, run: Callable[[Any], pd.DataFrame]) -> pd.DataFrame:
    """Join ``run(splits)`` for the settings of a series, which ``column`` names."""
    if not isinstance(cv, Mapping) or not cv:
        raise TypeError(f"cv must map each value of {column!r} to its splits; got {cv!r:.60}.")
    tables = [run(splits).assign(**{column: setting}) for setting, splits in cv.items()]
    return pd.concat(tables, ignore_index=True)


def curves(
    faces: fl.Faces, cv: Any, models: Mapping, dimensions: Iterable[int] | None = None
) -> pd.DataFrame:
    """`facelib.accuracy_by_dimension` for each ``method``. As in the papers, copies are scored."""
    splits, tables = list_splits(faces, cv), []
    for name, model in models.items():
        projection, metric = sweepable(name, model) or (model, "euclidean")
        curve = fl.accuracy_by_dimension(
            projection, faces, splits, dimensions, metric, keep_copies=True
        )
        tables.append(curve.assign(method=name))
    return pd.concat(tables, ignore_index=True)


def at_best_dimension(faces: fl.Faces, cv: Any, models: Mapping) -> pd.DataFrame:
    """The rows of `facelib.accuracy_table` at the ``dimension`` that is best on the test images.

    A model that projects nothing has the dimension of the pixels. Copies are scored.
    """
    rows = fl.accuracy_table(models, faces, {"": cv}, "best", keep_copies=True).results
    dimension = rows.reindex(columns=["dimension"])["dimension"].fillna(faces.images[0].size)
    return rows.drop(columns="protocol").assign(dimension=dimension.astype(int))
