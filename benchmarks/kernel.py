"""`simulate` against the peers, on one core."""

import functools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks.timing import best_seconds, print_table
from verify import landscapes, noises, simulate

NOISES = {
    "Gaussian": lambda: noises.gaussian(1.0),
    "stable": lambda: noises.stable(1.5),
    "Pareto": lambda: noises.pareto(1.5),
    "Student": lambda: noises.student_t(3),
    "double exponential": lambda: noises.double_exponential(1, 1),
    "lattice": lambda: noises.discrete([-1, 2], [2 / 3, 1 / 3]),
}
EPS = 1e-6  # so small that no path overflows and is spared its steps
WELL, GAUSSIAN = landscapes.double_well(), noises.gaussian(1.0)
ours = functools.partial(simulate, eps=EPS, x0=1.0, rng=0, threads=1)


@contextmanager
def one_core() -> Iterator[None]:
    """JAX sizes its thread pool when it is first used, so the peers are imported inside this."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    yield
    os.sched_setaffinity(0, cores)


def row(name: str, own: float, *others: float) -> list[str]:
    return [name, *(f"{rate / 1e6:,.0f}" for rate in (*others, own)), f"{own / max(others):.1f}x"]


def _against_all(name: str, noise: str, paths: int, steps: int) -> list[str]:
    from benchmarks import peers

    def rate(peer: Any) -> float:
        fewer = min(steps, 10_000)
        return (
            paths
            * fewer
            / best_seconds(lambda: peer(noise, EPS, paths, fewer), 9 if paths < 10**6 else 3)
        )

    law = NOISES[noise]()
    own = paths * steps / best_seconds(lambda: ours(WELL, law, paths=paths, steps=steps), 9)
    return row(name, own, *map(rate, (peers.numpy_loop, peers.jax_scan, peers.numba_loop)))


def _plain_runs() -> Iterator[list[str]]:
    for noise in NOISES:
        yield _against_all(f"{noise}, 1,024 paths", noise, 1024, 100_000)
    for paths, steps in ((10, 100), (10, 10**6), (100, 10**5), (10**7, 10)):
        yield _against_all(
            f"Gaussian, {paths:,} paths of {steps:,} steps", "Gaussian", paths, steps
        )


def main() -> None:
    with one_core():
        titles = ["million steps a second", "NumPy", "JAX", "Numba", "`simulate`", "ratio"]
        print_table(titles, _plain_runs())
    run = functools.partial(ours, WELL, GAUSSIAN, paths=1024, steps=500_000)
    one, two = (best_seconds(functools.partial(run, threads=n)) for n in (1, 2))
    print(f"\nTwo threads: {one / two:.2f}x one.")
    builds = NOISES | {"stable, alpha 1.05, skewed": lambda: noises.stable(1.05, 0.9)}
    ready = {name: best_seconds(lambda build=build: build().draw) for name, build in builds.items()}
    print_table(["a new noise", "ms"], ([name, f"{1e3 * s:.1f}"] for name, s in ready.items()))
