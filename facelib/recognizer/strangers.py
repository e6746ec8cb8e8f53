"""Telling strangers from enrolled people (chapter 14)."""

import math
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from ..core.checks import check_count, check_images, check_labels
from ..core.progress import progress
from ..evaluation.shortcuts import describe_once
from ..methods.nearest import NearestNeighbor
from .model import make_recognizer

#: Calibration leaves one person out, and discriminants of fewer than three span only a line.
FEWEST_PEOPLE = 4


def _matcher(model: Any) -> Any:
    return _matcher(model[-1]) if isinstance(model, Pipeline) else model


def _features(model: Any, X: ArrayLike) -> ArrayLike:
    if not isinstance(model, Pipeline):
        return X
    return _features(model[-1], model[:-1].transform(X) if len(model) > 1 else X)


def nearest_images(model: Any, X: ArrayLike, k: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """Distances to the k nearest gallery images of a fitted model, and their positions."""
    return _matcher(model).kneighbors(_features(model, X), k)


def stranger_distances(model: Any, X: np.ndarray, y: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """How near each image comes to the gallery of a model that never saw its person."""
    distances = np.empty(len(X))
    for fold in progress(np.unique(folds), "Calibrating"):
        out = folds == fold
        fitted = clone(model).fit(X[~out], y[~out])
        distances[out] = nearest_images(fitted, X[out])[0][:, 0]
    return distances


def threshold_for(distances: np.ndarray, rate: float) -> float:
    """The distance below which a new stranger falls with probability at most ``rate``."""
    rank = math.floor(rate * (len(distances) + 1))
    return float(np.sort(distances)[rank - 1]) if rank else 0.0


class OpenSetRecognizer(ClassifierMixin, BaseEstimator):
    """Name enrolled people, and answer ``unknown`` for everyone else.

    A probe is accepted if its nearest gallery image is closer than a threshold. To set it, groups
    of training people take turns as strangers to a model fitted on the others. The rate is met
    on average over strangers who are photographed like the training people; it is no guarantee.
    With fewer than about ten people the threshold errs on the strict side, and often turns
    enrolled people away.

    Parameters
    ----------
    recognizer : estimator, optional
        `NearestNeighbor`, or a pipeline that ends in it. By default `make_recognizer()`.
    false_accept_rate : float between 0 and 1
        The share of strangers' images that may be given a name. Calibrating a rate takes a
        little more than ``1 / false_accept_rate`` training images.
    n_folds : int
        The number of groups, each of which costs a fit. Never more than the number of people.
    unknown : str or int, optional
        The answer for a stranger. By default ``"unknown"``, or -1 if the labels are numbers.

    Attributes
    ----------
    recognizer_ : estimator
        Fitted on all the training images.
    classes_ : array of shape (c,)
    unknown_ : str or int
    stranger_distances_ : array of shape (n,)
        Each training image's distance to the gallery while its person played the stranger.
    threshold_ : float
    """

    recognizer_: Any
    classes_: np.ndarray
    unknown_: str | int
    threshold_: float

    def __init__(
        self,
        recognizer: Any = None,
        false_accept_rate: float = 0.05,
        n_folds: int = 10,
        unknown: str | int | None = None,
    ) -> None:
        self.recognizer = recognizer
        self.false_accept_rate = false_accept_rate
        self.n_folds = n_folds
        self.unknown = unknown

    def _unfitted(self) -> Any:
        model = make_recognizer() if self.recognizer is None else clone(self.recognizer)
        if not isinstance(_matcher(model), NearestNeighbor):
            raise ValueError("recognizer must be NearestNeighbor, or a pipeline that ends in it.")
        return model

    def _unknown_label(self, classes: np.ndarray) -> str | int:
        if isinstance(classes[0], bytes):
            raise ValueError("The labels are bytes. Decode them first, as with y.astype(str).")
        named = isinstance(classes[0], str)
        unknown = ("unknown" if named else -1) if self.unknown is None else self.unknown
        if isinstance(unknown, str) != named:
            raise ValueError(
                f"unknown must be {'a string' if named else 'a number'}, as the labels are; "
                f"got {unknown!r}."
            )
        if unknown in classes.tolist():
            raise ValueError(
                f"unknown must be nobody's label, but {unknown!r} is enrolled. Leave those "
                "images out if they show strangers, or choose another answer with unknown=."
            )
        return unknown

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Enrol the people in images ``X`` with labels ``y``, and calibrate the threshold."""
        images, model, rate = check_images(X), self._unfitted(), self.false_accept_rate
        classes, codes = check_labels(y, len(images), type(self).__name__)
        unknown = self._unknown_label(classes)
        if len(classes) < FEWEST_PEOPLE:
            raise ValueError(
                f"Rejecting strangers needs at least {FEWEST_PEOPLE} people to calibrate on; "
                f"got {len(classes)}. Enrol some more."
            )
        n_folds = min(check_count(self.n_folds, "n_folds", least=2), len(classes))
        # The full gallery offers a stranger more people to resemble than any fold's does.
        enrolled = 1 - 1 / n_folds
        lowest = math.ceil(1e4 / (enrolled * (len(images) + 1)) + 1e-6) / 1e4
        if not (isinstance(rate, Real) and lowest <= float(rate) < 1):
            raise ValueError(
                f"With {len(images)} training images, false_accept_rate must be at least "
                f"{lowest:g} and below 1; got {rate!r}. A lower rate needs more images."
            )

        # People are dealt into folds as they first appear, so renaming them changes nothing.
        appearance = np.unique(codes, return_index=True)[1].argsort().argsort()
        folds = appearance[codes] % n_folds
        self.stranger_distances_ = stranger_distances(*describe_once(model, images), codes, folds)
        self.threshold_ = threshold_for(self.stranger_distances_, float(rate) * enrolled)
        self.recognizer_ = model.fit(images, classes[codes])
        self.classes_, self.unknown_ = classes, unknown
        return self

    def kneighbors(self, X: ArrayLike, n_neighbors: int = 1) -> tuple[np.ndarray, np.ndarray]:
        """Distances to the nearest training images, and their positions; both (n, n_neighbors)."""
        check_is_fitted(self, "recognizer_")
        return nearest_images(self.recognizer_, X, n_neighbors)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The person in the nearest training image, or ``unknown_`` if that is too far away."""
        distances, positions = self.kneighbors(X)
        names = _matcher(self.recognizer_).labels_[positions[:, 0]]
        if names.dtype == np.uint64:  # beside a signed answer, these would be rounded to floats
            names = names.astype(np.int64 if self.classes_.max() < 2**63 else object)
        return np.where(distances[:, 0] < self.threshold_, names, np.array([self.unknown_]))
