"""Xuan 2014: weighted sparse PCA against PCA, LDA, kernel PCA and direct LDA (chapter 11)."""

from .protocols import *
from .verdicts import claims, database_claims
