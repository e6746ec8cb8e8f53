"""Whether folders are subsets or copies, not people: ``train/1.jpg`` is built as ``ann/1.jpg`` is.

A few words tell before any image is read. In other languages the pictures tell.
"""

import re
from collections import Counter
from collections.abc import Collection
from itertools import permutations

import numpy as np

from .duplicates import find_duplicates
from .faces import Faces
from .file_names import OCCASION
from .lighting import normalize_lighting
from .preprocessing import resize, standardize

MOST_SUBSETS = 10
NEARER = 0.72  # in subsets, a match across folders over the median distance within one
ONE_SCENE = 0.14  # a typical pixel varies less than this, in deviations, when most is background
CROPPED = 0.05  # two cropped faces correlate by 0.1 to 0.3, and two scenes not at all
_SUBSET = re.compile(
    r"""(?<![a-z])(train(ing)? | test(ing|e)? | gallery | probes? | prueba | entren\w+
    | validation | entra[iî]n\w+ | lern | prüf | treino | e[gğ]itim | latih | uji)
    | (обуч | тест | प्रशिक्षण | परीक्षण | 训练 | 测试 | 訓練 | 測試 | テスト | 테스트)\w*""",
    re.VERBOSE | re.IGNORECASE,
)


def named_like_subsets(folders: Collection[str]) -> set[str]:
    """The folders named after a subset, a day or a pose, unless a few people just sound so."""
    odd = {folder for folder in folders if _SUBSET.search(folder) or OCCASION.fullmatch(folder)}
    if 2 * len(odd) > len(folders):
        return odd
    words = {
        folder: re.split(r"[\d _.-]", folder) if len(folders) == 2 else [folder] for folder in odd
    }
    return {folder for folder in odd if any(map(_SUBSET.fullmatch, words[folder]))}


def look_like_subsets(faces: Faces) -> bool:
    """Whether a few folders hold the same several people.

    Then an image's best match is as likely in any other folder as in its own, and is much nearer
    than most of its own folder. Unrelated pictures meet only the first condition.
    """
    faces = faces[:: len(faces) // 1000 + 1]
    counts = np.unique(faces.labels, return_counts=True)[1]
    enough = len(faces) >= 12 and counts.min() > 1 and min(faces.images.shape[1:]) >= 16
    if not enough or not 2 <= len(counts) <= MOST_SUBSETS:
        return False
    small = resize(faces.images, (32, 32))
    levels = standardize(small)
    if np.median(np.abs(levels - np.median(levels, axis=0))) < ONE_SCENE:
        return False  # such pictures match by where the sitter is, not by who it is
    rows = standardize(normalize_lighting(small.clip(0))).reshape(len(faces), -1)
    distances = 1 - rows @ rows.T / rows.shape[1]
    np.fill_diagonal(distances, np.nan)
    if 1 - np.nanmedian(distances) < CROPPED:
        return False  # and these by the place in which they were taken
    together = faces.labels[:, None] == faces.labels
    own = np.where(together, distances, np.nan)
    across = np.where(together, np.inf, distances).min(axis=1)
    crosses = across < np.nanmin(own, axis=1)
    share = np.mean([crosses[faces.labels == folder].mean() for folder in faces.people])
    much_nearer = np.mean(across < NEARER * np.nanmedian(own, axis=1)) > 1 / 2
    return bool(much_nearer and share > (len(counts) - 1) / (len(counts) + 1))


def copied_person(faces: Faces) -> tuple[str, str] | None:
    """Someone whose several pictures are all filed under one other person too, and that person."""
    pictures = Counter(faces.labels.tolist())
    owners = (sorted(set(faces.labels[group].tolist())) for group in find_duplicates(faces))
    shared = Counter(pair for both in owners if len(both) == 2 for pair in permutations(both))
    copies = [pair for pair, n in shared.items() if n == pictures[pair[0]] > 1]
    return max(copies, key=lambda pair: len(pair[0]), default=None)  # a copy has the longer name
