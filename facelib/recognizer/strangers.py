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
from ..data.faces import Faces
from ..evaluation.shortcuts import describe_once
from ..methods.nearest import NearestNeighbor
from .background import like, not_enrolled, orl_background
from .calibration import (
    Background,
    deal,
    fit_beside,
    held_out_distances,
    matcher,
    nearest_images,
    threshold_for,
    threshold_for_few,
)
from .model import make_recognizer

FEWEST_PEOPLE = 3  # calibration leaves one out, and a model needs two
FEW_PEOPLE = 15  # fewer than this get a background, and a threshold in the gap
USUAL_RATE, FEWEST_IMAGES = 0.05, 12  # from so many images on, few people may ask for this rate
OWN_FOLDS = 5


def _describe_once(model: Any, images: np.ndarray) -> tuple[Any, np.ndarray]:
    ours = isinstance(model, Pipeline) and type(model[0]).__module__.startswith("facelib.")
    return describe_once(model, images) if ours else (model, images)


def _on_images(model: Any, fitted: Any, images: np.ndarray) -> Any:
    """``model``, with what ``fitted`` learnt from the descriptions of its images.

    Our describing steps extend the step that learns, and so can take over its fitted attributes.
    """
    vars(model[0]).update(vars(fitted[0]))
    model[0]._remember(images)
    return Pipeline([model.steps[0], fitted.steps[1]])


class OpenSetRecognizer(ClassifierMixin, BaseEstimator):
    """Name enrolled people, and answer ``unknown`` for everyone else.

    A probe is accepted if its nearest gallery image is closer than a threshold. To set it, groups
    of training people take turns as strangers to a model fitted on the others. The rate is met
    on average over strangers who are photographed like the training people; it is no guarantee.

    Fewer than 15 people are fitted beside a background of other people, who are never answers.
    So few are a poor sample of strangers. The threshold is therefore lowered into the gap, if
    there is one, between their distances as strangers and as themselves.

    Parameters
    ----------
    recognizer : estimator, optional
        `NearestNeighbor`, or a pipeline that ends in it. By default `make_recognizer()`.
    false_accept_rate : float between 0 and 1
        The share of strangers' images that may be given a name. Calibrating a rate takes a
        little more than ``1 / false_accept_rate`` training images. Below 15 people, twelve will do
        for 0.05.
    n_folds : int
        The number of groups, each of which costs a fit. Never more than the number of people.
    unknown : str or int, optional
        The answer for a stranger. By default ``"unknown"``, or -1 if the labels are numbers.
    background : "orl", Faces or None
        Cropped faces of other people, at any size. Whoever looks most like each enrolled person
        is left out of it, so its own people can be enrolled. ``"orl"`` is used below 15 people
        only, and your own always. Flat rows get no background.

    Attributes
    ----------
    recognizer_ : estimator
        Its gallery holds the training images, in their order.
    classes_ : array of shape (c,)
    unknown_ : str or int
    stranger_distances_ : array of shape (n,)
        Each training image's distance to the gallery while its person played the stranger.
    threshold_ : float

    Examples
    --------
    >>> import facelib as fl
    >>> faces = fl.load_orl()
    >>> family = faces[:30:2]
    >>> model = fl.OpenSetRecognizer().fit(family.images, family.labels)
    >>> model.predict(faces.images[[1, 11, 21, 31]]).tolist()
    [1, 2, 3, -1]
    """

    background: Faces | str | None = "orl"  # for models that were pickled without one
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
        background: Faces | str | None = "orl",
    ) -> None:
        self.recognizer = recognizer
        self.false_accept_rate = false_accept_rate
        self.n_folds = n_folds
        self.unknown = unknown
        self.background = background

    def _unfitted(self) -> Any:
        model = make_recognizer() if self.recognizer is None else clone(self.recognizer)
        if not isinstance(matcher(model), NearestNeighbor):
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

    def _rate_in_a_fold(self, n_images: int, n_folds: int, few: bool) -> float:
        # The full gallery offers a stranger more people to resemble than any fold's does.
        enrolled, rate = 1 - 1 / n_folds, self.false_accept_rate
        lowest = math.ceil(1e4 * (1 + 1e-9) / (n_images + 1) / enrolled) / 1e4
        if few and n_images >= FEWEST_IMAGES:
            lowest = min(lowest, USUAL_RATE)
        if not (isinstance(rate, Real) and lowest <= float(rate) < 1):
            raise ValueError(
                f"With {n_images} training images, false_accept_rate must be at least "
                f"{lowest:g} and below 1; got {rate!r}. A lower rate needs more images."
            )
        return float(rate) * enrolled

    def _describe(
        self, model: Any, images: np.ndarray, codes: np.ndarray, few: bool
    ) -> tuple[Any, np.ndarray, Background | None]:
        """The part of the model that learns, its input, and the background if one is needed."""
        faces = self.background
        if not (faces is None or isinstance(faces, Faces) or str(faces) == "orl"):
            raise ValueError('background must be "orl", a Faces of other people, or None.')
        wanted = isinstance(faces, Faces) or (few and faces is not None)
        if not wanted or images.ndim != 3 or not isinstance(model, Pipeline):
            return *_describe_once(model, images), None
        faces = faces if isinstance(faces, Faces) else orl_background()
        learner, both = _describe_once(model, np.concatenate([images, like(images, faces)]))
        X, others = np.split(both, [len(images)])
        labels = np.unique(faces.labels, return_inverse=True)[1]
        kept = not_enrolled(learner, X, codes, others, labels)
        return learner, X, (others[kept], labels[kept]) if kept.any() else None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Enrol the people in images ``X`` with labels ``y``, and calibrate the threshold."""
        images, model = check_images(X), self._unfitted()
        classes, codes = check_labels(y, len(images), type(self).__name__)
        unknown = self._unknown_label(classes)
        if len(classes) < FEWEST_PEOPLE:
            raise ValueError(
                f"Rejecting strangers needs at least {FEWEST_PEOPLE} people to calibrate on; "
                f"got {len(classes)}. Enrol some more."
            )
        few = len(classes) < FEW_PEOPLE
        n_folds = min(check_count(self.n_folds, "n_folds", least=2), len(classes))
        rate = self._rate_in_a_fold(len(images), n_folds, few)

        learner, inputs, background = self._describe(model, images, codes, few)
        people, turns = deal(images, codes)
        strangers = held_out_distances(learner, inputs, codes, people % n_folds, background)
        if few:
            folds = np.where(np.bincount(codes)[codes] > 1, (people + turns) % OWN_FOLDS, -1)
            own = held_out_distances(learner, inputs, codes, folds, background)
            threshold = threshold_for_few(strangers, own, rate, len(classes))
        else:
            threshold = threshold_for(strangers, rate)

        fitted = fit_beside(learner, inputs, classes[codes], background)
        if learner is not model:
            fitted = _on_images(model, fitted, images)
        self.recognizer_, self.classes_, self.unknown_ = fitted, classes, unknown
        self.stranger_distances_, self.threshold_ = strangers, threshold
        return self

    def kneighbors(self, X: ArrayLike, n_neighbors: int = 1) -> tuple[np.ndarray, np.ndarray]:
        """Distances to the nearest training images, and their positions; both (n, n_neighbors)."""
        check_is_fitted(self, "recognizer_")
        return nearest_images(self.recognizer_, X, n_neighbors)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The person in the nearest training image, or ``unknown_`` if that is too far away."""
        distances, positions = self.kneighbors(X)
        names = matcher(self.recognizer_).labels_[positions[:, 0]]
        if names.dtype == np.uint64:  # beside a signed answer, these would be rounded to floats
            names = names.astype(np.int64 if self.classes_.max() < 2**63 else object)
        return np.where(distances[:, 0] < self.threshold_, names, np.array([self.unknown_]))
