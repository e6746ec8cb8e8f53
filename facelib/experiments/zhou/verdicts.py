"""Zhou's claims, each with the criterion that decides it."""

from dataclasses import replace
from functools import partial

import pandas as pd

import facelib as fl

from ..claims import (
    Claim,
    Results,
    Verdict,
    described,
    if_same_images,
    judge,
    judge_lead,
    judge_time,
)
from ..common import with_neighbor
from . import protocols
from .protocols import FIRST_STAGE, LITERAL, PROPOSED, RIVALS, SCALED, SCALED_FIRST_STAGE, TEXTBOOK

_claim = partial(Claim, "Zhou 2015", chapter=9)

#: The paper says only that it resized ORL and Yale, so Cai's crops may or may not be its images.
DATABASES = {"yale": "Yale", "cai-orl": "Cai's ORL crop", "cai-yale": "Cai's Yale crop"}
TUNED_ON = DATABASES | {"umist": "UMIST"}
CHANGE = "The change is TwoDLPPLDA's default, which centres and shrinks."
SIZES = "32x32, 3 to 8 training images, ten splits."


def ranking_claims(sizes: pd.DataFrame) -> list[Claim]:
    """That the proposed method beats others, under the kinder of the two lengths of its axes."""
    means, rows = sizes.pivot_table("accuracy", "k", "method"), []

    def lead(method: str, rivals: list[str]) -> tuple[float, str]:
        rivals = [SCALED_FIRST_STAGE if (method, r) == (SCALED, FIRST_STAGE) else r for r in rivals]
        best = means[rivals].mean().idxmax()
        gaps = means[method] - means[best]
        return gaps.mean(), (
            f"{method} {means[method].mean():.1%} against {means[best].mean():.1%} for {best}, "
            f"ahead at {(gaps.round(5) > 0).sum()} of {len(gaps)} sizes."
        )

    for key, opponent, rivals in [
        ("beats-first-stage", FIRST_STAGE, [FIRST_STAGE]),
        ("beats-pca-lda", "PCA+LDA", [TEXTBOOK]),
        ("beats-rivals", "all of PCA+LDA, LPP, OLPP, KLPP and (2D)²LPP", RIVALS),
    ]:
        (_, other), (printed, found) = sorted([lead(LITERAL, rivals), lead(SCALED, rivals)])
        changed, found_changed = lead(PROPOSED, rivals)
        rows.append(
            _claim(
                f"{PROPOSED} recognises better than {opponent}.",
                f"{SIZES} Its mean over the sizes must be the higher, with one length of axis "
                f"or both: unit (literal) or the solver's scaling. The rivals are as the paper "
                f"describes them. {CHANGE}",
                f"{found} With the other length: {other} After the change: {found_changed}",
                judge_lead(printed, changed),
                key=key,
            )
        )
    return rows


def trend_claims(sizes: pd.DataFrame) -> list[Claim]:
    """The claims about growing training sets and about the spread between splits."""
    means = sizes.pivot_table("accuracy", "k", "method")
    spread = 100 * sizes.pivot_table("accuracy", "k", "method", aggfunc="std").mean()
    curves = [means[[method, *RIVALS]] for method in (LITERAL, PROPOSED)]
    falls = [max(0.0, -100 * curve.diff().min(axis=None)) for curve in curves]
    ends_higher = [(curve.iloc[-1] > curve.iloc[0]).all() for curve in curves]
    typical = spread[RIVALS].median()
    return [
        _claim(
            "Accuracy rises with the number of training images.",
            f"{SIZES} Every method must end higher, and never fall by more than a point. {CHANGE}",
            f"The largest fall is {falls[0]:.1f} points, and {falls[1]:.1f} after the change.",
            judge(*(up and fall <= 1 for up, fall in zip(ends_higher, falls, strict=True))),
            key="rises",
        ),
        _claim(
            f"The standard deviations of {PROPOSED} are small.",
            f"{SIZES} Their mean must not exceed the median rival's. {CHANGE}",
            f"{spread[LITERAL]:.2f} points, and {spread[PROPOSED]:.2f} after the change, against "
            f"{typical:.2f}.",
            judge(spread[LITERAL] <= typical, spread[PROPOSED] <= typical),
            key="small-deviations",
        ),
    ]


def dimension_claims(table: pd.DataFrame) -> list[Claim]:
    """The claims about accuracy against dimension."""
    curves = table.pivot_table("accuracy", "dimension", "method")
    peaks, curve = curves.max(), curves[LITERAL].dropna()
    olpp = peaks[protocols.PUBLISHED_OLPP]
    best, tail = peaks[RIVALS].idxmax(), curve[curve.index > 0.75 * len(curve)]
    return [
        _claim(
            f"{PROPOSED} has the highest accuracy at its best dimension.",
            "32x32, five training images, ten splits. Each dimension is chosen on the test "
            f"images, as in the paper. {CHANGE}",
            f"{peaks[LITERAL]:.1%}, and {peaks[PROPOSED]:.1%} after the change, against "
            f"{peaks[best]:.1%} for {best}. Cai's own OLPP scores {olpp:.1%}.",
            judge_lead(peaks[LITERAL] - peaks[best], peaks[PROPOSED] - peaks[best]),
            key="highest-peak",
        ),
        _claim(
            "Its accuracy is steady beyond a certain dimension.",
            "32x32, five training images, ten splits, keeping the axes of eigenvalue zero as the "
            "paper does. The last quarter of the curve must lie within two points.",
            f"From {tail.index[0]} to {len(curve)} axes it lies between {tail.min():.1%} and "
            f"{tail.max():.1%}.",
            judge(tail.max() - tail.min() <= 0.02),
            key="steady",
        ),
    ]


def cost_claims(measured: pd.DataFrame) -> list[Claim]:
    """The claims of the paper's abstract and section 3.4, judged on `costs`."""
    own, rows, claim = measured.loc[LITERAL], [], partial(_claim, section="sec-zhou-costs")
    for key, name, method in [("pca-lda", "PCA+LDA", TEXTBOOK), ("lpp", FIRST_STAGE, FIRST_STAGE)]:
        rival = measured.loc[method]
        gain = rival / own
        rows += [
            claim(
                f"{PROPOSED} needs less computation than {name}.",
                "32x32, the first-five split. The paper counts operations; we measure CPU time, "
                "and take the kinder of fitting and naming the probes.",
                f"{name} takes {gain['fit']:.1f} times as long to fit, and {gain['name']:.1f} "
                "times as long to name.",
                judge_time(max(gain["fit"], gain["name"])),
                key=f"time-{key}",
            ),
            claim(
                f"{PROPOSED} needs less memory than {name}.",
                "32x32, the first-five split. The fitted axes and the gallery's features count.",
                f"{own['stored']:,.0f} numbers against {rival['stored']:,.0f}.",
                judge(gain["stored"] > 1),
                key=f"memory-{key}",
            ),
        ]
    return rows


def tuned_claim(probes: pd.DataFrame, database: str) -> Claim:
    """Our own question, judged on `tuned_alike`."""
    pair = f"{PROPOSED} (tuned)", "Fisherfaces (tuned)"
    gaps = [
        f"With {k} images: {described(fl.paired_comparison(rows, *pair))}."
        for k, rows in probes.groupby("k")
    ]
    return _claim(
        f"Our extension: {PROPOSED} beats Fisherfaces when both are tuned alike.",
        "32x32, ten splits. Each chooses among nine settings inside the training images.",
        " ".join(gaps),
        Verdict.CONTEXT,
        key="tuned-alike",
        database=database,
        section="sec-zhou-tuned",
    )


def claims(orl: fl.Faces) -> list[Claim]:
    """The claims that ORL can test, on its images resized to 32x32."""
    faces = protocols.prepared(orl)
    one_side = fl.TwoDLPP(None, protocols.SIDE, shrinkage=0, center=False)
    sides = with_neighbor({"both": protocols.first_stage(), "right": one_side})
    by_side = protocols.training_sizes(faces, {5: fl.RandomK(5)}, sides)
    both, right = by_side.groupby("method")["accuracy"].mean()
    sizes = protocols.training_sizes(faces)
    by_size = ranking_claims(sizes) + trend_claims(sizes)
    by_dimension = dimension_claims(protocols.dimension_curves(faces))
    return [
        *(replace(row, section="sec-zhou-experiment") for row in by_size),
        *(replace(row, section="sec-zhou-dimension") for row in by_dimension),
        _claim(
            "Projecting both sides represents an image well with fewer coefficients than 2DLPP.",
            "32x32, five training images, ten splits. 10x10 must come within a point of 32x10.",
            f"{both:.1%} with 100 coefficients, against {right:.1%} with 320.",
            judge(both >= right - 0.01),
            key="fewer-coefficients",
            rerun="zhou.claims(orl)",
        ),
        *cost_claims(protocols.costs(faces)),
        _claim(
            "The accuracies and standard deviations in tables 1 and 2.",
            "None. The statements that the text draws from them are tested instead.",
            "The tables are missing from our copy of the paper.",
            Verdict.NOT_TESTABLE,
            key="tables",
            database="",
        ),
    ]


def database_claims(results: Results) -> list[Claim]:
    """The same claims on resized Yale and, for context, on Cai's crops."""
    rows = []
    for key, name in DATABASES.items():
        sizes, curves = results(f"zhou/{key}/sizes"), results(f"zhou/{key}/dimensions")
        for protocol, found in [
            ("training_sizes", ranking_claims(sizes) + trend_claims(sizes)),
            ("dimension_curves", dimension_claims(curves)),
        ]:
            for row in found:
                if key == "yale":
                    placed = replace(row, protocol=f"Without its nine copies. {row.protocol}")
                else:
                    result = f"{row.result} {if_same_images(row.verdict)}"
                    placed = replace(row, result=result, verdict=Verdict.CONTEXT)
                rerun = f"zhou.{protocol}(zhou.prepared(faces))"
                rows.append(replace(placed, database=name, rerun=rerun))
    return rows + [tuned_claim(results(f"zhou/{key}/tuned"), n) for key, n in TUNED_ON.items()]
