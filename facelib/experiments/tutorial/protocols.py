"""The tutorial's recogniser, its spectrum and its reconstructions."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from scipy.fft import dctn
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import facelib as fl

from ...linalg import flatten
from ..common import Models

#: The numbers of components in the tutorial's reconstructions.
RECONSTRUCTION_SIZES = (15, 50, 100, 150, 199)


def face_rec() -> Pipeline:
    """FaceRec.m, unfitted: 90% of the energy, then a vote of the three nearest images."""
    return make_pipeline(fl.Eigenfaces(0.9), fl.NearestNeighbor(n_neighbors=3))


def variants(n_components: int = 40) -> dict[str, Pipeline]:
    """Unfitted eigenface recognisers: plain, with either standardisation, and with the first
    three eigenfaces left out."""
    steps = {
        "PCA": [fl.Eigenfaces(n_components)],
        "PCA (pixels standardised)": [
            FunctionTransformer(flatten),
            StandardScaler(),
            fl.Eigenfaces(n_components),
        ],
        "PCA (images standardised)": [
            FunctionTransformer(fl.standardize),
            fl.Eigenfaces(n_components),
        ],
        "PCA (first three dropped)": [fl.Eigenfaces(n_components, drop_first=3)],
    }
    return {name: make_pipeline(*first, fl.NearestNeighbor()) for name, first in steps.items()}


def accuracies(faces: fl.Faces, cv: Any = None, models: Models = None) -> pd.DataFrame:
    """The table of `facelib.evaluate`, by default for `face_rec` on the first-five split."""
    cv = fl.FirstK(5) if cv is None else cv
    return fl.evaluate(models or {"FaceRec.m": face_rec()}, faces, cv)


def spectrum(train: fl.Faces) -> pd.DataFrame:
    """A row an eigenface: ``component``, ``eigenvalue``, cumulative ``energy``, ``frequency``."""
    model = fl.Eigenfaces().fit(train.images)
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
    train: fl.Faces, groups: dict[str, fl.Faces], sizes: Iterable[int] = RECONSTRUCTION_SIZES
) -> pd.DataFrame:
    """The root-mean-square pixel error of each group's reconstructions from ``train``'s eigenfaces.

    Returns one row for each group and size: ``group``, ``components``, ``rms``.
    """
    sizes = list(sizes)
    model, rows = fl.Eigenfaces(max(sizes)).fit(train.images), []
    for name, faces in groups.items():
        total = np.mean((flatten(faces.images) - model.mean_) ** 2)
        kept = np.mean(model.transform(faces.images) ** 2, axis=0).cumsum() / model.n_features_in_
        rows += [(name, k, np.sqrt(max(total - kept[k - 1], 0))) for k in sizes]
    return pd.DataFrame(rows, columns=["group", "components", "rms"])
