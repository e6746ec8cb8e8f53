"""Run models on the same splits and tabulate their accuracy."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from functools import cache
from itertools import product
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed, effective_n_jobs
from joblib.parallel import ThreadingBackend, get_active_backend
from sklearn.base import clone
from sklearn.model_selection import check_cv
from threadpoolctl import ThreadpoolController

from ..core.progress import progress
from ..data.faces import Faces
from .shortcuts import describe_once, is_rotation_invariant, quickest_input
from .splits import Split

#: Threads cannot speed up less work than this. joblib polls them, and BLAS's own threads go on
#: spinning for a tenth of a second after their last product.
BRIEF_SECONDS = 0.4
#: The most numbers in an input whose fits may be so quick.
SMALL_INPUT = 2**20

# Finding the BLAS libraries takes longer than a small fit.
_thread_pools = cache(ThreadpoolController)


def list_splits(faces: Faces, cv: Any) -> list[Split]:
    """Draw the splits once, so that every model meets the same ones."""
    if not isinstance(faces, Faces):
        raise TypeError(f"Expected Faces(images, labels); got {type(faces).__name__}.")
    splits = list(check_cv(cv, faces.labels, classifier=True).split(faces.images, faces.labels))
    if not splits:
        raise ValueError("cv gave no splits. A generator of splits can be used only once.")
    return splits


def tabulate(rows: list[tuple], columns: list[str], splits: list[Split]) -> pd.DataFrame:
    """A table of results that remembers how much its splits overlap, for the statistics."""
    results = pd.DataFrame(rows, columns=columns)
    n_train, n_test = (sum(map(len, part)) for part in zip(*splits, strict=True))
    results.attrs["test_train_ratio"] = n_test / n_train
    return results


def _accuracy(model: Any, X: np.ndarray, y: np.ndarray, split: Split) -> float:
    train, test = split
    return float(np.mean(clone(model).fit(X[train], y[train]).predict(X[test]) == y[test]))


def _accuracies(trials: list[tuple], n_jobs: int | None) -> Iterator[float]:
    """Score each trial. Small ones go one after another while the rest look like brief work."""
    done, start = 0, perf_counter()
    threads = isinstance(get_active_backend(prefer="threads")[0], ThreadingBackend)
    while threads and done < len(trials) and trials[done][1].size <= SMALL_INPUT:
        yield _accuracy(*trials[done])
        done += 1
        if (perf_counter() - start) / done * (len(trials) - done) > BRIEF_SECONDS:
            break
    if jobs := [delayed(_accuracy)(*trial) for trial in trials[done:]]:
        # Fits that run side by side must not each start a BLAS thread for every core.
        with _thread_pools().limit(limits=1) if effective_n_jobs(n_jobs) > 1 else nullcontext():
            yield from Parallel(n_jobs, prefer="threads", return_as="generator")(jobs)


def evaluate(
    models: Mapping[str, Any], faces: Faces, cv: Any, n_jobs: int | None = None
) -> pd.DataFrame:
    """Fit a fresh copy of each model on each split's training images, and score it on the rest.

    A model whose every step is rotation-invariant may be run on `span_coordinates`, and the
    recogniser describes each image only once. Both give the same predictions sooner (an exact
    tie may fall the other way), so do not use this function to time a model.

    Parameters
    ----------
    models : mapping of name to classifier or pipeline
    faces : Faces
    cv : splitter, or list of (train, test) positions
        `FirstK`, `RandomK`, or one of scikit-learn's, such as ``LeaveOneOut()``.
    n_jobs : int or None
        How many fits run at once, in threads unless ``joblib.parallel_config`` names another
        back end; -1 is one for each core. The results do not depend on it, and work of
        under half a second may stay in one thread.

    Returns
    -------
    DataFrame
        One row for each model and split: ``method``, ``split``, ``accuracy`` (0 to 1).
    """
    if not isinstance(models, Mapping):
        raise TypeError('models must map names to models, as in {"PCA": model}.')
    splits = list_splits(faces, cv)
    invariant = [name for name, model in models.items() if is_rotation_invariant(model)]
    quickest = quickest_input(faces.images, splits * len(invariant), len(faces.people))
    repeated = sum(len(train) for train, _ in splits) > len(faces)
    trials = []
    for name, model in models.items():
        inputs = quickest if name in invariant else faces.images
        if repeated:
            model, inputs = describe_once(model, inputs)
        trials += [(model, inputs, faces.labels, split) for split in splits]

    scores = progress(_accuracies(trials, n_jobs), "Evaluating", len(trials))
    names = product(models, range(len(splits)))
    rows = [(*trial, score) for trial, score in zip(names, scores, strict=True)]
    return tabulate(rows, ["method", "split", "accuracy"], splits)
