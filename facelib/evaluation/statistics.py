"""Intervals and paired tests for accuracies (chapter 12)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats


def _points(share: float) -> str:
    """Signed percentage points, with a second decimal where the first would hide the sign."""
    points = 100 * share
    if abs(points) < 0.005:
        return "0.0"
    return f"{points:+.{1 if abs(points) >= 0.05 else 2}f}".replace("-", "−")


@dataclass(frozen=True)
class Comparison:
    """One model's accuracy less another's, with a confidence interval; all from -1 to 1."""

    difference: float
    low: float
    high: float
    p_value: float

    @property
    def real(self) -> bool:
        """Whether the interval leaves out zero. One of no width proves nothing."""
        return self.low < self.high and (self.low > 0 or self.high < 0)

    def __str__(self) -> str:
        difference, low, high = map(_points, (self.difference, self.low, self.high))
        return f"{difference} points (interval {low} to {high})"


def corrected_standard_error(scores: np.ndarray, test_train_ratio: float) -> float:
    """The standard error of the mean of J scores whose splits share images.

    Independent scores would give ``s² / J``. The correction of Nadeau and Bengio adds
    ``s² n_test / n_train``, which no number of further splits removes.
    """
    return float(np.sqrt((1 / len(scores) + test_train_ratio) * scores.var(ddof=1)))


def _ratio(results: pd.DataFrame, given: float | None) -> float:
    ratio = results.attrs.get("test_train_ratio") if given is None else given
    if ratio is None:
        raise ValueError(
            "This table does not say how large its splits were. Pass test_train_ratio, the "
            "number of test images over the number of training images."
        )
    return ratio


def _scores(results: pd.DataFrame, method: str) -> pd.Series:
    scores = results.loc[results["method"] == method].set_index("split")["accuracy"]
    if scores.empty or not scores.index.is_unique:
        raise ValueError(f"The table must hold one accuracy for each split of {method!r}.")
    return scores


def _margin(error: float, n_splits: int, confidence: float) -> float:
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must lie between 0 and 1; got {confidence!r}.")
    return float(stats.t.ppf((1 + confidence) / 2, n_splits - 1) * error)


def summarize(
    results: pd.DataFrame, confidence: float = 0.95, test_train_ratio: float | None = None
) -> pd.DataFrame:
    """Each method's mean accuracy, with an interval that allows for overlapping splits.

    Parameters
    ----------
    results : DataFrame
        From `evaluate`.
    confidence : float
    test_train_ratio : float, optional
        Test images over training images; needed only for a table that `evaluate` did not make.

    Returns
    -------
    DataFrame
        One row a method: ``method``, ``mean``, ``std``, ``low``, ``high``. The interval is cut
        to 0 to 1. With one split the last three are NaN.
    """
    ratio, rows = _ratio(results, test_train_ratio), []
    for method in results["method"].unique():
        scores = _scores(results, method).to_numpy()
        mean, std, margin = scores.mean(), np.nan, np.nan
        if len(scores) > 1:
            std = scores.std(ddof=1)
            margin = _margin(corrected_standard_error(scores, ratio), len(scores), confidence)
        rows.append((method, mean, std, *np.clip([mean - margin, mean + margin], 0, 1)))
    return pd.DataFrame(rows, columns=["method", "mean", "std", "low", "high"])


def paired_comparison(
    results: pd.DataFrame,
    first: str,
    second: str,
    confidence: float = 0.95,
    test_train_ratio: float | None = None,
) -> Comparison:
    """Compare two methods split by split, with the corrected resampled t-test.

    Returns a `Comparison`. If every split gives the same difference, its spread is unknown:
    the interval has no width, the p-value is 1 and the difference does not count as real.

    Parameters
    ----------
    results : DataFrame
        From `evaluate`, with at least two splits.
    first, second : str
        The difference is ``first`` less ``second``.
    confidence, test_train_ratio
        As in `summarize`.
    """
    differences = (_scores(results, first) - _scores(results, second)).to_numpy()
    if len(differences) < 2 or np.isnan(differences).any():
        raise ValueError(
            "Both methods need results on the same two or more splits. For one split use mcnemar."
        )
    mean, J = float(differences.mean()), len(differences)
    error = corrected_standard_error(differences, _ratio(results, test_train_ratio))
    if error < 1e-12:  # every split gave the same difference, so its spread is unknown
        return Comparison(mean, mean, mean, 1.0)
    margin = _margin(error, J, confidence)
    p_value = 2 * stats.t.sf(abs(mean) / error, J - 1)
    return Comparison(mean, mean - margin, mean + margin, float(p_value))


def mcnemar(first_correct: ArrayLike, second_correct: ArrayLike) -> float:
    """The p-value of McNemar's exact test, for two models scored on the same test images.

    Parameters
    ----------
    first_correct, second_correct : boolean arrays of shape (n,)
        Whether each model named each image correctly.
    """
    first, second = np.asarray(first_correct), np.asarray(second_correct)
    if first.shape != second.shape or not np.isin([first, second], [0, 1]).all():
        raise ValueError("Give two boolean arrays of one length, such as predicted == labels.")
    wins, disagreements = int(np.sum(first > second)), int(np.sum(first != second))
    return float(stats.binomtest(wins, disagreements).pvalue) if disagreements else 1.0
