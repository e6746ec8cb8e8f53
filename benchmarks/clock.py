"""How everything is timed and printed."""

import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence

Work = Callable[[], object]


def seconds(work: Work, budget: float = 0.7) -> float:
    """The best time among the runs that fit in ``budget`` seconds; at least two unless slow."""
    time.sleep(0.15)  # the previous contender's BLAS threads spin for a while before they sleep
    times: list[float] = []
    while sum(times) < budget or (len(times) < 2 and sum(times) < 2):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def in_turns(works: Sequence[Work], budget: float, turns: int) -> list[float]:
    """The best time of each. They take turns, so that a slow spell favours none of them."""
    times = [[seconds(work, budget) for work in works] for _ in range(turns)]
    return [min(each) for each in zip(*times, strict=True)]


def peak_bytes(work: Work) -> int:
    """The most memory that Python and NumPy held at once, less LAPACK's own workspace."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def duration(time_taken: float) -> str:
    """Three significant figures, in a unit that suits."""
    return f"{time_taken:.3g} s" if time_taken >= 0.9995 else f"{1000 * time_taken:.3g} ms"


def print_table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
