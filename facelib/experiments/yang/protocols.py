"""Experiments on 2DPCA. Our copy of Yang's paper has one protocol, training on five images.

It takes each person's first five, and compares with PCA. We set the other protocols ourselves.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import LeaveOneOut
from sklearn.pipeline import Pipeline, make_pipeline

import facelib as fl

from ..common import Models, Series, at_best_dimension, curves, each_setting, ica, with_neighbor
from ..timing import cpu_time

#: The most axes that 2DPCA is offered when its dimension is swept.
MOST_AXES = 10
#: The components of each vector method when its dimension is fixed in advance.
COMPONENTS = 40


def pca_and_twodpca(n_components: int | None, n_cols: int | str = "auto") -> dict[str, Pipeline]:
    """The two recognisers, unfitted, each with its own distance."""
    return {
        "PCA": make_pipeline(fl.Eigenfaces(n_components), fl.NearestNeighbor()),
        "2DPCA": make_pipeline(fl.TwoDPCA(n_cols=n_cols), fl.NearestNeighbor(metric="columns")),
    }


def sweeps(n_components: int | None = None) -> dict[str, Pipeline]:
    """The paper's two methods, at the largest sizes that they are offered."""
    return pca_and_twodpca(n_components, MOST_AXES)


def _both_distances() -> dict[str, Pipeline]:
    return sweeps() | with_neighbor({"2DPCA (Frobenius)": fl.TwoDPCA(n_cols=MOST_AXES)})


def _quoted_rivals() -> dict[str, Pipeline]:
    euclidean, cosine = fl.NearestNeighbor, partial(fl.NearestNeighbor, metric="cosine")
    return {
        "PCA": make_pipeline(fl.Eigenfaces(COMPONENTS), euclidean()),
        "PCA (cosine)": make_pipeline(fl.Eigenfaces(COMPONENTS), cosine()),
        "Kernel PCA": make_pipeline(fl.KernelEigenfaces(COMPONENTS), euclidean()),
        "ICA": make_pipeline(ica(COMPONENTS), euclidean()),
        "ICA (cosine)": make_pipeline(ica(COMPONENTS), cosine()),
    }


def rivals(n_train: int, n_people: int) -> dict[str, Pipeline]:
    """2DPCA, the rivals that the paper quotes, and Fisherfaces; unfitted, at fixed dimensions."""
    textbook = fl.Fisherfaces(n_pca=n_train - n_people, shrinkage=0)
    fisher = with_neighbor({"Fisherfaces (textbook)": textbook, "Fisherfaces": fl.Fisherfaces()})
    return with_neighbor({"2DPCA": fl.TwoDPCA()}, "columns") | _quoted_rivals() | fisher


def dimension_curves(faces: fl.Faces, cv: Any = None, models: Models = None) -> pd.DataFrame:
    """`accuracy_by_dimension` for each ``method``. As in the paper, copies are not left out.

    The default models are `sweeps`, and 2DPCA under the Frobenius distance.

    Examples
    --------
    >>> import facelib as fl
    >>> from facelib.experiments import yang
    >>> best = yang.best_dimensions(yang.dimension_curves(fl.load_orl()))
    >>> best["accuracy"].tolist()
    [0.905, 0.93, 0.915]
    """
    return curves(faces, fl.FirstK(5) if cv is None else cv, models or _both_distances())


def best_dimensions(curves: pd.DataFrame) -> pd.DataFrame:
    """Each method's rows at the first dimension with the best mean accuracy over the splits.

    That dimension is chosen on the test images, as papers choose it.
    """
    means = curves.groupby(["method", "dimension"])["accuracy"].mean().round(9)
    best = pd.MultiIndex.from_frame(curves[["method", "dimension"]]).isin(
        means.groupby("method").idxmax()
    )
    return curves[best].reset_index(drop=True)


def by_training_size(
    faces: fl.Faces, cv: Series = None, models: Models = None, sizes: Iterable[int] = range(1, 6)
) -> pd.DataFrame:
    """Raw pixels, and the models of `dimension_curves` at their best dimension on the test images.

    ``cv`` maps each ``k`` to its splits: by default each person's first k, for k in ``sizes``.
    """
    cv = {k: fl.FirstK(k) for k in sizes} if cv is None else cv
    models = {"Raw pixels": fl.NearestNeighbor(), **(models or _both_distances())}
    return each_setting("k", cv, partial(at_best_dimension, faces, models=models))


def leave_one_out(
    faces: fl.Faces, cv: Any = None, models: Models = None, n_components: int = 100
) -> pd.DataFrame:
    """`sweeps` at their best dimensions, by default when each image in turn is the only probe."""
    cv = LeaveOneOut() if cv is None else cv
    return at_best_dimension(faces, cv, models or sweeps(n_components))


def against_rivals(faces: fl.Faces, cv: Any = None, models: Models = None) -> pd.DataFrame:
    """The table of `facelib.evaluate`: by default PCA, kernel PCA and ICA on five splits."""
    cv = fl.RandomK(5, 5) if cv is None else cv
    return fl.evaluate(models or _quoted_rivals(), faces, cv)


def in_text_order(faces: fl.Faces) -> fl.Faces:
    """The faces in the order of their paths sorted as text, where ``10`` comes before ``2``."""
    return faces[np.argsort(np.asarray(faces.paths, dtype=str))]


def _extract(model: Any, gallery: np.ndarray, probes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return model.fit_transform(gallery), model.transform(probes)


def stage_times(transformers: Mapping[str, Any], train: fl.Faces, test: fl.Faces) -> pd.DataFrame:
    """CPU seconds to ``fit``, to ``extract`` all features (fit included), and to ``match`` probes.

    Every method starts from the same pixels and projects the same images. Indexed by ``method``.
    """
    rows = {}
    for name, model in transformers.items():
        gallery, probes = _extract(model, train.images, test.images)
        matcher = fl.NearestNeighbor(metric="columns" if gallery.ndim == 3 else "euclidean")
        matcher.fit(gallery, train.labels)
        rows[name] = {
            "fit": cpu_time(partial(model.fit, train.images)),
            "extract": cpu_time(partial(_extract, model, train.images, test.images)),
            "match": cpu_time(partial(matcher.predict, probes)),
        }
    return pd.DataFrame(rows).T.rename_axis("method")


def rival_times(train: fl.Faces, test: fl.Faces) -> pd.Series:
    """The time that ICA, kernel PCA and PCA take to extract `COMPONENTS` features, over PCA's.

    All three solve an N x N eigenproblem with the same solver, so none is handicapped. They get
    floats, because only two of them have a quicker route for bytes.
    """
    models = {
        "ICA": ica(COMPONENTS),
        "Kernel PCA": fl.KernelEigenfaces(COMPONENTS),
        "PCA": fl.Eigenfaces(COMPONENTS),
    }
    floats = train.images.astype(np.float64), test.images.astype(np.float64)
    seconds = pd.Series({n: cpu_time(partial(_extract, m, *floats)) for n, m in models.items()})
    return seconds / seconds["PCA"]


def axis_agreement(faces: fl.Faces, d: int = 7) -> pd.Series:
    """How far the d leading axes agree when learnt from two halves of the people, by method.

    The measure is the mean squared cosine between the two subspaces, which is 1 for equal ones.
    """
    first = np.isin(faces.labels, faces.people[::2])
    halves = faces.images[first], faces.images[~first]
    axes: dict[str, Any] = {
        "PCA": [fl.Eigenfaces(d).fit(half).components_.T for half in halves],
        "2DPCA": [fl.TwoDPCA(n_cols=d).fit(half).right_ for half in halves],
    }
    return pd.Series({name: np.sum((P.T @ Q) ** 2) / d for name, (P, Q) in axes.items()})
