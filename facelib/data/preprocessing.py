"""Resizing, standardising and equalising stacks of grey images."""

from functools import lru_cache
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

Size = tuple[int, int]


def check_size(size: object, name: str = "size") -> Size:
    """Return ``size`` as ``(height, width)``, or say why it is not one."""
    sides = tuple(size) if isinstance(size, tuple | list | np.ndarray) else ()
    whole = all(isinstance(side, Integral) and not isinstance(side, bool) for side in sides)
    if len(sides) != 2 or not whole or min(sides) < 1:
        raise ValueError(
            f"{name} must be (height, width), two positive integers such as (32, 32); got {size!r}."
        )
    return int(sides[0]), int(sides[1])


def _has_several_sizes(images: ArrayLike) -> bool:
    return isinstance(images, list | tuple) and len({np.shape(image) for image in images}) > 1


def as_stack(images: ArrayLike, name: str = "images") -> np.ndarray:
    """An array of shape (n, height, width), without the lone channel that other libraries add."""
    if _has_several_sizes(images):
        first, other, *_ = dict.fromkeys("x".join(map(str, np.shape(i))) for i in images)  # type: ignore[union-attr]
        raise ValueError(
            f"{name} have several sizes, such as {first} and {other}. "
            "Bring them to one with fl.resize(images, (64, 64))."
        )
    stack = np.asarray(images)
    stack = stack[..., 0] if stack.shape[3:] == (1,) else stack
    if stack.ndim != 3:
        raise ValueError(f"{name} must have shape (n, height, width); got {stack.shape}.")
    return stack


def check_stack(images: ArrayLike, name: str = "images") -> np.ndarray:
    """`as_stack`, for images that must have pixels, and real numbers in them."""
    stack = as_stack(images, name)
    if 0 in stack.shape[1:]:
        raise ValueError(f"{name} must have shape (n, height, width); got {stack.shape}.")
    if stack.dtype.kind not in "buif":
        raise ValueError(f"{name} must hold real numbers; got dtype {stack.dtype}.")
    if stack.dtype.kind == "f" and not np.isfinite(stack).all():
        raise ValueError(f"{name} contain NaN or infinity.")
    return stack


def resize_picture(picture: Image.Image, size: Size) -> np.ndarray:
    """One Pillow image as an array of shape ``size``. Every loader resamples through here."""
    return np.asarray(picture.resize(size[::-1], Image.Resampling.BILINEAR))


@lru_cache(maxsize=16)
def resampling_matrix(old: int, new: int) -> np.ndarray:
    """Pillow's weights along one axis, shape (new, old), read off by resizing the identity."""
    identity = Image.fromarray(np.eye(old, dtype=np.float32))
    weights = resize_picture(identity, (new, old)).astype(np.float64)
    weights /= weights.sum(axis=1, keepdims=True)
    weights.flags.writeable = False  # every caller shares it
    return weights


def resize(images: ArrayLike, size: Size) -> np.ndarray:
    """Resample every image to ``size``, bilinearly and with antialiasing.

    The aspect ratio is not kept: the whole of each image is stretched to fit.

    Parameters
    ----------
    images : array of shape (n, height, width), or a list of images of any sizes
    size : (int, int)
        The new height and width.

    Returns
    -------
    array of shape (n, *size)
        ``uint8`` for ``uint8`` input; otherwise ``float64``, neither rounded nor clipped.

    Examples
    --------
    >>> import facelib as fl
    >>> fl.resize(fl.load_orl().images, (32, 32)).shape
    (400, 32, 32)
    """
    if _has_several_sizes(images):
        return np.concatenate([resize([image], size) for image in images])  # type: ignore[union-attr, arg-type]
    stack, size = check_stack(images), check_size(size)
    if stack.dtype != np.uint8:
        # Pillow has no 64-bit mode, so its weights are applied as two matrix products.
        left, right = map(resampling_matrix, stack.shape[1:], size)
        return left @ stack.astype(np.float64, copy=False) @ right.T
    resized = np.empty((len(stack), *size), dtype=np.uint8)
    for target, image in zip(resized, stack, strict=True):
        target[:] = resize_picture(Image.fromarray(image), size)
    return resized


def standardize(images: ArrayLike, reference: ArrayLike | None = None) -> np.ndarray:
    """Subtract a mean and divide by a standard deviation.

    By default each image uses its own, which removes overall brightness and contrast. With
    ``reference``, each pixel uses its mean and standard deviation across the reference images.
    Pass the training images as the reference for training and test images alike, so that
    nothing is learnt from the test images.

    Parameters
    ----------
    images : array of shape (n, height, width)
    reference : array of shape (n_reference, height, width), optional

    Returns
    -------
    float64 array of shape (n, height, width)
        A constant image, or a pixel that is constant in the reference, becomes zero.

    Examples
    --------
    >>> import facelib as fl
    >>> fl.standardize([[[10, 30], [30, 10]]])
    array([[[-1.,  1.],
            [ 1., -1.]]])
    """
    stack = check_stack(images)
    source = stack if reference is None else check_stack(reference, "reference")
    if reference is not None and (source.shape[1:] != stack.shape[1:] or len(source) < 2):
        raise ValueError(
            f"reference must hold two or more images of shape {stack.shape[1:]}; "
            f"got shape {source.shape}."
        )
    axis = (1, 2) if reference is None else 0
    mean = source.mean(axis=axis, keepdims=True, dtype=np.float64)
    deviation = source.std(axis=axis, keepdims=True, dtype=np.float64)
    # Rounding leaves a constant with a tiny deviation, so constants are found exactly.
    varies = source.max(axis=axis, keepdims=True) > source.min(axis=axis, keepdims=True)
    return (stack - mean) / np.where(varies & (deviation > 0), deviation, np.inf)


def equalize_histogram(images: ArrayLike) -> np.ndarray:
    """Spread each image's grey levels evenly over the whole range.

    A pixel becomes the share of the image's pixels that are no brighter than it, not counting
    those at the darkest level. Only the order of the levels matters, so any increasing change
    of brightness, such as gain, offset or gamma, gives the same result.

    Parameters
    ----------
    images : array of shape (n, height, width)

    Returns
    -------
    array of shape (n, height, width)
        ``uint8`` from 0 to 255 for ``uint8`` input; otherwise ``float64`` from 0 to 1.
        A constant image becomes zero.

    Examples
    --------
    >>> import facelib as fl
    >>> fl.equalize_histogram([[[1, 2, 3, 4, 100]]])
    array([[[0.  , 0.25, 0.5 , 0.75, 1.  ]]])
    """
    stack = check_stack(images)
    is_bytes = stack.dtype == np.uint8
    equalized = np.empty(stack.shape, dtype=np.uint8 if is_bytes else np.float64)
    for target, image in zip(equalized, stack, strict=True):
        if is_bytes:
            level = image - image.min()
        else:
            level = np.unique(image, return_inverse=True)[1].reshape(image.shape)
        no_brighter = np.bincount(level.ravel()).cumsum()
        share = (no_brighter - no_brighter[0]) / max(image.size - no_brighter[0], 1)
        target[:] = (np.rint(255 * share) if is_bytes else share)[level]
    return equalized
