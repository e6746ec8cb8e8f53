"""Cai's published errors, and ours beside them."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ..claims import Claim, Results, judge
from .protocols import N_SPLITS

#: Errors in percent of the nearest class mean, for 2 to 8 training images, from Cai's web pages.
CENTROID_ERRORS = {
    "ORL": [32.6, 25.9, 22.1, 19.3, 17.8, 16.4, 15.2],
    "Yale": [57.2, 48.9, 43.4, 39.8, 37.8, 34.7, 31.7],
}
#: Errors in percent for 2 to 5 training images: Cai, He, Han and Zhang (2006), Tables I and II.
TABLE_ERRORS = {
    "ORL": {
        "Raw pixels": [33.8, 24.6, 18.0, 14.1],
        "Eigenfaces": [33.7, 24.6, 18.0, 14.1],
        "Fisherfaces": [28.9, 15.8, 10.5, 7.75],
        "LPP": [23.9, 13.4, 9.58, 6.85],
        "OLPP": [20.4, 11.4, 5.92, 3.65],
    },
    "Yale": {
        "Raw pixels": [56.5, 51.1, 47.8, 45.6],
        "Eigenfaces": [56.5, 51.1, 47.8, 45.2],
        "Fisherfaces": [54.3, 35.5, 27.3, 22.5],
        "LPP": [43.5, 31.5, 25.4, 21.7],
        "OLPP": [44.3, 29.9, 22.7, 17.9],
    },
}
#: By chance alone, a gap of more standard errors arises in 1 of 10 sets of 40 entries.
NOISE = 3


def beside_published(table: pd.DataFrame, database: str) -> pd.DataFrame:
    """Add to `tables` the ``published`` error, and the ``gap`` to it in standard errors.

    Both are means of 20 splits, whose spread we take to be the same.
    """
    errors = TABLE_ERRORS[database]
    published = np.array([errors[row.method][row.k - 2] for row in table.itertuples()])
    gap = (table["error"] - published) / (table["std"] * np.sqrt(2 / N_SPLITS))
    return table.assign(published=published, gap=gap)


def _listed(errors: Any) -> str:
    return ", ".join(f"{error:.1f}" for error in errors)


def database_claims(results: Results) -> list[Claim]:
    """Cai's two sets of figures, on each crop."""
    rows = []
    for name, centroids in CENTROID_ERRORS.items():
        claim = partial(Claim, "Cai 2006", database=f"Cai's {name} crop")
        ours = results(f"cai/{name.lower()}/centroids")["error"]
        table = beside_published(results(f"cai/{name.lower()}/tables"), name)
        gaps, points = table["gap"].abs(), (table["error"] - table["published"]).abs()
        rows += [
            claim(
                "The errors of the nearest class mean with 2 to 8 training images, on Cai's pages.",
                "His 50 splits, images at unit length, copies kept. Every digit must agree.",
                f"Published: {_listed(centroids)}%. Ours: {_listed(ours)}%.",
                judge(_listed(ours) == _listed(centroids)),
                chapter=1,
                key="centroids",
                rerun="cai.centroid_errors(faces, cai.published_splits(folder))",
            ),
            claim(
                "The 2006 tables of raw pixels, eigenfaces, Fisherfaces, LPP and OLPP.",
                "Their splits are not published, so we take 20 of those that are. Every "
                f"entry must be within {NOISE} standard errors; chance alone puts one in twenty "
                "beyond 2.",
                f"Of {len(gaps)} entries, {sum(gaps <= NOISE)} are within {NOISE} standard errors "
                f"and {sum(gaps <= 2)} within 2. The largest gap is {points.max():.1f} points.",
                judge(gaps.max() <= NOISE),
                chapter=8,
                key="tables",
                rerun="cai.tables(faces, cai.published_splits(folder, range(2, 6), 20))",
            ),
        ]
    return rows
