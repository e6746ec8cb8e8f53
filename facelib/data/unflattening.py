"""From rows of pixels back to images."""

import math

import numpy as np

from .preprocessing import Size

CLEARLY = 0.9  # one line length beats another if its roughness is below this share of the other's


def _better_line(rows: np.ndarray, assumed: int) -> int | None:
    """How many pixels each line of the images has, if that is clearly not ``assumed``.

    A pixel is most like the one a whole line later, and less like those to either side of that.
    """
    sample = rows[:: max(1, len(rows) // 50)].astype(np.float32)
    n_pixels = rows.shape[1]
    lines = [line for line in range(6, n_pixels // 6 + 1) if n_pixels % line == 0]
    if not lines:
        return None

    def roughness(line: int) -> float:
        before, at, after = (
            np.abs(sample[:, lag:] - sample[:, :-lag]).mean() for lag in (line - 2, line, line + 2)
        )
        return at / min(before, after) if min(before, after) else 1

    best = min(lines, key=roughness)
    to_beat = min(roughness(assumed), 1) if assumed in lines else 1
    clearly = min(CLEARLY, 1 - 4.5 / math.sqrt(sample.size))  # few pixels are smooth by chance
    return best if roughness(best) < clearly * to_beat else None


def unflatten(rows: np.ndarray, shapes: list[Size], by_columns: bool) -> np.ndarray:
    """The images, in whichever of ``shapes`` fits their pixels, or square if there are none.

    ``by_columns`` is the order in which files of this kind list pixels. The pixels overrule it.
    """
    n, n_pixels = rows.shape
    side = math.isqrt(n_pixels)
    height, width = shapes[0] if shapes else (side, side)
    line = _better_line(rows, height if by_columns else width)
    if not shapes and (line or side**2 != n_pixels):
        likely = (line, n_pixels // line)[:: 1 if by_columns else -1] if line else "(height, width)"
        raise ValueError(f"its images of {n_pixels} pixels are not square. Pass shape={likely}")
    if fitting := [shape for shape in shapes if shape[0 if by_columns else 1] == line]:
        height, width = fitting[0]
    elif line in (height, width):
        by_columns = not by_columns
    if by_columns:
        return rows.reshape(n, width, height).transpose(0, 2, 1)
    return rows.reshape(n, height, width)
