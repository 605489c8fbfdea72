"""A plain Numba loop for each special way of simulating, with Gaussian noise.

NumPy and JAX are left out: drawing the noise alone takes them longer than these loops' steps.
"""

import math
from typing import Any

import numba
import numpy as np


def generator() -> np.random.Generator:
    return np.random.Generator(np.random.SFC64(0))


@numba.njit
def exits(rng: Any, eps: float, left: float, right: float, paths: int, steps: int) -> Any:
    """From a sharp maximum until the path leaves [-1, 1]."""
    final, taken = np.empty(paths), np.empty(paths, np.int64)
    for i in range(paths):
        x, k = 0.0, 0
        while k < steps and -1 <= x <= 1:
            x += eps * (rng.standard_normal() + (right if x >= 0 else -left))
            k += 1
        final[i], taken[i] = x, k
    return final, taken


@numba.njit
def shared(rng: Any, eps: Any, sequences: int, steps: int) -> Any:
    """Every step size on each of several noise sequences."""
    x = np.ones((sequences, len(eps)))
    for row in x:
        for _ in range(steps):
            xi = rng.standard_normal()
            for i in range(len(eps)):
                row[i] += eps[i] * (xi - (row[i] ** 3 - row[i]))
    return x


@numba.njit
def given(_rng: Any, eps: float, xi: Any) -> Any:
    x = np.ones(len(xi))
    for k in range(xi.shape[1]):
        for i in range(len(x)):
            x[i] += eps * (xi[i, k] - (x[i] ** 3 - x[i]))
    return x


@numba.njit
def recording(rng: Any, eps: float, paths: int, steps: int, every: int) -> Any:
    x, kept = np.ones(paths), np.empty((steps // every, paths))
    for row in kept:
        for _ in range(every):
            for i in range(paths):
                x[i] += eps * (rng.standard_normal() - (x[i] ** 3 - x[i]))
        row[:] = x
    return kept.T


@numba.njit
def plane(rng: Any, eps: float, paths: int, steps: int) -> Any:
    x, y = np.ones(paths), np.ones(paths)
    for _ in range(steps):
        for i in range(paths):
            dx, dy = x[i] + 0.9 * y[i], 0.9 * x[i] + y[i]
            x[i] += eps * (rng.standard_normal() - dx)
            y[i] += eps * (rng.standard_normal() - dy)
    return x, y


@numba.njit
def isotropic(rng: Any, eps: float, paths: int, steps: int) -> Any:
    """The same loss, with jumps of a Pareto length in a uniform direction."""
    x, y = np.ones(paths), np.ones(paths)
    for _ in range(steps):
        for i in range(paths):
            u, v = rng.standard_normal(), rng.standard_normal()
            scale = math.exp(rng.standard_exponential() / 1.5) / math.sqrt(u * u + v * v)
            dx, dy = x[i] + 0.9 * y[i], 0.9 * x[i] + y[i]
            x[i] += eps * (scale * u - dx)
            y[i] += eps * (scale * v - dy)
    return x, y


@numba.njit
def quadratic(rng: Any, eps: float, paths: int, steps: int, matrix: Any) -> Any:
    size = len(matrix)
    x, slope = np.ones((paths, size)), np.empty(size)
    for point in x:
        for _ in range(steps):
            slope[:] = 0.0
            for column in range(size):
                for row in range(size):
                    slope[row] += matrix[column, row] * point[column]
            for row in range(size):
                point[row] += eps * (rng.standard_normal() - slope[row])
    return x


@numba.njit
def on_the_line(rng: Any, eps: float, paths: int, steps: int, gradient: Any) -> Any:
    x = np.ones(paths)
    for _ in range(steps):
        for i in range(paths):
            x[i] += eps * (rng.standard_normal() - gradient(x[i]))
    return x


@numba.njit
def in_space(rng: Any, eps: float, paths: int, steps: int, gradient: Any, size: int) -> Any:
    x = np.ones((paths, size))
    for point in x:
        for _ in range(steps):
            slope = gradient(point)
            for j in range(size):
                point[j] += eps * (rng.standard_normal() - slope[j])
    return x
