"""The experiments and claims of the PCA tutorial (chapters 2 to 4)."""

from collections.abc import Iterable
from functools import partial

import numpy as np
import pandas as pd
from scipy import stats
from scipy.fft import dctn
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from ..core.arrays import flatten
from ..core.scatter import center
from ..data.faces import Faces
from ..data.preprocessing import resize, standardize
from ..methods.eigenfaces import Eigenfaces
from ..methods.nearest import NearestNeighbor
from ..methods.svd import covariance_route, gram_route, lift
from .claims import Claim, judge
from .conditions import first_k_faces

#: The numbers of components in the tutorial's reconstructions.
RECONSTRUCTION_SIZES = (15, 50, 100, 150, 199)

_claim = partial(Claim, "PCA tutorial")


def face_rec() -> Pipeline:
    """FaceRec.m, unfitted: 90% of the energy, then a vote of the three nearest images."""
    return make_pipeline(Eigenfaces(0.9), NearestNeighbor(n_neighbors=3))


def variants(n_components: int = 40) -> dict[str, Pipeline]:
    """Unfitted eigenface recognisers: plain, with either standardisation, and with the first
    three eigenfaces left out."""
    steps = {
        "PCA": [Eigenfaces(n_components)],
        "PCA (pixels standardised)": [
            FunctionTransformer(flatten),
            StandardScaler(),
            Eigenfaces(n_components),
        ],
        "PCA (images standardised)": [FunctionTransformer(standardize), Eigenfaces(n_components)],
        "PCA (first three dropped)": [Eigenfaces(n_components, drop_first=3)],
    }
    return {name: make_pipeline(*first, NearestNeighbor()) for name, first in steps.items()}


def spectrum(train: Faces) -> pd.DataFrame:
    """A row an eigenface: ``component``, ``eigenvalue``, cumulative ``energy``, ``frequency``."""
    model = Eigenfaces().fit(train.images)
    eigenvalues = model.eigenvalues_
    return pd.DataFrame(
        {
            "component": np.arange(1, len(eigenvalues) + 1),
            "eigenvalue": eigenvalues,
            "energy": eigenvalues.cumsum() / eigenvalues.sum(),
            "frequency": mean_frequency(model.components_.reshape(-1, *model.image_shape_)),
        }
    )


def mean_frequency(images: np.ndarray) -> np.ndarray:
    """Each image's spatial frequency in cycles a pixel, averaged over its cosine spectrum."""
    m, n = images.shape[1:]
    frequency = np.hypot(np.arange(m)[:, None] / (2 * m), np.arange(n) / (2 * n))
    power = flatten(dctn(images, axes=(1, 2), norm="ortho") ** 2)
    return power @ frequency.ravel() / power.sum(axis=1)


def decay_fits(eigenvalues: np.ndarray) -> pd.DataFrame:
    """Fit ``log λ_j`` by a line in j (exponential decay) and by a line in ``log j`` (a power law).

    Returns ``slope``, ``intercept`` and ``r_squared``, indexed by the law.
    """
    j = np.arange(1, len(eigenvalues) + 1)
    fits = [stats.linregress(x, np.log(eigenvalues)) for x in (j, np.log(j))]
    return pd.DataFrame(
        [(fit.slope, fit.intercept, fit.rvalue**2) for fit in fits],
        index=pd.Index(["exponential", "power law"], name="law"),
        columns=["slope", "intercept", "r_squared"],
    )


def reconstruction_errors(
    train: Faces, groups: dict[str, Faces], sizes: Iterable[int] = RECONSTRUCTION_SIZES
) -> pd.DataFrame:
    """The root-mean-square pixel error of each group's reconstructions from ``train``'s eigenfaces.

    Returns one row for each group and size: ``group``, ``components``, ``rms``.
    """
    sizes = list(sizes)
    model, rows = Eigenfaces(max(sizes)).fit(train.images), []
    for name, faces in groups.items():
        total = np.mean((flatten(faces.images) - model.mean_) ** 2)
        kept = np.mean(model.transform(faces.images) ** 2, axis=0).cumsum() / model.n_features_in_
        rows += [(name, k, np.sqrt(max(total - kept[k - 1], 0))) for k in sizes]
    return pd.DataFrame(rows, columns=["group", "components", "rms"])


def _spectrum_claims(train: Faces) -> list[Claim]:
    table = spectrum(train)
    needed = int(table["energy"].searchsorted(0.9)) + 1
    energy = table["energy"].iloc[70]
    fits = decay_fits(table["eigenvalue"].to_numpy())
    exponential, power = fits["r_squared"]
    trend = stats.spearmanr(table["component"], table["frequency"]).statistic
    return [
        _claim(
            "The first 71 eigenvalues hold 90.17% of the variance.",
            "ORL, the first five. The share must agree to the printed digits.",
            f"71 hold {energy:.4%}, and {needed} is the fewest that reach 90%.",
            judge(f"{energy:.2%}" == "90.17%"),
            4,
        ),
        _claim(
            "The eigenvalues fall exponentially.",
            "Lines fitted to their logarithms. An exponential must fit as well as a power law.",
            f"R² is {exponential:.3f} for an exponential and {power:.3f} for a power law with "
            f"exponent {-fits.loc['power law', 'slope']:.2f}.",
            judge(exponential >= power),
            4,
        ),
        _claim(
            "The leading eigenfaces hold the low frequencies, and the later ones the high.",
            "Rank correlation of each eigenface's position with its mean spatial frequency; "
            "it must exceed 0.8.",
            f"The rank correlation is {trend:.2f}.",
            judge(trend > 0.8),
            4,
        ),
    ]


def _probe_claims(train: Faces, test: Faces) -> list[Claim]:
    accuracy = face_rec().fit(train.images, train.labels).score(test.images, test.labels)
    seen, unseen = reconstruction_errors(train, {"seen": train, "unseen": test}, [199])["rms"]
    return [
        _claim(
            "FaceRec.m recognises 88% of the test images.",
            "ORL, the first five; 90% of the energy and a vote of three, as in complete copies "
            "of the listing. The accuracy must round to 88%.",
            f"{accuracy:.1%}.",
            judge(round(100 * accuracy) == 88),
            4,
        ),
        _claim(
            "Training images are reconstructed well, and other images badly.",
            "Root-mean-square error with all 199 components: under 1 grey level for training "
            "images, and over 10 for the others.",
            f"{seen:.1f} grey levels for training images and {unseen:.1f} for the others.",
            judge(seen < 1 and unseen > 10),
            4,
        ),
    ]


def _algebra_claims(train: Faces) -> list[Claim]:
    model = Eigenfaces()
    Y = model.fit(train.images).transform(train.images)
    covariance_gap = np.abs(Y.T @ Y / len(Y) - np.diag(model.eigenvalues_)).max()
    covariance_gap /= model.eigenvalues_[0]

    _, X = center(flatten(resize(train.images, (28, 23))))
    (large, U), (small, V) = covariance_route(X), gram_route(X)
    cosines = np.abs(np.sum(U * lift(X, small, V), axis=0))
    route_gap = max(np.abs(small / large - 1).max(), np.abs(cosines - 1).max())
    printed, mended = (np.abs(P - np.eye(len(P))).max() for P in (V @ V.T, V.T @ V))

    _, pixels = center(flatten(train.images))
    by_variance = (pixels / pixels.var(axis=0)).var(axis=0)
    by_deviation = standardize(train.images, reference=train.images).var(axis=0)
    return [
        _claim(
            "The coefficients are uncorrelated, and their variances are the eigenvalues.",
            "Their covariance on the first five must be that diagonal matrix, to 1e-9 of the "
            "largest eigenvalue.",
            f"The largest gap is {covariance_gap:.0e}.",
            judge(covariance_gap < 1e-9),
            2,
        ),
        _claim(
            "The small Gram matrix gives the eigenvalues and eigenvectors of the covariance.",
            "Both routes at 28x23, where the covariance can be formed; they must agree to 1e-9.",
            f"The largest relative gap is {route_gap:.0e}.",
            judge(route_gap < 1e-9),
            3,
        ),
        _claim(
            "The thin singular value decomposition has VV' = I.",
            "Checked to 1e-9 on the first five at 28x23. The change: read it as V'V = I.",
            f"VV' misses the identity by {printed:.0e}, and V'V by {mended:.0e}.",
            judge(printed < 1e-9, mended < 1e-9),
            3,
        ),
        _claim(
            "Subtracting the mean and dividing by the variance gives variance 1.",
            "Each pixel across the first five. The change: divide by the standard deviation, "
            "as its own formula does.",
            f"The mean variance becomes {by_variance.mean():.4f} as worded, and "
            f"{by_deviation.mean():.4f} with the change.",
            judge(np.allclose(by_variance, 1), np.allclose(by_deviation, 1)),
            4,
        ),
    ]


def claims(orl: Faces) -> list[Claim]:
    """The tutorial's checkable claims, each with its verdict on full-size ORL."""
    train, test = first_k_faces(orl, 5)
    rows = [*_algebra_claims(train), *_spectrum_claims(train), *_probe_claims(train, test)]
    return sorted(rows, key=lambda row: row.chapter)
