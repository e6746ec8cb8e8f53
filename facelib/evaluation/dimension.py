"""Accuracy against the number of features kept."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from ..core.checks import check_choice, check_count
from ..data.faces import Faces
from ..methods.distances import METRICS
from ..methods.nearest import NearestNeighbor
from .growing import growing_nearest
from .leave_one_out import nearest_others
from .parallel import choose_jobs
from .scores import PrincipalScores, begins_with_pca
from .shortcuts import declares, quickest_inputs
from .splits import Split
from .study import Study

SIDES = ["n_rows", "n_cols"]


def last_step(transformer: Any) -> Any:
    """The estimator whose size is swept."""
    return last_step(transformer[-1]) if isinstance(transformer, Pipeline) else transformer


def size_names(step: Any) -> list[str]:
    """The parameters that a dimension sets: ``n_components``, or each side that is projected."""
    parameters = step.get_params(deep=False)
    if "n_components" in parameters:
        return ["n_components"]
    sides = [name for name in SIDES if name in parameters]
    return [name for name in sides if parameters[name] is not None] or sides


def with_dimension(transformer: Any, d: int | None) -> Any:
    """A fresh copy that keeps d components, d rows or columns, or d x d; ``None`` changes none."""
    copy = clone(transformer)
    step = last_step(copy)
    if hasattr(step, "flatten") and size_names(step) != ["n_components"]:
        step.set_params(flatten=False)
    if d is not None:
        step.set_params(**dict.fromkeys(size_names(step), d))
    return copy


class Sweep:
    """A projection and the nearest neighbour, ready to answer any split at every dimension."""

    def __init__(
        self,
        transformer: Any,
        X: np.ndarray,
        metric: str,
        study: Study,
        dimensions: Iterable[int] | None,
        scores: PrincipalScores | None,
    ) -> None:
        check_choice(metric, "metric", METRICS)
        self.X, self.metric, self.study, self._scores = X, metric, study, scores
        self.step = last_step(transformer)
        self.sizes = size_names(self.step)
        if not self.sizes:
            raise ValueError(
                f"{type(self.step).__name__} has no dimension to sweep. Give a projection with "
                "n_components, or with n_rows and n_cols, and no classifier after it."
            )
        self.wanted = None
        if dimensions is not None:
            self.wanted = sorted({check_count(d, "Each dimension") for d in dimensions})
            check_count(len(self.wanted), "The number of dimensions")
        self.largest = with_dimension(transformer, self.wanted[-1] if self.wanted else None)

    def _features(self, d: int | None, train: np.ndarray, test: np.ndarray) -> list[np.ndarray]:
        model = clone(self.largest) if d is None else with_dimension(self.largest, d)
        y = self.study.faces.labels[train]
        if self._scores and (features := self._scores.features(model, train, test, y)):
            return features
        gallery = model.fit_transform(self.X[train], y)
        return [np.asarray(Y, dtype=float) for Y in (gallery, model.transform(self.X[test]))]

    def _entries(self, shape: tuple[int, ...]) -> tuple[np.ndarray | None, int]:
        """The smallest dimension that includes each feature, and the largest on offer."""
        if self.sizes == ["n_components"]:
            swept = [0]
        elif len(shape) == 2:
            swept = [SIDES.index(name) for name in self.sizes]
        else:  # a flattened matrix does not show where its rows end
            return None, min(getattr(self.step, name) or shape[0] for name in self.sizes)
        return np.indices(shape)[swept].max(axis=0) + 1, min(shape[axis] for axis in swept)

    def answers(self, train: np.ndarray, test: np.ndarray, only: int | None = None) -> np.ndarray:
        """The code of the person that each probe is taken for. Shape (dimensions, probes)."""
        codes, wanted = self.study.codes[train], [only] if only else self.wanted
        G, P = self._features(only, train, test)
        classifier = NearestNeighbor(metric=self.metric)
        classifier.fit(G[:1], codes[:1]).predict(P[:1])  # refuses a metric that does not fit
        entry, largest = self._entries(G.shape[1:])
        sweep = wanted or list(range(1, largest + 1))
        if entry is not None and declares(self.step, "nested"):
            return codes[growing_nearest(P, G, entry, sweep, self.metric)]
        found = []
        for d in sweep:
            at_hand = wanted and d == wanted[-1]
            gallery, probes = (G, P) if at_hand else self._features(d, train, test)
            found.append(classifier.fit(gallery, codes).predict(probes))
        return np.array(found)

    def dimension(self, row: int) -> int:
        """The dimension to which a row of `answers` belongs."""
        return self.wanted[row] if self.wanted else row + 1

    def best_row(self, found: Sequence[np.ndarray], splits: Iterable[Split]) -> int:
        """The first row of `answers` with the best mean accuracy, of those that all splits have."""
        common = min(map(len, found))
        accuracies = [
            np.mean(codes[:common] == self.study.codes[test], axis=1)
            for codes, (_, test) in zip(found, splits, strict=True)
        ]
        return int(np.mean(accuracies, axis=0).round(12).argmax())


def make_sweeps(
    parts: Sequence[tuple[Any, str]], study: Study, dimensions: Iterable[int] | None = None
) -> list[Sweep]:
    """A sweep for each projection and its metric."""
    # Lifting every component to pixels, and projecting on them, each cost as much as the fit.
    images = study.faces.images
    fits = quickest_inputs([t for t, _ in parts], images, study.splits.values(), uses=3)
    # The methods that can use the scores all get the same span coordinates, or none of them does.
    spans = [X for t, X in fits if X is not images and begins_with_pca(t)]
    scores = PrincipalScores(spans[0]) if spans else None
    return [
        Sweep(t, X, metric, study, dimensions, scores if begins_with_pca(t) else None)
        for (t, X), (_, metric) in zip(fits, parts, strict=True)
    ]


def run_sweeps(sweeps: list[Sweep], study: Study, n_jobs: int | None) -> list[list[np.ndarray]]:
    """The `Sweep.answers` of each sweep on each split."""
    splits, found = study.splits.values(), {}
    for sweep in sweeps:
        if nearest := nearest_others(sweep.largest, sweep.metric, sweep.X, splits):
            rows = np.subtract(sweep.wanted, 1) if sweep.wanted else slice(None)
            found[sweep] = [study.codes[nearest[test[0]][rows], None] for _, test in splits]
    if rest := [sweep for sweep in sweeps if sweep not in found]:
        jobs = choose_jobs(n_jobs, [(sweep.largest, sweep.X) for sweep in rest], splits)
        found.update(zip(rest, study.run([sweep.answers for sweep in rest], jobs), strict=True))
    return [found[sweep] for sweep in sweeps]


def accuracy_by_dimension(
    transformer: Any,
    faces: Faces,
    cv: Any,
    dimensions: Iterable[int] | None = None,
    metric: str = "euclidean",
    *,
    n_jobs: int | None = None,
    keep_copies: bool = False,
) -> pd.DataFrame:
    """Nearest-neighbour accuracy at each dimension of a projection.

    A transformer whose own class says ``nested = True`` is fitted once a split. Any other, such
    as `SPCA` or a subclass that says nothing, is refitted for each dimension. The best point of
    this curve is chosen on the test images and is therefore optimistic; `nested_accuracy` gives
    an honest figure.

    Parameters
    ----------
    transformer : estimator, or pipeline that ends in one
        Its ``n_components`` is swept. One that has ``n_rows`` and ``n_cols`` instead sweeps the
        side that is not ``None``, or d x d.
    faces : Faces
    cv : splitter, or list of (train, test) positions
    dimensions : iterable of int, optional
        By default, every dimension up to the size that the transformer keeps as given.
    metric : {"euclidean", "cosine", "columns"}
    n_jobs, keep_copies
        As in `evaluate`.

    Returns
    -------
    DataFrame
        One row for each split and dimension: ``split``, ``dimension``, and `evaluate`'s
        ``accuracy``, ``probes`` and ``left_out``.

    Examples
    --------
    >>> import facelib as fl
    >>> curve = fl.accuracy_by_dimension(fl.Eigenfaces(), fl.load_orl(), fl.FirstK(5), [40, 78])
    >>> curve.accuracy.tolist()
    [0.885, 0.905]
    """
    study = Study(faces, cv, keep_copies)
    [sweep] = make_sweeps([(transformer, metric)], study, dimensions)
    [found] = run_sweeps([sweep], study, n_jobs)
    rows = [[({"dimension": sweep.dimension(i)}, row) for i, row in enumerate(f)] for f in found]
    return study.tabulate([rows], coded=True)
