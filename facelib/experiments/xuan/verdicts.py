"""Xuan's claims, and the criteria that judge them.

We can only infer the paper's first database and may not have its second, so what we find about
accuracy is context, whichever way it falls.
"""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline

import facelib as fl

from ..claims import Claim, Results, Verdict, described, if_same_images, judge, judge_lead
from ..common import resized
from .protocols import DENSITIES, LITERAL, RIVALS, by_dimension, paper_models

_claim = partial(Claim, "Xuan 2014", chapter=11)

BEATS = "WSPCA beats PCA, LDA, kernel PCA and direct LDA at 15, 20, 25 and 30 dimensions."
ON_ORL = "32x32, five training images, ten splits, 20 components, density 0.1."
ON_CMU = (
    "Very probably the paper's 'UIC' database, at 30x32. Each expression without sunglasses trains "
    "in turn. The printed weights on 0-1 pixels, at the density (0.1, 0.3 or 0.6) and with the "
    "classifier that give the best lead over PCA on the test images."
)


def _in_both_units(k: int, freedom: int) -> dict[str, Any]:
    on_bytes = make_pipeline(fl.WSPCA(k, tradeoff="printed"), fl.NearestNeighbor())
    return paper_models(k, freedom) | {"0-255": on_bytes}


def claims(orl: fl.Faces) -> list[Claim]:
    """The claims about the algorithm itself, and those that cannot be tested."""
    faces = resized(orl, (32, 32))
    table = by_dimension(faces, models=_in_both_units, dimensions=[20])
    mean = table.groupby("method")["accuracy"].mean()
    best, B = mean[RIVALS].idxmax(), fl.WSPCA(20).fit(faces.images, faces.labels).loadings_
    over_pca, over_best = (fl.paired_comparison(table, LITERAL, rival) for rival in ("PCA", best))
    cosine = np.abs(np.triu(B @ B.T, 1)).max()
    no_ar = "The AR database may not be passed on. The chapter tries ten people from ORL instead."
    on_ar = partial(_claim, database="AR", section="sec-xuan-few")
    untestable = {
        "ar-ten": "With 10 people, direct LDA wins with two training images and WSPCA from three.",
        "ar-twenty": "With 20 people, WSPCA has the best recognition rate.",
        "ar-rises": "The accuracy of WSPCA rises steadily with the number of training images.",
    }
    return [
        _claim(
            "Equations 17 and 18 give usable weights.",
            f"{ON_ORL} The paper states no pixel unit and no root; we take 0-1 and the smallest. "
            "Usable is within two points of PCA.",
            f"{mean[LITERAL]:.1%}, against {mean['PCA']:.1%} for PCA. They depend on the unit: on "
            f"0-255 pixels they score {mean['0-255']:.1%}.",
            judge(mean[LITERAL] >= mean["PCA"] - 0.02),
            key="usable-weights",
            section="sec-xuan-experiment",
        ),
        _claim(
            "The sparse loadings are orthogonal.",
            "32x32, all 400 images, 20 components. No cosine between two may exceed 0.01.",
            f"The largest is {cosine:.1f}.",
            judge(cosine <= 0.01),
            key="orthogonal",
            rerun="xuan.claims(orl)",
        ),
        _claim(
            BEATS,
            f"Not the paper's database. {ON_ORL} The printed weights on 0-1 pixels.",
            f"Against PCA: {described(over_pca)}. Against the "
            f"best rival, {best}: {described(over_best)}.",
            Verdict.CONTEXT,
            key="beats-rivals",
            section="sec-xuan-experiment",
        ),
        *(
            on_ar(text, "None.", no_ar, Verdict.NOT_TESTABLE, key=key)
            for key, text in untestable.items()
        ),
        _claim(
            "WSPCA is fairly fast.",
            "None.",
            "The paper gives no time, and nothing to be faster than.",
            Verdict.NOT_TESTABLE,
            key="fast",
            database="",
        ),
    ]


def _points(gaps: pd.Series) -> str:
    return ", ".join(f"{100 * gap:+.1f}" for gap in gaps) + " points"


def database_claims(results: Results) -> list[Claim]:
    """The claims of the paper's first experiment, on the CMU images."""
    table = results("xuan/cmu/expressions")
    means = table.pivot_table("accuracy", ["rule", "dimension"], "method")
    _, rule, density = max(
        ((means[f"WSPCA ({density})"] - means["PCA"])[rule].mean(), rule, density)
        for rule in table["rule"].unique()
        for density in DENSITIES
    )
    scores, name = means.loc[rule], f"WSPCA ({density})"
    own, spread = scores[name], 100 * scores[[name, *RIVALS[:3]]].apply(np.ptp, axis=1)
    leads = " ".join(f"Over {rival}: {_points(own - scores[rival])}." for rival in RIVALS)
    over_pca, gain = own - scores["PCA"], scores["WSPCA (0.1)"] - scores["Sparse PCA (0.1)"]
    size, direct = table.attrs["direct_lda_size"], scores["Direct LDA"].iloc[0]
    found = {
        "beats-rivals": (
            BEATS,
            f"Density {density}, nearest {rule}. {leads}",
            judge_lead(own - scores[RIVALS].max(axis=1)),
        ),
        "small-dimensions": (
            "The lead of WSPCA is largest at small dimensions.",
            f"Over PCA, from 15 dimensions to 30: {_points(over_pca)}.",
            judge(over_pca.argmax() == 0),
        ),
        "weights-help": (
            "The weights add class information to the sparse components.",
            f"Over sparse PCA without weights, at density 0.1: {_points(gain)}.",
            judge_lead(gain),
        ),
        "draw-together": (
            "The methods draw together as the dimension grows.",
            f"WSPCA, PCA, LDA and kernel PCA span {spread.iloc[0]:.1f} points at 15 dimensions and "
            f"{spread.iloc[-1]:.1f} at 30.",
            judge(spread.iloc[-1] < spread.iloc[0]),
        ),
        "direct-lda": (
            "Direct LDA chooses 15 dimensions, and scores only 70%.",
            f"With Lu's settings it chooses {size}, and scores {direct:.1%}. "
            "Within five points of 70% would do.",
            judge(size == 15 and abs(direct - 0.7) <= 0.05),
        ),
    }
    claim = partial(_claim, verdict=Verdict.CONTEXT, database="CMU", section="sec-xuan-cmu")
    return [
        claim(text, ON_CMU, f"{result} {if_same_images(verdict)}", key=key)
        for key, (text, result, verdict) in found.items()
    ]
