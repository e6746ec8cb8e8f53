"""Wall-clock time, for the sources' claims about speed."""

from collections.abc import Callable
from timeit import repeat

from threadpoolctl import threadpool_limits


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest of a few runs, in seconds: the one that other programs disturbed least.

    BLAS gets one thread, since on a busy machine its threads mostly wait for each other.
    """
    with threadpool_limits(1):
        return min(repeat(work, number=1, repeat=repeats))
