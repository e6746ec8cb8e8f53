"""The tutorial's checkable statements, as rows of the ledger."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import stats

import facelib as fl

from ...linalg import flatten
from ..claims import Claim, identity, judge
from ..conditions import first_k_faces
from .protocols import accuracies, decay_fits, reconstruction_errors, spectrum

_claim = partial(Claim, "PCA tutorial", chapter=4)


def claims(orl: fl.Faces) -> list[Claim]:
    """The tutorial's checkable claims, each with its verdict on full-size ORL."""
    train, test = first_k_faces(orl, 5)
    accuracy = accuracies(orl)["accuracy"].item()
    seen, unseen = reconstruction_errors(train, {"seen": train, "unseen": test}, [199])["rms"]
    return [
        _claim(
            "FaceRec.m recognises 88% of the test images.",
            "The first-five split, 90% of the energy and a vote of three, as in complete copies "
            "of the listing. The accuracy must round to 88%.",
            f"It recognises {accuracy:.1%}.",
            judge(round(100 * accuracy) == 88),
            key="facerec",
            section="sec-facerec",
        ),
        _claim(
            "Training images are reconstructed well, and other images badly.",
            "With all 199 components, the root-mean-square error must be under 1 grey level for "
            "training images, and over 10 for the others.",
            f"It is {seen:.1f} for training images and {unseen:.1f} for the others.",
            judge(seen < 1 and unseen > 10),
            key="reconstruction",
            section="sec-reconstruction",
        ),
        *spectrum_claims(train),
        *algebra_claims(train),
    ]


def spectrum_claims(train: fl.Faces) -> Iterator[Claim]:
    """What the tutorial says of the eigenvalues and eigenfaces of its 200 training images."""
    table = spectrum(train).set_index("component")
    energy = table["energy"]
    yield _claim(
        "The first 71 eigenvalues hold 90.17% of the variance.",
        "The first-five split. The share must agree to the printed digits.",
        f"They hold {energy[71]:.4%}, and the first 70 hold {energy[70]:.4%}.",
        judge(f"{energy[71]:.2%}" == "90.17%"),
        key="energy",
        section="sec-spectrum",
    )
    exponential, power = decay_fits(table["eigenvalue"].to_numpy())["r_squared"]
    yield _claim(
        'The eigenvalues fall "exponentially", so the first few eigenfaces are enough.',
        "We read the word as steeply: the first 20 of 199 must hold over half of the variance.",
        f"They hold {energy[20]:.0%}. As a curve, a power law fits better than an exponential "
        f"(R² of {power:.2f} against {exponential:.2f}).",
        judge(energy[20] > 0.5),
        key="decay",
        section="sec-spectrum",
    )
    trend = stats.spearmanr(table.index, table["frequency"]).statistic
    yield _claim(
        "The leading eigenfaces hold the low frequencies, and the later ones the high.",
        "The rank correlation of an eigenface's position with its mean spatial frequency must "
        "exceed 0.8.",
        f"It is {trend:.2f}.",
        judge(trend > 0.8),
        key="frequencies",
        rerun="tutorial.spectrum(train)",
    )


def algebra_claims(train: fl.Faces) -> Iterator[Claim]:
    """Its identities, at 28x23, where the covariance is small enough to be formed."""
    X = flatten(fl.resize(train.images, (28, 23))).astype(np.float64)
    X -= X.mean(axis=0)
    model = fl.Eigenfaces().fit(X)
    Y, V, eigenvalues = model.transform(X), model.components_.T, model.eigenvalues_
    yield _claim(
        "The coefficients are uncorrelated, and their variances are the eigenvalues.",
        "Their covariance on the training images must be that diagonal matrix.",
        *identity(Y.T @ Y / len(Y), np.diag(eigenvalues)),
        chapter=2,
        key="uncorrelated",
        section="sec-kl-on-faces",
    )
    yield _claim(
        "The small Gram matrix gives the eigenvalues and eigenvectors of the covariance.",
        "At 28x23, what it gives must solve the eigenvalue equation of the covariance.",
        *identity(X.T @ X / len(X) @ V, V * eigenvalues),
        chapter=3,
        key="gram",
        section="sec-three-routes",
    )
    factors = V, Y / np.linalg.norm(Y, axis=0)
    printed = [np.abs(F @ F.T - np.eye(len(F))).max() for F in factors]
    mended = all(np.allclose(F.T @ F, np.eye(len(eigenvalues))) for F in factors)
    yield _claim(
        "The factors of the thin singular value decomposition have UU' = I and VV' = I.",
        "Both products at 28x23. The change: read them as U'U = I and V'V = I.",
        "As printed they miss the identity by {:.3f} and {:.3f}.".format(*printed),
        judge(np.allclose(printed, 0), mended),
        chapter=3,
        key="thin-svd",
        rerun="tutorial.claims(faces)",
    )
    worded, changed = ((X / scale).var(axis=0) for scale in (X.var(axis=0), X.std(axis=0)))
    yield _claim(
        "Subtracting the mean and dividing by the variance gives variance 1.",
        "Each pixel across the training images, at 28x23. The change: divide by the standard "
        "deviation, as its own formula does.",
        f"The mean variance is {worded.mean():.4f} as worded, and {changed.mean():.4f} changed.",
        judge(np.allclose(worded, 1), np.allclose(changed, 1)),
        key="standardising",
        rerun="tutorial.claims(faces)",
    )
