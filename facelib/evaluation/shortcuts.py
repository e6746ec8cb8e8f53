"""Work that every fit of a study would repeat, done once. None of it changes a prediction."""

from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from ..core.arrays import flatten
from ..methods.span import span_by_cholesky, span_by_qr
from .splits import Split

#: The QR decomposition takes about this many times as long as the Cholesky route.
QR_COST = 7


def is_rotation_invariant(model: Any) -> bool:
    """Whether every step of a model declares that it is."""
    if isinstance(model, Pipeline):
        return all(is_rotation_invariant(step) for _, step in model.steps)
    return bool(getattr(model, "rotation_invariant", False))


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

    A pipeline's first step may have a stage that learns nothing. If so, its ``described(images)``
    returns the rest of the step, and each image as that stage leaves it.
    """
    if not (isinstance(model, Pipeline) and hasattr(model[0], "described")):
        return model, images
    step, descriptions = model[0].described(images)
    return Pipeline([(model.steps[0][0], step), *model.steps[1:]]), descriptions
