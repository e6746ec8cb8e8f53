"""Two views of a face, its shape and its texture, and the distance that joins them (chapter 15).

Shape survives a change of pose or expression, and texture a change of light. A view that fails
gives small cosines with everyone, and so leaves the decision to the other.
"""

from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from ..core.base import Projection
from ..core.checks import check_people, check_separation, check_variation
from ..data.lighting import normalize_lighting
from ..linalg import class_means, class_members, flatten, whitener
from ..methods.distances import squared_norms, unit_rows
from ..methods.nearest import NearestNeighbor
from .copies import SHIFTS, describe, describe_copies, reduced, thumbnails

#: How far the within-class scatter of the Gabor features is pulled towards a sphere.
SHRINKAGE = 0.25
TEXTURE_SIDE = 64
N_TEXTURE = TEXTURE_SIDE**2
HALF = N_TEXTURE // 2


def texture(images: np.ndarray) -> np.ndarray:
    """The finest detail at 64x64, with the shading removed, at unit length. Shape (n, 4096).

    The first half of a row is the part that mirroring keeps; the second, the part that it negates.
    """
    T = normalize_lighting(reduced(images, TEXTURE_SIDE), blurs=(0, 1))
    left, right = T[..., : TEXTURE_SIDE // 2], T[..., : TEXTURE_SIDE // 2 - 1 : -1]
    return unit_rows(np.hstack([flatten(left + right), flatten(left - right)]))


def texture_cosines(P: np.ndarray, Q: np.ndarray) -> np.ndarray:
    """The cosine of each row of ``P`` with each of ``Q``, or with its mirror image if larger."""
    return P[:, :HALF] @ Q[:, :HALF].T + np.abs(P[:, HALF:] @ Q[:, HALF:].T)


def repeatability(textures: np.ndarray, codes: np.ndarray) -> float:
    """The mean cosine of a texture with the nearest other one of its person; 1 if there is none."""
    own = [textures[members] for members in class_members(codes) if len(members) > 1]
    nearest = [(texture_cosines(T, T) - 2 * np.eye(len(T))).max(axis=1) for T in own]
    return float(np.concatenate(nearest).mean().clip(0, 1)) if own else 1.0


def split(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The shape and the texture in rows that hold the two side by side."""
    return rows[:, :-N_TEXTURE], rows[:, -N_TEXTURE:]


def unexplained(cosines: np.ndarray) -> np.ndarray:
    """The squared sine of the angle, continued to rise beyond a right angle."""
    shares = 1 - cosines * np.abs(cosines)
    return np.where(shares > 1e-12, shares, 0)  # a small power would magnify rounding error


class Mahalanobis:
    """The metric of ``S = H'H + ridge I``, found from the smaller of ``H'H`` and ``HH'``."""

    def __init__(self, H: np.ndarray, ridge: float) -> None:
        self.ridge, self.wide = ridge, len(H) < H.shape[1]
        products = H @ H.T if self.wide else H.T @ H
        T = whitener(products + ridge * np.eye(len(products)))
        # The inverse of S is BB', or for a wide H, by Woodbury's identity, (I - BB') / ridge.
        self.B = H.T @ T if self.wide else T

    def solve(self, X: np.ndarray) -> np.ndarray:
        """``X`` times the inverse of ``S``."""
        product = X @ self.B @ self.B.T
        return (X - product) / self.ridge if self.wide else product

    def lengths(self, X: np.ndarray) -> np.ndarray:
        """The length of each row after whitening."""
        squares = squared_norms(X @ self.B)
        return np.sqrt((squared_norms(X) - squares) / self.ridge if self.wide else squares)


class DescribedViews(Projection):
    """`TwoViews` from the point where the images are described.

    A row of its input holds the Gabor features of an image, then those of its shifted copies,
    which are used only in fitting, and then its texture.
    """

    supervised = True
    nested = False

    def _describe_training(self, X: np.ndarray) -> np.ndarray:
        return X

    def _describe_probes(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        copies, textures = split(X)
        return copies[:, : len(self.origin_)], textures

    def _fit(self, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
        codes = check_people(y, len(X), "The recogniser")
        copies, textures = split(self._describe_training(X))
        rows = copies.reshape(len(X) * len(SHIFTS), -1)
        self._fit_discriminant(rows, codes.repeat(len(SHIFTS)))
        mean = class_means(textures, codes).mean(axis=0, keepdims=True)
        mean[:, HALF:] = 0
        self.common_texture_ = unit_rows(mean)[0]
        return self._place(rows[:: len(SHIFTS)], textures)

    def _fit_discriminant(self, rows: np.ndarray, people: np.ndarray) -> None:
        """Fisher's axes, all of them: after whitening, a basis of the span of the means."""
        means = class_means(rows, people)
        H, M = rows - means[people], means - means.mean(axis=0)
        within, total = np.vdot(H, H), np.vdot(rows, rows)
        check_variation(within, total, "within-class scatter")
        check_separation(np.vdot(M, M), total)
        rank = min(len(rows) - 1, rows.shape[1])
        self.metric_ = Mahalanobis(H, SHRINKAGE / (1 - SHRINKAGE) * within / rank)
        W = self.metric_.solve(M).T
        squares, U = np.linalg.eigh(M @ W)
        kept = squares > 1e-10 * squares[-1]
        self.axes_ = W @ (U[:, kept] / np.sqrt(squares[kept]))
        # The mean image would lie among the images of whoever has the most.
        self.origin_ = means.mean(axis=0)

    def _project(self, X: np.ndarray) -> np.ndarray:
        return self._place(*self._describe_probes(X))

    def _place(self, gabor: np.ndarray, textures: np.ndarray) -> np.ndarray:
        centered, common = gabor - self.origin_, self.common_texture_
        shapes = centered @ self.axes_ / self.metric_.lengths(centered)[:, None]
        return np.hstack([shapes, unit_rows(textures - np.outer(textures @ common, common))])

    @property
    def _n_features_out(self) -> int:
        return self.axes_.shape[1] + N_TEXTURE


class TwoViews(DescribedViews):
    """The features of `make_recognizer`: c - 1 numbers for shape, then 4,096 for texture.

    The shape is that of `GaborFisherfaces`, divided by the whitened length of the Gabor features
    before they were projected. So it is short for an image unlike those of the training set. The
    texture is from `normalize_lighting`, without the part that all faces share, at unit length.

    Attributes
    ----------
    origin_ : array of shape (1024,)
        The mean of the people's mean Gabor features.
    axes_ : array of shape (1024, c - 1)
        Fisher's axes, which whiten the shrunken within-class scatter.
    common_texture_ : array of shape (4096,)
        The symmetric part of the mean texture, at unit length.
    """

    needs_matrices = True

    def _describe_training(self, X: np.ndarray) -> np.ndarray:
        return np.hstack([*describe_copies(thumbnails(X)), texture(X)])

    def _describe_probes(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return describe(thumbnails(X)), texture(X)

    def described(self, images: np.ndarray) -> tuple[DescribedViews, np.ndarray]:
        """The part of this step that learns, and its input. A study describes each image once."""
        return DescribedViews(), self._describe_training(self._check_training(images))


class TwoViewNeighbor(NearestNeighbor):
    """The nearest neighbour among the features of `TwoViews`.

    The two views give the cosines ``a1`` and ``a2``. The distance is the product of the shares that
    they leave unexplained, ``(1 - a1|a1|) (1 - a2|a2|) ** repeatability_``.
    It is about 1 for an image that resembles nobody, and smaller for a match.

    Attributes
    ----------
    repeatability_ : float from 0 to 1
        How well texture repeats among one person's training images. It is near 0 if the faces are
        not aligned, and shape then decides alone.
    """

    metric = "cosine"
    rotation_invariant: ClassVar[bool] = False  # type: ignore[misc]

    def __init__(self, n_neighbors: int = 1) -> None:
        self.n_neighbors = n_neighbors

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Store the gallery, and measure how far its textures can be trusted."""
        super().fit(X, y)
        self.repeatability_ = repeatability(split(self._gallery)[1], self._codes)
        return self

    def _prepare(self, X: np.ndarray) -> np.ndarray:
        return flatten(X).astype(np.float64, order="C")

    def _distances(self, P: np.ndarray) -> np.ndarray:
        (shapes, textures), (known_shapes, known_textures) = split(P), split(self._gallery)
        # A probe's shape keeps its length, which says how far this view can be trusted.
        a1, a2 = shapes @ unit_rows(known_shapes).T, texture_cosines(textures, known_textures)
        return unexplained(a1) * unexplained(a2) ** self.repeatability_  # eq-two-views

    def _nearest(self, P: np.ndarray) -> np.ndarray:
        return self._distances(P).argmin(axis=1)
