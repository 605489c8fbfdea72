"""The special ways of simulating, each against its own plain Numba loop, on one core."""

import functools
import math
from collections.abc import Iterator
from typing import Any

import numba
import numpy as np

from benchmarks import loops
from benchmarks.kernel import EPS, GAUSSIAN, WELL, ours, row
from benchmarks.timing import best_seconds, print_table
from verify import landscapes, noises

Rows = Iterator[list[str]]


def _race(name: str, own: dict[str, Any], loop: Any, *arguments: Any) -> list[str]:
    run = functools.partial(ours, **{"landscape": WELL, "noise": GAUSSIAN} | own)
    steps, rng = run().steps.sum(), loops.generator()
    theirs = best_seconds(lambda: loop(rng, *arguments), 9)
    return row(name, steps / best_seconds(run, 9), steps / theirs)


def _stopping_early() -> Rows:
    for name, eps, slope, paths in (
        ("200 steps a path", 0.01, 0.5, 200_000),
        ("20 steps a path", 0.1, 0.5, 10**6),
        ("2 steps a path", 1.0, 0.5, 10**6),
        ("very uneven paths", 0.01, 1e-9, 2000),
    ):
        peak = {"landscape": landscapes.sharp_maximum(slope, slope), "stop_outside": (-1, 1)}
        own = peak | {"eps": eps, "x0": 0.0, "steps": 10**7, "paths": paths}
        yield _race(f"early stopping, {name}", own, loops.exits, eps, slope, slope, paths, 10**7)


def _own_gradients() -> Rows:
    for name, gradient, paths in (
        ("tanh(3x)", lambda x: math.tanh(3 * x), 1024),
        ("tanh(3x), 10 paths", lambda x: math.tanh(3 * x), 10),
        ("x + sin(5x) exp(-x²)", lambda x: x + np.sin(5 * x) * np.exp(-x * x), 1024),
        ("sign(x) abs(x)^1.3", lambda x: np.sign(x) * abs(x) ** 1.3, 1024),
        ("x / (1 + x²)", lambda x: x / (1 + x * x), 1024),
    ):
        size = {"paths": paths, "steps": 5_000_000 // paths}
        own = size | {"landscape": landscapes.from_gradient(gradient)}
        theirs = EPS, *size.values(), numba.njit(gradient, error_model="numpy")
        yield _race(f"the gradient {name}", own, loops.on_the_line, *theirs)


def _in_space() -> Rows:
    plane = landscapes.from_gradient(lambda x: (x[0] + 0.9 * x[1], 0.9 * x[0] + x[1]), dimension=2)
    for name, loop, noise, paths in (
        ("2 dimensions", loops.plane, GAUSSIAN, 1024),
        ("2 dimensions, 10 paths", loops.plane, GAUSSIAN, 10),
        (
            "2 dimensions, isotropic Pareto noise",
            loops.isotropic,
            noises.isotropic(noises.pareto(1.5)),
            1024,
        ),
    ):
        size = {"paths": paths, "steps": 5_000_000 // paths}
        yield _race(name, size | {"landscape": plane, "noise": noise}, loop, EPS, *size.values())
    size = {"paths": 1024, "steps": 500}
    for dimension in (6, 20):
        matrix, name = np.eye(dimension) + 0.1, f"{dimension} dimensions, a quadratic form"
        own = size | {"landscape": landscapes.quadratic_form(matrix)}
        yield _race(name, own, loops.quadratic, EPS, *size.values(), matrix)
    for dimension in (5, 100):
        own = size | {"landscape": landscapes.from_gradient(_wells, dimension=dimension)}
        theirs = EPS, *size.values(), numba.njit(_wells), dimension
        yield _race(f"{dimension} dimensions, the array x³ - x", own, loops.in_space, *theirs)


def _wells(x: Any) -> Any:
    return x**3 - x


def _sharing_noise() -> Rows:
    for sizes in (2, 8, 32, 128):
        eps, streams = EPS * np.arange(1, sizes + 1), 4096 // sizes
        own = {"eps": np.tile(eps, streams), "streams": np.arange(streams).repeat(sizes)}
        own |= {"paths": 4096, "steps": 10_000}
        yield _race(f"one noise for {sizes} step sizes", own, loops.shared, eps, streams, 10_000)


def _reading_and_writing() -> Rows:
    size = {"paths": 1000, "steps": 5000}
    for every in (100, 1):
        own, name = size | {"record": range(every, 5001, every)}, f"recording 1 step in {every}"
        yield _race(name, own, loops.recording, EPS, *size.values(), every)
    xi = loops.generator().normal(size=(1000, 5000))
    yield _race("given noise", size | {"noise": noises.given(xi)}, loops.given, EPS, xi)


def main() -> None:
    parts = _stopping_early, _own_gradients, _in_space, _sharing_noise, _reading_and_writing
    rows = (each for part in parts for each in part())
    print_table(["million steps a second", "Numba", "`simulate`", "ratio"], rows)
