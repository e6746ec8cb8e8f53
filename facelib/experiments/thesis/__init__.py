"""The thesis on the K-L transform and Fisher's discriminant (chapters 6 and 7)."""

from .protocols import *
from .verdicts import claims
