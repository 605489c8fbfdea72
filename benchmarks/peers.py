"""SGD on a double well as one would write it in NumPy, in JAX and in Numba.

NumPy and Numba get SFC64, the fastest of NumPy's generators. Stable noise has index 1.5, by the
method of Chambers, Mallows and Stuck; Pareto noise has index 1.5, and Student's has 3 degrees.
"""

import functools
import math
from collections.abc import Callable
from typing import Any

import jax
import numba
import numpy as np

from benchmarks.loops import generator

jax.config.update("jax_enable_x64", True)
ALPHA = 1.5


def _stable(angle: Any, exponential: Any, xp: Any) -> Any:
    turn = xp.cos((1 - ALPHA) * angle) / exponential
    return xp.sin(ALPHA * angle) / xp.cos(angle) ** (1 / ALPHA) * turn ** (1 / ALPHA - 1)


def _stable_scalar(rng: Any) -> float:
    angle = math.pi * (rng.random() - 0.5)
    turn = math.cos((1 - ALPHA) * angle) / rng.standard_exponential()
    return math.sin(ALPHA * angle) / math.cos(angle) ** (1 / ALPHA) * turn ** (1 / ALPHA - 1)


def _pareto_scalar(rng: Any) -> float:
    u = 2 * rng.random() - 1
    return math.copysign(abs(u) ** (-1 / ALPHA), u)


def _pareto(u: Any, xp: Any) -> Any:
    return xp.sign(u) * xp.abs(u) ** (-1 / ALPHA)


def _jax_stable(key: Any, size: int) -> Any:
    u = jax.random.uniform(key, (2, size))
    return _stable(math.pi * (u[0] - 0.5), -jax.numpy.log(u[1]), jax.numpy)


# For each noise: a NumPy array of draws, a JAX array, and one draw in Numba.
DRAWS: dict[str, tuple[Callable[..., Any], ...]] = {
    "Gaussian": (
        lambda rng, n: rng.standard_normal(n),
        lambda key, n: jax.random.normal(key, (n,)),
        lambda rng: rng.standard_normal(),
    ),
    "stable": (
        lambda rng, n: _stable(np.pi * (rng.random(n) - 0.5), rng.standard_exponential(n), np),
        _jax_stable,
        _stable_scalar,
    ),
    "Pareto": (
        lambda rng, n: _pareto(2 * rng.random(n) - 1, np),
        lambda key, n: _pareto(2 * jax.random.uniform(key, (n,)) - 1, jax.numpy),
        _pareto_scalar,
    ),
    "Student": (
        lambda rng, n: rng.standard_t(3, n),
        lambda key, n: jax.random.t(key, 3, (n,)),
        lambda rng: rng.standard_t(3),
    ),
    "double exponential": (
        lambda rng, n: np.copysign(rng.standard_exponential(n), rng.random(n) - 0.5),
        lambda key, n: jax.random.laplace(key, (n,)),
        lambda rng: math.copysign(rng.standard_exponential(), rng.random() - 0.5),
    ),
    "lattice": (
        lambda rng, n: 3.0 * (rng.random(n) < 1 / 3) - 1,
        lambda key, n: 3.0 * jax.random.bernoulli(key, 1 / 3, (n,)) - 1,
        lambda rng: 3.0 * (rng.random() < 1 / 3) - 1,
    ),
}


def numpy_loop(noise: str, eps: float, paths: int, steps: int) -> Any:
    rng, x, draw = generator(), np.ones(paths), DRAWS[noise][0]
    with np.errstate(all="ignore"):
        for _ in range(steps):
            x += eps * (draw(rng, paths) - (x * x * x - x))
    return x


@functools.partial(jax.jit, static_argnums=(0, 2, 3))
def _scan(noise: str, eps: float, paths: int, steps: int) -> Any:
    def step(x: Any, key: Any) -> tuple[Any, None]:
        return x + eps * (DRAWS[noise][1](key, paths) - (x * x * x - x)), None

    return jax.lax.scan(step, jax.numpy.ones(paths), jax.random.split(jax.random.key(0), steps))[0]


def jax_scan(noise: str, eps: float, paths: int, steps: int) -> Any:
    return _scan(noise, eps, paths, steps).block_until_ready()


@functools.cache
def _numba_loop(noise: str) -> Any:
    draw = numba.njit(DRAWS[noise][2])

    def loop(rng: Any, eps: float, paths: int, steps: int) -> Any:
        x = np.ones(paths)
        for _ in range(steps):
            for i in range(paths):
                x[i] += eps * (draw(rng) - (x[i] ** 3 - x[i]))
        return x

    return numba.njit(loop)


def numba_loop(noise: str, eps: float, paths: int, steps: int) -> Any:
    return _numba_loop(noise)(generator(), eps, paths, steps)
