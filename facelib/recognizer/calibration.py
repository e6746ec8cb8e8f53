"""The distance beyond which a probe is a stranger, from held-out images (chapter 14)."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from ..core.progress import progress
from ..linalg import flatten
from .background import moved_towards

#: Images, or their descriptions, and labels that no enrolled person has.
Background = tuple[np.ndarray, np.ndarray]


def matcher(model: Any) -> Any:
    """The last step of a model, however its pipelines are nested."""
    return matcher(model[-1]) if isinstance(model, Pipeline) else model


def _features(model: Any, X: ArrayLike) -> Any:
    if not isinstance(model, Pipeline):
        return X
    return _features(model[-1], model[:-1].transform(X) if len(model) > 1 else X)


def nearest_images(model: Any, X: ArrayLike, k: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """Distances to the k nearest gallery images of a fitted model, and their positions."""
    return matcher(model).kneighbors(_features(model, X), k)


def fit_beside(model: Any, X: np.ndarray, y: np.ndarray, background: Background | None) -> Any:
    """A model that learns its features from the background too, with only ``X`` in its gallery."""
    if background is None:
        return clone(model).fit(X, y)
    codes, labels = (np.unique(people, return_inverse=True)[1] for people in (y, background[1]))
    others = moved_towards(X, codes, background[0], labels)
    fitted = clone(model).fit(np.concatenate([X, others]), np.concatenate([codes, -1 - labels]))
    matcher(fitted).fit(_features(fitted, X), y)
    return fitted


def deal(images: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each image, its person's turn among the people, and its turn among that person's images.

    The pixels decide, so neither the order of the images nor the people's names matter.
    """
    pixels = flatten(images)
    order = np.argsort(np.einsum("ij,j->i", pixels, np.sqrt(np.arange(1, pixels.shape[1] + 1))))
    people, turns = np.empty_like(codes), np.empty_like(codes)
    for turn, person in enumerate(dict.fromkeys(codes[order].tolist())):
        own = order[codes[order] == person]
        people[own], turns[own] = turn, np.arange(len(own))
    return people, turns


def held_out_distances(
    model: Any, X: np.ndarray, y: np.ndarray, folds: np.ndarray, background: Background | None
) -> np.ndarray:
    """How near each image comes to the gallery of a model that was fitted without its fold.

    Images in fold -1 are never held out, and have no distance in the result.
    """
    distances = np.empty(len(X))
    for fold in progress(np.unique(folds[folds >= 0]), "Calibrating"):
        out = folds == fold
        fitted = fit_beside(model, X[~out], y[~out], background)
        distances[out] = nearest_images(fitted, X[out])[0][:, 0]
    return distances[folds >= 0]


def threshold_for(distances: np.ndarray, rate: float) -> float:
    """The distance below which a new stranger falls with probability at most ``rate``."""
    rank = min(math.floor(rate * (len(distances) + 1)), len(distances))
    return float(np.sort(distances)[rank - 1]) if rank else 0.0


def threshold_for_few(strangers: np.ndarray, own: np.ndarray, rate: float, n_people: int) -> float:
    """A quantile of the strangers' distances, lowered into the gap above the enrolled's ``own``.

    Few people may all be unlike one another by luck, so the fewer they are, the further it moves.
    """
    threshold = np.quantile(strangers, rate)  # ranks are too coarse with so few images
    gap = max(0, threshold - np.quantile(own, 3 / 4)) if len(own) else 0
    return float(threshold - 3 / (2 * n_people) * gap)
