"""The main methods, at their defaults, on the same random splits."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline

from ..core.checks import check_count
from ..core.progress import progress
from ..data.duplicates import drop_duplicates
from ..data.faces import Faces
from ..evaluation.splits import RandomK
from ..evaluation.statistics import paired_comparison, summarize
from ..evaluation.trials import evaluate
from ..methods.eigenfaces import Eigenfaces
from ..methods.lda import Fisherfaces
from ..methods.lpp import LPP
from ..methods.nearest import NearestNeighbor
from ..methods.twodlda import TwoDLDA
from ..methods.twodlpp import TwoDLPP, TwoDLPPLDA
from ..methods.twodpca import TwoDPCA
from ..methods.wspca import WSPCA
from ..recognizer.model import make_recognizer

MAX_IMAGES = 10_000  # the graph methods hold a number for every pair of training images
ENOUGH = 3  # training images per person; nobody is left out to get more


@dataclass(frozen=True)
class Outcome:
    """The result of `compare`.

    Attributes
    ----------
    table : DataFrame
        The methods, best first. ``mean``, ``std``, ``low`` and ``high`` describe an accuracy.
        ``gap``, ``gap_low`` and ``gap_high`` are the paired difference from the best.
    faces : Faces
        The images that were used.
    k, n_splits : int
        Training images per person, and the number of splits.
    failures : dict of str to str
        The methods that cannot be fitted on these images, and why.
    left_out : dict of label to int
        The people with too few different images to be tested, and how many they have.
    """

    table: pd.DataFrame
    faces: Faces
    k: int
    n_splits: int
    failures: dict[str, str]
    left_out: dict[Any, int] = field(default_factory=dict)

    @property
    def near_chance(self) -> bool:
        """Whether most methods get less than a third of the way from guessing to no errors."""
        chance = 1 / len(self.faces.people)
        return bool(self.table["mean"].median() < chance + (1 - chance) / 3)


def main_methods() -> dict[str, Any]:
    """An unfitted model for each of the book's main methods."""
    nearest = NearestNeighbor()
    return {
        "Raw pixels": nearest,
        "PCA": make_pipeline(Eigenfaces(0.95), nearest),
        "2DPCA": make_pipeline(TwoDPCA(), NearestNeighbor(metric="columns")),
        "Fisherfaces": make_pipeline(Fisherfaces(), nearest),
        "2DLDA": make_pipeline(TwoDLDA(), nearest),
        "LPP": make_pipeline(LPP(), nearest),
        "(2D)²LPP": make_pipeline(TwoDLPP(), nearest),
        "(2D)²LPP+LDA": make_pipeline(TwoDLPPLDA(), nearest),
        "WSPCA": make_pipeline(WSPCA(), nearest),
        "Recogniser": make_recognizer(),
    }


def training_size(counts: list[int]) -> int:
    """Half of the fewest images that anyone has, rounded up, passing over those with very few.

    People are passed over if the rest can then train on as many images in all, counting at most
    ``ENOUGH`` for each. So whoever has five images or more always takes part.
    """
    halves = sorted(((count + 1) // 2 for count in counts if count > 1), reverse=True)
    choices = [(people * min(k, ENOUGH), k) for people, k in enumerate(halves, 1)]
    return max(choices[1:], default=(0, 1))[1]


def _ranking(results: pd.DataFrame) -> pd.DataFrame:
    table = summarize(results)
    table = table.sort_values("mean", ascending=False, kind="stable", ignore_index=True)
    gaps = [paired_comparison(results, method, table["method"][0]) for method in table["method"]]
    table[["gap", "gap_low", "gap_high"]] = np.array([(g.difference, g.low, g.high) for g in gaps])
    return table


def compare(
    faces: Faces, k: int | None = None, n_splits: int = 10, random_state: int = 0
) -> Outcome:
    """Run `main_methods` on repeated splits, without the duplicate images that would leak.

    Parameters
    ----------
    faces : Faces
    k : int, optional
        Training images per person; by default `training_size`. Whoever has no more is left out.
    n_splits : int
        At least two, for the intervals.
    random_state : int

    Examples
    --------
    >>> import facelib as fl
    >>> from facelib.compare.study import compare
    >>> outcome = compare(fl.load_orl(size=(16, 16))[:31], n_splits=2)
    >>> outcome.k, outcome.left_out
    (5, {4: 1})
    """
    if len(faces) > MAX_IMAGES:
        raise ValueError(f"A comparison takes at most {MAX_IMAGES:,} images; got {len(faces):,}.")
    if len(faces.people) < 2:
        raise ValueError(f"A comparison needs at least two people; found {len(faces.people)}.")
    distinct = drop_duplicates(faces)
    tally = Counter(distinct.labels.tolist())
    counts = {person: tally[person] for person in faces.people.tolist()}
    k = training_size(list(counts.values())) if k is None else check_count(k, "k")
    left_out = {person: count for person, count in counts.items() if count <= k}
    if len(counts) - len(left_out) < 2:
        person = max(left_out, key=left_out.__getitem__)
        raise ValueError(
            f"Too few images: at least two people need {k + 1} different ones ({k} to train on "
            f"and 1 to test), but {str(person)!r} has {left_out[person]}."
        )
    distinct = distinct[[label not in left_out for label in distinct.labels.tolist()]]
    cv = RandomK(k, check_count(n_splits, "n_splits", least=2), random_state)
    splits = list(cv.split(distinct.images, distinct.labels))

    tables, failures = [], {}
    for name, model in progress(main_methods().items(), "Comparing"):
        try:
            tables.append(evaluate({name: model}, distinct, splits))
        except ValueError as error:
            failures[name] = str(error)
    table = _ranking(pd.concat(tables))
    return Outcome(table, distinct, k, n_splits, failures, left_out)
