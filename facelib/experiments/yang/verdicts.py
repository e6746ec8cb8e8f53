"""The claims of Yang et al. (2004), as rows of the ledger."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

import facelib as fl

from ..claims import Claim, Results, Verdict, described, identity, judge, judge_lead, judge_time
from ..conditions import first_k_faces
from . import protocols

_claim = partial(Claim, "Yang 2004", chapter=5)
_more_accurate = partial(_claim, "2DPCA is more accurate than PCA.", key="accuracy")


def claims(orl: fl.Faces) -> list[Claim]:
    """The paper's claims, each with its verdict on full-size ORL."""
    train, test = first_k_faces(orl, 5)
    best = protocols.by_training_size(orl, models=protocols.sweeps())
    size = best[best["k"] == 5].set_index("method")["dimension"]
    models = {"PCA": fl.Eigenfaces(size["PCA"]), "2DPCA": fl.TwoDPCA(n_cols=size["2DPCA"])}
    return [
        *accuracy_claims(orl, best),
        *time_claims(protocols.stage_times(models, train, test)),
        *algebra_claims(train, test),
        *quoted_claims(orl, train, test),
        _more_accurate(
            "Train under one sitting, expression or lighting, and test under the others.",
            "The AR database may not be passed on, so we have no copy.",
            Verdict.NOT_TESTABLE,
            database="AR",
            rerun="conditions.across_conditions(models, faces, train)",
        ),
    ]


def _contest(results: pd.DataFrame) -> tuple[str, float]:
    """The two accuracies and their difference in words, and the lead of 2DPCA."""
    mean = fl.summarize(results).set_index("method")["mean"]
    lead = fl.paired_comparison(results, "2DPCA", "PCA")
    return f"{mean['2DPCA']:.2%} against {mean['PCA']:.2%}: {described(lead)}.", lead.difference


def accuracy_claims(orl: fl.Faces, best: pd.DataFrame) -> Iterator[Claim]:
    """2DPCA against PCA, given the table of `protocols.by_training_size`."""
    result, lead = _contest(best[best["k"] == 5])
    yield _more_accurate(
        "Its first-five split, each method at its best dimension on the test images.",
        result,
        judge_lead(lead, probes=len(orl) // 2),
        section="sec-yang-experiment",
    )
    accuracy = best.pivot(index="k", columns="method", values="accuracy")
    leads = accuracy["2DPCA"] - accuracy["PCA"]
    yield _claim(
        "2DPCA stays ahead as the number of training images varies.",
        "The first 1 to 5 images, best dimensions. Our copy has lost the paper's own sizes.",
        f"Its leads are {', '.join(f'{100 * lead:.1f}' for lead in leads)} points.",
        judge_lead(leads),
        key="training-size",
        section="sec-yang-experiment",
    )
    result, lead = _contest(protocols.leave_one_out(orl))
    yield _claim(
        "2DPCA is ahead in every experiment.",
        "Our copy shows only the first, so we try leave-one-out too, at the best dimensions.",
        result,
        judge_lead(lead),
        key="leave-one-out",
        section="sec-yang-leave-one-out",
    )
    reordered = protocols.in_text_order(orl)
    in_text_order = protocols.by_training_size(reordered, {5: fl.FirstK(5)}, protocols.sweeps())
    yield _claim(
        "Our extension: the accuracies depend on which images count as the first five.",
        "The same experiment with the files sorted as text: 1, 10, 2, 3, 4.",
        _contest(in_text_order)[0],
        Verdict.CONTEXT,
        key="text-order",
        section="sec-yang-order",
    )


def time_claims(times: pd.DataFrame) -> Iterator[Claim]:
    """The verdicts on speed, from `protocols.stage_times`."""
    gain = times.loc["PCA"] / times.loc["2DPCA"]
    yield _claim(
        "2DPCA finds its eigenvectors in less time than PCA.",
        "The CPU time to fit the first five at the best dimensions, PCA by the Gram matrix.",
        f"PCA takes {gain['fit']:.1f} times as long.",
        judge_time(gain["fit"]),
        key="fit-time",
        section="sec-yang-cost",
    )
    yield _claim(
        "2DPCA extracts features more efficiently than PCA.",
        "The CPU time to fit the first five and project all 400 images.",
        f"PCA takes {gain['extract']:.1f} times as long. Matching the probes then takes 2DPCA "
        f"{1 / gain['match']:.1f} times as long as PCA.",
        judge_time(gain["extract"]),
        key="extraction-time",
        section="sec-yang-cost",
    )


def algebra_claims(train: fl.Faces, test: fl.Faces) -> Iterator[Claim]:
    """What the paper says of the image covariance."""
    model = fl.TwoDPCA(n_cols=train.images.shape[2]).fit(train.images)
    scatter = np.var(model.transform(train.images), axis=0).sum(axis=0)
    claim = partial(_claim, section="sec-2dpca-numpy")
    yield claim(
        "The total scatter of the features on an axis v is v'Gv, for the image covariance G.",
        "On each eigenvector, the scatter of the training images must equal the eigenvalue.",
        *identity(scatter, np.asarray(model.right_eigenvalues_)),
        key="scatter",
    )
    yield claim(
        "With all n axes the reconstruction is lossless.",
        "The test images must equal their reconstructions from the training images' axes.",
        *identity(model.reconstruct(test.images), test.images),
        key="lossless",
    )
    agreement = protocols.axis_agreement(train)
    yield _claim(
        "The image covariance is easier to estimate accurately than PCA's covariance.",
        "Seven axes are learnt from each half of the people. The mean squared cosine between "
        "the two subspaces must be higher for 2DPCA.",
        f"It is {agreement['2DPCA']:.2f} for 2DPCA and {agreement['PCA']:.2f} for PCA.",
        judge(agreement["2DPCA"] > agreement["PCA"]),
        key="estimation",
        section="sec-2dpca-rows",
    )


def quoted_claims(orl: fl.Faces, train: fl.Faces, test: fl.Faces) -> Iterator[Claim]:
    """What its introduction quotes from other people's experiments."""
    claim = partial(_claim, verdict=Verdict.CONTEXT)
    compare = partial(fl.paired_comparison, protocols.against_rivals(orl))
    setting = f"Five random splits with five training images, {protocols.COMPONENTS} components"
    yield claim(
        "Quoted from earlier work: kernel eigenfaces beat eigenfaces.",
        f"{setting}, a Gaussian kernel of default width.",
        f"Their lead is {described(compare('Kernel PCA', 'PCA'))}.",
        key="kernel",
        section="sec-yang-rivals",
    )
    yield claim(
        "Quoted from earlier work: ICA beats PCA under the cosine distance, but not the Euclidean.",
        f"{setting}.",
        f"Its lead is {compare('ICA (cosine)', 'PCA (cosine)')} under the cosine distance, and "
        f"{compare('ICA', 'PCA')} under the Euclidean.",
        key="ica",
        section="sec-yang-rivals",
    )
    ratios = protocols.rival_times(train, test)
    yield claim(
        "Quoted from earlier work: ICA, kernel PCA and PCA take times of 8.7 : 3.2 : 1.",
        f"The CPU time to fit {protocols.COMPONENTS} components and project all the images.",
        f"ICA takes {ratios['ICA']:.1f} times as long as PCA, and kernel PCA "
        f"{ratios['Kernel PCA']:.1f} times as long. Such ratios describe programs, not methods.",
        key="rival-times",
        rerun="yang.rival_times(train, test)",
    )


def database_claims(results: Results) -> list[Claim]:
    """The paper's claim on Yale."""
    folds = dict(list(results("yang/yale/leave-one-out").groupby("duplicates")))
    result, lead = _contest(folds["kept"])
    return [
        _more_accurate(
            "Leave-one-out on all 165 images, best dimensions. Our copy has lost its protocol.",
            f"{result} Without the nine copies, {_contest(folds['removed'])[0]}",
            judge_lead(lead, probes=folds["kept"]["image"].nunique()),
            database="Yale",
            section="sec-yang-leave-one-out",
        ),
    ]
