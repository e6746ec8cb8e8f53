"""Run models on the same splits and tabulate their accuracy."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import cache
from itertools import product, starmap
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


def _accuracies(trials: list[tuple], n_jobs: int | None, brief: bool) -> Iterator[float]:
    workers = effective_n_jobs(n_jobs)
    threads = isinstance(get_active_backend(prefer="threads")[0], ThreadingBackend)
    if threads and (workers == 1 or brief):
        yield from starmap(_accuracy, trials)
        return
    # Fits that run side by side must not each start a BLAS thread for every core.
    with _thread_pools().limit(limits=1) if workers > 1 else nullcontext():
        if threads:
            with ThreadPoolExecutor(workers) as pool:  # joblib's own threads poll every 10 ms
                yield from pool.map(lambda trial: _accuracy(*trial), trials)
        else:
            yield from Parallel(n_jobs, return_as="generator")(starmap(delayed(_accuracy), trials))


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
        back end; -1 is one for each core. The results do not depend on it.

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
    trials = []
    for name, model in models.items():
        inputs = quickest if name in invariant else faces.images
        if sum(len(train) for train, _ in splits) > len(faces):
            model, inputs = describe_once(model, inputs)
        trials += [(model, inputs, faces.labels, split) for split in splits]

    # After finding span coordinates, BLAS's threads spin on every core for a tenth of a second.
    # Fits that would be over by then are sooner done one after another.
    on_span = quickest is not faces.images and len(invariant) == len(models)
    brief = on_span and len(trials) * len(faces) ** 3 < 2**31
    scores = progress(_accuracies(trials, n_jobs, brief), "Evaluating", len(trials))
    names = product(models, range(len(splits)))
    rows = [(*trial, score) for trial, score in zip(names, scores, strict=True)]
    return tabulate(rows, ["method", "split", "accuracy"], splits)
