"""Summaries and paired tests of a study's results (chapter 12)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from .intervals import accuracy_interval, difference_interval, tally
from .outcomes import person_codes, predictions


def _points(share: float) -> str:
    """Signed percentage points, with a second decimal where the first would hide the sign."""
    points = 100 * share
    if abs(points) < 0.005:
        return "0.0"
    return f"{points:+.{1 if abs(points) >= 0.05 else 2}f}"


@dataclass(frozen=True)
class Comparison:
    """One model's accuracy minus another's, as `paired_comparison` gives it.

    Attributes
    ----------
    difference : float from -1 to 1
    low : float
        The lower end of its confidence interval.
    high : float
        The upper end.
    p_value : float
    """

    difference: float
    low: float
    high: float
    p_value: float

    @property
    def significant(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.low > 0 or self.high < 0

    def __str__(self) -> str:
        difference, low, high = map(_points, (self.difference, self.low, self.high))
        return f"{difference} points (interval {low} to {high})"


def _probes(results: pd.DataFrame, name: Any) -> pd.DataFrame:
    """One method's predictions, in order of split and image."""
    probes = predictions(results).sort_values(["split", "image"], ignore_index=True)
    if probes.duplicated(["split", "image"]).any():
        raise ValueError(
            f"The table must hold one result for each split of {name!r}. Filter it to one "
            "dimension, training size or database first."
        )
    return probes


def _is_curve(results: pd.DataFrame) -> bool:
    """Whether some split has several dimensions. `nested_accuracy` gives each just one."""
    if "dimension" not in results:
        return False
    trial = [name for name in ("method", "split") if name in results]
    points = results.groupby([*trial, "dimension"], observed=True)
    counts = (points["probes"].first() if "probes" in results else points.size()).groupby(trial)
    # Other probes mean another protocol, whose splits chose their own dimensions.
    return bool(counts.size().max() > 1 and counts.nunique().max() == 1)


def summarize(results: pd.DataFrame, confidence: float = 0.95) -> pd.DataFrame:
    """Each method's mean accuracy, with an interval by person and split.

    The interval speaks of other galleries of as many people like these. It stays between 0 and 1,
    and serves for one split, leave-one-out and unequal classes. With fewer than about ten people
    it covers less often than it says.

    Parameters
    ----------
    results : DataFrame
        From `evaluate`, `accuracy_by_dimension`, `nested_accuracy` or `predictions`.
    confidence : float

    Returns
    -------
    DataFrame
        One row for each ``method``, and for each ``dimension`` of a curve: the ``mean`` and
        ``std`` of the splits' accuracies, and the interval from ``low`` to ``high``. With one
        split ``std`` is NaN.

    Examples
    --------
    >>> import facelib as fl
    >>> results = fl.evaluate({"pixels": fl.NearestNeighbor()}, fl.load_orl(), fl.RandomK(5))
    >>> fl.summarize(results).round(2)
       method  mean   std  low  high
    0  pixels  0.94  0.02  0.9  0.96
    """
    keys = ["method"] * ("method" in results) + ["dimension"] * _is_curve(results)
    groups = results.groupby(keys, sort=False, dropna=False, observed=True) if keys else None
    rows = []
    for key, part in groups or [((), results)]:
        found = tally(_probes(part, key[0] if key else "a method"))
        spread = pd.Series(found.accuracies)
        rows.append((*key, spread.mean(), spread.std(), *accuracy_interval(found, confidence)))
    return pd.DataFrame(rows, columns=[*keys, "mean", "std", "low", "high"])


def paired_comparison(
    results: pd.DataFrame, first: Any, second: Any, confidence: float = 0.95
) -> Comparison:
    """Compare two methods probe by probe, with an interval by person and split.

    Parameters
    ----------
    results : DataFrame
        A table that `summarize` takes, in which both methods met the same probes. Name the rows of
        `nested_accuracy` with ``.assign(method=...)`` before joining them to others.
    first, second : str
        The difference is ``first`` minus ``second``. In a curve without a ``method`` column they
        are two dimensions.
    confidence : float

    Returns
    -------
    Comparison

    Examples
    --------
    >>> import facelib as fl
    >>> from sklearn.pipeline import make_pipeline
    >>> models = {
    ...     "pixels": fl.NearestNeighbor(),
    ...     "PCA": make_pipeline(fl.Eigenfaces(3), fl.NearestNeighbor()),
    ... }
    >>> results = fl.evaluate(models, fl.load_orl(), fl.RandomK(5))
    >>> fl.paired_comparison(results, "pixels", "PCA").significant
    True
    """
    if "method" not in results and not _is_curve(results):
        raise ValueError("Name each table's rows with .assign(method=...) before joining them.")
    names, pair = results["method" if "method" in results else "dimension"], []
    for name in first, second:
        rows = names.astype(str) == str(name)  # a CSV reader turns the name "40" into a number
        if not rows.any():
            raise ValueError(f"The table has no {name!r}, only {names.unique().tolist()}.")
        pair.append(_probes(results[rows], name))
    if not np.array_equal(*(np.c_[p["split"], p["image"], person_codes(p)[0]] for p in pair)):
        raise ValueError(f"{first!r} and {second!r} must be scored on the same splits and probes.")
    gap = tally(pair[0]).minus(tally(pair[1]))
    return Comparison(float(gap.accuracies.mean()), *difference_interval(gap, confidence))


def mcnemar(first_correct: ArrayLike, second_correct: ArrayLike) -> float:
    """The p-value of McNemar's exact test, for two models scored on the same test images.

    Parameters
    ----------
    first_correct, second_correct : boolean arrays of shape (n,)
        Whether each model named each image correctly.

    Examples
    --------
    >>> import facelib as fl
    >>> fl.mcnemar([True] * 7 + [False], [False] * 7 + [True])
    0.0703125
    """
    first, second = np.asarray(first_correct), np.asarray(second_correct)
    if first.shape != second.shape or not np.isin([first, second], [0, 1]).all():
        raise ValueError("Give two boolean arrays of one length, such as predicted == labels.")
    wins, disagreements = int(np.sum(first > second)), int(np.sum(first != second))
    return float(stats.binomtest(wins, disagreements).pvalue) if disagreements else 1.0
