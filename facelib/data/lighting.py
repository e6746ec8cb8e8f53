"""Tan and Triggs's normalisation of lighting (chapter 15)."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter1d

from ..linalg import CACHE, blocks
from .preprocessing import check_stack

#: The exponent of the mean that measures contrast, and the limit on a pixel in units of that mean.
ALPHA, LIMIT = 0.1, 10


@lru_cache(maxsize=8)
def _blur_matrix(side: int, width: float) -> np.ndarray:
    """A Gaussian blur along one axis, with the edge pixel repeated beyond the border."""
    identity = np.eye(side)
    return gaussian_filter1d(identity, width, axis=0, mode="nearest") if width else identity


def _equalize_contrast(A: np.ndarray) -> np.ndarray:
    """Divide each image by a mean of its sizes that ignores the largest (eq-contrast)."""
    sizes = np.abs(A) ** ALPHA
    capped = np.minimum(sizes, LIMIT**ALPHA * sizes.mean(axis=(1, 2), keepdims=True))
    contrast = capped.mean(axis=(1, 2), keepdims=True) ** (1 / ALPHA)
    return LIMIT * np.tanh(A / (LIMIT * np.where(contrast > 0, contrast, 1)))


def normalize_lighting(
    images: ArrayLike, power: float = 0.2, blurs: tuple[float, float] = (1, 2)
) -> np.ndarray:
    """Remove shading and keep fine texture, as Tan and Triggs (2010) do.

    Each image is raised to a power, a wide blur of it is subtracted from a narrow one, and the
    contrast of the result is equalised. What remains is small detail, so comparing the results
    pixel by pixel needs aligned faces of about 64x64 pixels. The pixel unit does not matter.

    Parameters
    ----------
    images : array of shape (n, height, width)
        Amounts of light, so none may be negative.
    power : float above 0, at most 1
        A small power acts like a logarithm, which turns shading from a factor into a term.
    blurs : (float, float)
        The standard deviations of the narrow and the wide Gaussian blur, in pixels. The narrow
        one may be 0.

    Returns
    -------
    float64 array of shape (n, height, width)
        Between -10 and 10. A constant image becomes zero.

    Examples
    --------
    >>> import numpy as np
    >>> import facelib as fl
    >>> face = fl.resize(fl.load_orl().images[:1], (64, 64))
    >>> shaded = face * np.geomspace(1, 0.05, 64)
    >>> before, after = fl.normalize_lighting(face), fl.normalize_lighting(shaded)
    >>> bool(np.corrcoef(before.ravel(), after.ravel())[0, 1] > 0.95)
    True
    """
    stack = check_stack(images)
    if stack.min(initial=0) < 0:
        raise ValueError("images must not be negative: normalise the lighting before centring.")
    if not 0 < power <= 1:
        raise ValueError(f"power must be above 0 and at most 1; got {power!r}.")
    if np.shape(blurs) != (2,) or not 0 <= blurs[0] < blurs[1] < np.inf:
        raise ValueError(f"blurs must be (narrow, wide), with 0 <= narrow < wide; got {blurs!r}.")
    narrow, wide = ([_blur_matrix(side, width) for side in stack.shape[1:]] for width in blurs)

    def blur(A: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return left @ A @ right.T

    normalized = np.empty(stack.shape)
    for block in blocks(len(stack), stack.shape[1] * stack.shape[2], CACHE // 4):
        A = stack[block].astype(np.float64) ** power
        detail = (blur(A, *narrow) if blurs[0] else A) - blur(A, *wide)
        # A flat region leaves rounding error, which the tenth root would make large.
        detail[np.abs(detail) <= 1e-12 * A.max(axis=(1, 2), keepdims=True)] = 0
        normalized[block] = _equalize_contrast(detail)
    return normalized
