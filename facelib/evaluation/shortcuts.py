"""Work that every fit of a study would repeat, done once. None of it changes a prediction."""

from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from ..core.arrays import flatten
from ..core.base import ImageEstimator
from ..methods.span import span_by_cholesky, span_by_qr
from .splits import Split

#: The QR decomposition takes about this many times as long as the Cholesky route.
QR_COST = 7


def _speaks_for_itself(step: Any, name: str) -> bool:
    """A wrapper may forward our attribute, and a user's subclass inherit it, without meaning it."""
    kind = type(step)
    return hasattr(kind, name) and (kind.__module__.startswith("facelib.") or name in vars(kind))


def is_rotation_invariant(model: Any) -> bool:
    """Whether every step of a model declares that it is."""
    if type(model) is Pipeline:
        return all(is_rotation_invariant(step) for _, step in model.steps)
    return _speaks_for_itself(model, "rotation_invariant") and bool(model.rotation_invariant)


def quickest_input(images: np.ndarray, fits: list[Split], n_features: int) -> np.ndarray:
    """The images, or their span coordinates if finding those saves these fits more than it costs.

    Work is counted in products a pixel. A fit takes its Gram matrix, and then four times the
    effort for each of ``n_features`` that it lifts or projects.
    """
    X = flatten(images)
    n, p = X.shape
    work = sum(len(a) ** 2 + 4 * min(n_features, len(a)) * (len(a) + len(b)) for a, b in fits)
    saving_over_cost = work * (p - 2 * n) / (n * n * (p + n))
    if saving_over_cost <= 1:
        return images
    Z = span_by_cholesky(X)
    if Z is None:
        return span_by_qr(X) if saving_over_cost > QR_COST else images
    return Z


def describe_once(model: Any, images: np.ndarray) -> tuple[Any, np.ndarray]:
    """A model and its input that predict, in any split, as ``model`` does from ``images``.

    The projection before one of our classifiers may have a stage that learns nothing. If so, its
    ``described(images)`` returns the rest of it, and each image as that stage leaves it.
    """
    if type(model) is Pipeline and len(model) == 2:
        (name, step), last = model.steps
        if _speaks_for_itself(step, "described") and isinstance(last[1], ImageEstimator):
            rest, descriptions = step.described(images)
            return Pipeline([(name, rest), last]), descriptions
    return model, images
