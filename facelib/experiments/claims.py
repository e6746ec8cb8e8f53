"""A checkable claim of a source, and the rules that give every source's claims their verdicts.

A verdict is about the author's own claim, on the author's kind of data, under the most charitable
reasonable reading. Any other measurement is only `Verdict.CONTEXT`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..evaluation.statistics import Comparison

#: The largest gap between two accuracies that is a tie: one probe in 400.
TIE = 1 / 400
#: The factor by which two CPU times must differ before one counts as shorter.
TIME_MARGIN = 1.5

#: Gives a study's table by name, whether recorded or computed afresh.
Results = Callable[[str], pd.DataFrame]


class Verdict(StrEnum):
    """What became of a claim."""

    REPRODUCED = "reproduced"
    WITH_CHANGE = "reproduced with a stated change"
    TIE = "a tie"
    NOT_REPRODUCED = "not reproduced"
    NOT_TESTABLE = "not testable"
    #: A result that the source only quotes, a claim tried on another or an inferred database, or
    #: an extension of ours.
    CONTEXT = "for context"


def judge(holds: bool, holds_with_change: bool = False) -> Verdict:
    """The verdict on a claim tested as printed and, perhaps, after a change that the row states."""
    if holds:
        return Verdict.REPRODUCED
    return Verdict.WITH_CHANGE if holds_with_change else Verdict.NOT_REPRODUCED


def judge_lead(leads: ArrayLike, with_change: ArrayLike = 0, probes: int = 400) -> Verdict:
    """The verdict on "it is more accurate", from its lead (-1 to 1) over each rival or setting.

    The smallest lead decides. One within `TIE`, or of one among fewer ``probes``, is a tie.
    """
    tie = max(TIE, 1 / probes) + 1e-9
    least = np.min(np.asarray(leads))
    if abs(least) <= tie:
        return Verdict.TIE
    return judge(least > 0, np.min(np.asarray(with_change)) > tie)


def judge_time(gain: float) -> Verdict:
    """The verdict on "it is quicker", from its rival's CPU time over its own."""
    return Verdict.TIE if 1 / TIME_MARGIN < gain < TIME_MARGIN else judge(gain > 1)


def if_same_images(verdict: Verdict) -> str:
    """Which way a claim fell on a database that may not be its source's."""
    return f"If these are the paper's images, the verdict is: {verdict}."


def identity(left: ArrayLike, right: ArrayLike) -> tuple[str, Verdict]:
    """The result and verdict on "these are equal": to nine digits of the largest entry."""
    gap = np.abs(np.subtract(left, right)).max() / np.abs(right).max()
    result = "They agree to nine digits." if gap < 1e-9 else f"They differ by {gap:.1e}."
    return result, judge(gap < 1e-9)


def described(comparison: Comparison) -> str:
    """A difference, its interval, and whether it is significant."""
    return f"{comparison}, {'significant' if comparison.significant else 'not significant'}"


@dataclass(frozen=True)
class Claim:
    """One row of the ledger: a statement, tested on one database. Every text is plain.

    Attributes
    ----------
    source : str
        Such as "Yang 2004".
    claim : str
        The published value or statement, in the same words on every database.
    protocol : str
        How it was tested, with any change from the source.
    result : str
        What was measured or, for a claim that is not testable, why it is not.
    verdict : Verdict
    chapter : int
        Where the book discusses it.
    key : str
        A short name of the statement, which stays when its wording changes.
    database : str
        What it was tested on; empty for a matter of arithmetic.
    section : str
        The label of the section of that chapter which shows the experiment, if one does.
    rerun : str
        Otherwise the call that runs it, such as ``yang.leave_one_out(faces)``.
    """

    source: str
    claim: str
    protocol: str
    result: str
    verdict: Verdict
    chapter: int
    key: str = ""
    database: str = "ORL"
    section: str = ""
    rerun: str = ""

    @property
    def anchor(self) -> str:
        """The row's address on the ledger's page, such as ``yang-2004-accuracy-orl``."""
        name = f"{self.source} {self.key} {self.database}".lower().replace("'", "")
        return "-".join(re.findall("[a-z0-9]+", name))
