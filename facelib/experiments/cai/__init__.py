"""Deng Cai's published errors on his 32x32 crops of ORL and Yale (chapters 1 and 8)."""

from .protocols import *
from .verdicts import beside_published, database_claims
