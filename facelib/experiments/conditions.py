"""Train under one condition and test under the others, as studies of the AR database do."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

import facelib as fl

from ..evaluation.outcomes import is_correct


def first_k_faces(faces: fl.Faces, k: int) -> tuple[fl.Faces, fl.Faces]:
    """Each person's first k images, and the rest."""
    train, test = next(fl.FirstK(k).split(faces.images, faces.labels))
    return faces[train], faces[test]


def side_light(images: np.ndarray, strength: float | np.ndarray) -> np.ndarray:
    """Imitate a lamp at one side by a gain that changes linearly across each image.

    Parameters
    ----------
    images : array of shape (n, height, width)
    strength : float, or array of shape (n,), from -1 to 1
        The gain falls from ``1 + strength`` at the left edge to ``1 - strength`` at the right.

    Returns
    -------
    float64 array of shape (n, height, width), not clipped
    """
    return images * (1 + np.reshape(strength, (-1, 1, 1)) * np.linspace(1, -1, images.shape[2]))


def across_conditions(
    models: Mapping[str, Any], faces: fl.Faces, train: Mapping[str, Any]
) -> pd.DataFrame:
    """Fit each model under one condition, and score it under each of the others.

    Parameters
    ----------
    models : mapping of name to classifier or pipeline
    faces : Faces
        With the attributes that ``train`` names.
    train : mapping of attribute to value
        The gallery's condition. ``{"sitting": "first"}`` tests variation over time,
        ``{"expression": "neutral"}`` expression, and ``{"lighting": "even"}`` lighting. Name
        several attributes to keep their effects apart.

    Returns
    -------
    DataFrame
        One row for each model and other combination of those attributes: ``method``, the
        attributes, ``probes`` (their number) and ``accuracy`` (0 to 1).
    """
    if not train or not set(train) <= set(faces.attributes):
        raise ValueError(
            f"train must name some of the attributes {list(faces.attributes)}; got {list(train)}."
        )
    enrolled = np.all([faces.attributes[name] == value for name, value in train.items()], axis=0)
    if enrolled.all() or not enrolled.any():
        raise ValueError(
            f"Some images must match {dict(train)} and some must not; "
            f"{enrolled.sum()} of {len(faces)} do."
        )
    strangers = np.setdiff1d(faces.labels, faces.labels[enrolled])
    if len(strangers):
        raise ValueError(f"{str(strangers[0])!r} has no image that matches {dict(train)}.")
    split = np.flatnonzero(enrolled), np.flatnonzero(~enrolled)
    outcomes = fl.predictions(fl.evaluate(models, faces, [split]))
    outcomes = outcomes.assign(
        correct=is_correct(outcomes),
        **{name: faces.attributes[name][outcomes["image"]] for name in train},
    )
    groups = outcomes.groupby(["method", *train], sort=False, dropna=False)
    return groups["correct"].agg(probes="size", accuracy="mean").reset_index()
