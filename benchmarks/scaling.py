"""Time and memory of `simulate` at a usual size, and at ten times its paths, steps or dimension."""

import functools
import tracemalloc

from benchmarks.timing import best_seconds, print_table
from verify import landscapes, noises, simulate


def _row(paths: int, steps: int, dimension: int) -> list[str]:
    bowl = landscapes.from_gradient(_identity, dimension=dimension)
    size = {"paths": paths, "steps": steps}
    run = functools.partial(simulate, bowl, noises.gaussian(1), eps=0.01, x0=0, threads=1, **size)
    seconds = best_seconds(run, 2)
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return [f"{paths:,}", f"{steps:,}", str(dimension), f"{seconds:.3f}", f"{peak / 1e6:.1f}"]


def _identity(x: object) -> object:
    return x


def main() -> None:
    sizes = (50_000, 500, 2), (500_000, 500, 2), (50_000, 5000, 2), (50_000, 500, 20)
    print_table(["paths", "steps", "dimension", "seconds", "MB"], (_row(*size) for size in sizes))
