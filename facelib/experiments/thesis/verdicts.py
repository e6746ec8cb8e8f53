"""The thesis's checkable statements, as rows of the ledger."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.fft import dctn
from scipy.linalg import eigh, null_space

import facelib as fl

from ...linalg import flatten
from ..claims import TIE, Claim, Verdict, identity, judge, judge_lead
from ..common import resized
from ..conditions import first_k_faces
from .protocols import generating_matrices, kl_then_fisher, scatter_factors, within_rank

#: How many axes or components the checks of the algebra look at.
AXES = 10

_claim = partial(Claim, "Thesis", chapter=7)


def claims(orl: fl.Faces) -> list[Claim]:
    """Every checkable statement of the thesis."""
    train, _ = first_k_faces(orl, 5)
    return [
        *recognition_claims(orl),
        *singularity_claims(train),
        *kl_claims(train),
        *image_projection_claims(train),
        _claim(
            "Quoted from Turk and Pentland: 90% on 7,562 images of nearly 3,000 people.",
            "None.",
            "We do not have that database.",
            Verdict.NOT_TESTABLE,
            chapter=4,
            key="turk",
            database="",
        ),
    ]


def recognition_claims(orl: fl.Faces) -> Iterator[Claim]:
    """The two statements about recognition. The thesis gives no sizes, so they are ours."""
    c, results = len(orl.people), kl_then_fisher(orl)
    half, textbook = (fl.paired_comparison(results, m, "Raw pixels") for m in ("half", "textbook"))
    yield _claim(
        "K-L followed by the statistically uncorrelated discriminant gives effective features.",
        "Ten random splits with five training images. The thesis gives no size, so we take "
        f"{2 * c} components, half of the usual N - c. It must beat raw pixels.",
        f"Its lead is {half}. With the usual {4 * c} it is {textbook}.",
        judge_lead(half.difference),
        chapter=6,
        key="effective",
        rerun="thesis.kl_then_fisher(faces)",
    )
    results = generating_matrices(orl, dimensions=[c - 1])
    neighbor, mean = (
        fl.paired_comparison(results, f"between, {rule}, {c - 1}", f"total, {rule}, {c - 1}")
        for rule in ("nearest neighbour", "nearest mean")
    )
    yield _claim(
        "The between-class scatter can replace the total scatter as the generating matrix.",
        f"Ten random splits with five training images, {c - 1} components. It must lead or tie "
        "with both of the thesis's classifiers.",
        f"Its lead is {neighbor} by nearest neighbour, and {mean} by nearest mean.",
        judge(min(neighbor.difference, mean.difference) >= -TIE),
        key="between",
        section="sec-between-class-kl",
    )


def singularity_claims(train: fl.Faces) -> Iterator[Claim]:
    """The small-sample problem, and lowering the resolution as its cure."""
    rank, pixels = within_rank(train), train.images[0].size
    yield _claim(
        "Discriminant analysis on flattened images meets the small-sample problem.",
        "The within-class scatter of the first five images must be singular.",
        f"Its rank is {rank} in {pixels:,} dimensions.",
        judge(rank < pixels),
        chapter=6,
        key="small-sample",
        section="sec-small-sample",
    )
    rank = within_rank(resized(train, (7, 6)))
    yield _claim(
        "Lowering the resolution removes the singularity.",
        "At 7x6, the within-class scatter of the first five images must have full rank.",
        f"Its rank is {rank} in 42 dimensions.",
        judge(rank == 42),
        key="resolution",
        section="sec-lower-resolution",
    )


def kl_claims(train: fl.Faces) -> Iterator[Claim]:
    """What the leading eigenvectors of the total and of the between-class scatter achieve."""
    A, H_b = train.images - train.images.mean(axis=0), flatten(scatter_factors(train)[0])
    X, total = flatten(A), fl.KLTransform().fit(train.images)
    V = total.components_.T
    between = fl.KLTransform(AXES, "between").fit(train.images, train.labels).components_.T

    def kept(rows: np.ndarray, axes: np.ndarray) -> float:
        return float(np.sum((rows @ axes) ** 2) / np.vdot(rows, rows))

    cosines = np.sort(np.sum(dctn(A, axes=(1, 2), norm="ortho") ** 2, axis=0), axis=None)
    kl_loss, cosine_loss = 1 - kept(X, V[:, :AXES]), cosines[:-AXES].sum() / cosines.sum()
    yield _claim(
        "The K-L transform is the orthogonal transform with the least mean squared error.",
        f"Its first {AXES} components must lose less of the training images' variance than the "
        f"best {AXES} terms of the discrete cosine transform.",
        f"K-L loses {kl_loss:.1%} and the cosine transform {cosine_loss:.1%}.",
        judge(kl_loss < cosine_loss),
        chapter=2,
        key="least-error",
        section="sec-kl-on-faces",
    )
    result, verdict = identity(X.T @ (X @ V) / len(X), V * total.eigenvalues_)
    yield _claim(
        "The Gram matrix has rank N - 1 at most, and gives the total scatter's eigenvectors.",
        "Count those vectors, and compare the two sides of their eigenvalue equation.",
        f"There are {V.shape[1]} for {len(X)} images. {result}",
        judge(V.shape[1] < len(X) and verdict == Verdict.REPRODUCED),
        chapter=3,
        key="gram",
        section="sec-three-routes",
    )
    squares = np.linalg.eigvalsh(H_b @ H_b.T)
    yield _claim(
        "Theorem 1: the leading eigenvectors of the between-class scatter keep most of it.",
        f"The share that {AXES} of them keep must equal the bound that its eigenvalues set.",
        *identity(kept(H_b, between), squares[-AXES:].sum() / squares.sum()),
        key="theorem-1",
        rerun="thesis.claims(faces)",
    )
    (spread, most), (of_means, rival) = ([kept(H, W[:, 0]) for W in (between, V)] for H in (X, H_b))
    yield _claim(
        "The first of those axes gives the projected images the greatest total spread.",
        "PCA's first axis must keep no more. The change: read the spread of the class means.",
        f"It keeps {spread:.2%} of the total scatter to PCA's {most:.2%}, and {of_means:.2%} of "
        f"the between-class scatter to PCA's {rival:.2%}.",
        judge(spread >= most - 1e-9, of_means >= rival - 1e-9),
        key="total-spread",
        rerun="thesis.claims(faces)",
    )


def image_projection_claims(train: fl.Faces) -> Iterator[Claim]:
    """The criterion of the image-projection discriminant, and what its axes achieve."""
    claim = partial(_claim, rerun="thesis.claims(faces)")
    D_b, D_w = (np.tensordot(H, H, ([0, 1], [0, 1])) for H in scatter_factors(train))
    model = fl.TwoDLDA(None, AXES, shrinkage=0, orthogonal=True)
    features, V = model.fit_transform(train.images, train.labels), np.asarray(model.right_)
    between, within = (np.sum(V * (D @ V), axis=0) for D in (D_b, D_w))
    traces = [np.sum(H**2, axis=(0, 1)) for H in scatter_factors(fl.Faces(features, train.labels))]
    yield claim(
        "The traces of the features' scatters are quadratic forms in the two image scatters.",
        f"Both sides are computed for {AXES} axes.",
        *identity(traces, [between, within]),
        key="traces",
    )
    complements = [np.eye(len(V)), *(null_space(V[:, :j].T) for j in range(1, AXES))]
    best = [eigh(C.T @ D_b @ C, C.T @ D_w @ C, eigvals_only=True)[-1] for C in complements]
    of_most = between[0] / np.linalg.eigvalsh(D_b)[-1]
    of_least = within[0] / np.linalg.eigvalsh(D_w)[0]
    yield claim(
        "The best image-projection axis has the least within-class and the greatest "
        "between-class scatter.",
        "No unit axis may do better on either count. The change: read the greatest ratio.",
        f"It has {of_least:.0f} times the least within-class scatter and {of_most:.0%} of the "
        "greatest between-class scatter.",
        judge(np.allclose([of_least, of_most], 1), np.allclose(between[0] / within[0], best[0])),
        key="best-axis",
    )
    yield claim(
        "Further axes can each maximise the ratio while orthogonal to the earlier ones.",
        f"Each of {AXES} axes must match a fresh solution in the orthogonal complement.",
        *identity(between / within, best),
        key="orthogonal-axes",
    )
