"""Choosing the dimension without looking at the test images (chapter 12)."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import PredefinedSplit

from ..data.faces import Faces
from .dimension import Sweep, make_sweeps
from .parallel import choose_jobs
from .splits import list_splits
from .study import Answers, Study, without_copies


def _folds(labels: np.ndarray) -> Any:
    """The default inner splits, which test each training image once."""
    _, first, codes, counts = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    if counts.min() < 2:
        raise ValueError("Choosing a dimension needs two or more training images per person.")
    if counts.max() > 2 or len(counts) == 1:
        return min(5, int(counts.min()))
    # Two folds would leave everybody one image, and no within-class variation to learn from.
    half = first.argsort().argsort()[codes] % 2
    return PredefinedSplit(2 * half + (np.arange(len(labels)) != first[codes]))


def _answer(sweep: Sweep, inner_cv: Any, train: np.ndarray, test: np.ndarray) -> Iterator[Answers]:
    """Answer at the smallest dimension that does best on splits of the training images."""
    study, gallery = sweep.study, sweep.study.faces[train]
    drawn = list_splits(gallery, inner_cv or _folds(gallery.labels))
    kept = [without_copies((train[a], train[b]), study.originals) for a, b in drawn]
    inner = [split for split in kept if len(split[1])]
    if not inner:
        raise ValueError("Choosing a dimension needs training images that are not all copies.")
    d = sweep.dimension(sweep.best_row([sweep.answers(*split) for split in inner], inner))
    yield {"dimension": d}, sweep.answers(train, test, only=d)[0]


def score_nested(sweep: Sweep, inner_cv: Any, n_jobs: int | None) -> pd.DataFrame:
    """`nested_accuracy`, for splits that are already drawn."""
    # A splitter with a random state of its own must be called in the same order every time.
    shared = not isinstance(getattr(inner_cv, "random_state", 0), int)
    if shared and getattr(inner_cv, "shuffle", True):
        n_jobs = 1
    jobs = choose_jobs(n_jobs, [(sweep.largest, sweep.X)], sweep.study.splits.values())
    return sweep.study.score([partial(_answer, sweep, inner_cv)], jobs, coded=True)


def nested_accuracy(
    transformer: Any,
    faces: Faces,
    cv: Any,
    dimensions: Iterable[int] | None = None,
    metric: str = "euclidean",
    inner_cv: Any = None,
    *,
    n_jobs: int | None = None,
    keep_copies: bool = False,
) -> pd.DataFrame:
    """Choose the dimension inside each split's training images, then score it on the test images.

    Parameters
    ----------
    transformer, faces, cv, metric, n_jobs
        As in `accuracy_by_dimension`.
    keep_copies : bool
        As in `evaluate`. Copies are left out of the inner splits too.
    dimensions : iterable of int, optional
        The candidates. Each must be possible on the smaller training sets of the inner splits; by
        default, all that are. Among those that tie there, the smallest is chosen.
    inner_cv : splitter, optional
        Splits each training set. By default five stratified folds, or as many as the person
        with the fewest training images allows. If everybody has just two, each of four folds holds
        one image of half the people.

    Returns
    -------
    DataFrame
        One row a split: ``split``, the chosen ``dimension``, and `evaluate`'s ``accuracy``,
        ``probes`` and ``left_out``.

    Examples
    --------
    >>> import facelib as fl
    >>> results = fl.nested_accuracy(fl.Eigenfaces(), fl.load_orl(), fl.FirstK(5), [2, 40])
    >>> results[["dimension", "accuracy"]]
       dimension  accuracy
    0         40     0.885
    """
    [sweep] = make_sweeps([(transformer, metric)], Study(faces, cv, keep_copies), dimensions)
    return score_nested(sweep, inner_cv, n_jobs)
