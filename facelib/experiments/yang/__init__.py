"""Yang et al. (2004), the paper on 2DPCA (chapter 5)."""

from .protocols import *
from .verdicts import claims, database_claims
