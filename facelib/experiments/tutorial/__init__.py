"""The PCA tutorial (chapters 2 to 4)."""

from .protocols import *
from .verdicts import claims
