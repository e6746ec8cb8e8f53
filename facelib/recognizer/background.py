"""Other people to fit beside a small gallery, as classes that are never answers (chapter 14).

The discriminants of c people span c - 1 dimensions. In so few, every stranger lands near somebody.
"""

from typing import Any

import numpy as np
from sklearn.base import clone

from ..data.faces import Faces
from ..data.orl import load_orl
from ..data.preprocessing import resize
from ..linalg import class_means


def orl_background() -> Faces:
    """Three close crops of each ORL person, two of them lit from a side, as ORL never is."""
    orl = load_orl()[np.arange(400) % 10 < 3]
    crops = orl.images[:, 30:106, 10:82].astype(np.float64)
    down, across = np.linspace(-1, 1, crops.shape[1])[:, None], np.linspace(-1, 1, crops.shape[2])
    shaded = np.flatnonzero(np.arange(len(crops)) % 3)
    angles = 2.4 * shaded[:, None, None]  # steps of the golden angle spread round the circle
    towards_light = np.cos(angles) * across + np.sin(angles) * down / 2
    crops[shaded] *= 0.03 + 1 / (1 + np.exp(-6 * towards_light))
    return Faces(crops, orl.labels)


def like(images: np.ndarray, background: Faces) -> np.ndarray:
    """The background's images at the size of ``images``, and on their scale of grey."""
    others = resize(background.images.astype(np.float64), images.shape[1:])
    darkest, brightest = float(images.min()), float(images.max())
    return np.interp(others, (others.min(), others.max()), (darkest, brightest))


def moved_towards(
    X: np.ndarray, codes: np.ndarray, others: np.ndarray, labels: np.ndarray
) -> np.ndarray:
    """The background as if photographed like the gallery ``X``. Both number their people from 0.

    Its centre moves to the mean of the enrolled people, among whom it counts as one more. Otherwise
    every probe would resemble the gallery just by sharing its camera. And the differences within
    each of its people shrink, until in all they count no more than the gallery's own.
    """
    own, means = class_means(X, codes), class_means(others, labels)
    offset = (own.mean(axis=0) - means.mean(axis=0)) * len(own) / (len(own) + 1)
    spread = min(1, np.sqrt(len(X) / len(others)))
    moved = spread * others + ((1 - spread) * means + offset)[labels]
    return moved.clip(X.min(), X.max(), out=moved)


def not_enrolled(
    model: Any, X: np.ndarray, codes: np.ndarray, others: np.ndarray, labels: np.ndarray
) -> np.ndarray:
    """Which background images to keep: all but those of each enrolled person's look-alike.

    The look-alike may be that very person, whom the model would learn to tell from themselves.
    """
    guesses = clone(model).fit(others, labels).predict(X)
    alike = [np.bincount(guesses[codes == person]).argmax() for person in np.unique(codes)]
    return ~np.isin(labels, alike)
