"""The experiments and claims of Zhou, Chen and Liu (2015) on (2D)²LPP + LDA (chapter 9)."""

from .protocols import *
from .verdicts import claims, database_claims
