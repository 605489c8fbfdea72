"""The experiment behind Figure 1."""

import functools

import numpy as np
from numpy.typing import NDArray

import verify
from theorems.shared.laws import noise_of
from theorems.shared.sampler import SGD, sgd
from verify.common.arrays import Booleans, Floats, Integers
lazy from verify import Paths

START, STEPS, ALPHA = (-0.27, -0.92), 100_000, 1.2
STEP_SIZES = (1e-3, 1e-4, 1e-5, 1e-6)
MINIMA = ((3.0, 2.0), (-2.805118, 3.131313), (-3.779310, -3.283186), (3.584428, -1.848127))
MU, L = 12.0, 165.0  # within 0.3 of each minimum, the Hessian's eigenvalues are between these


def panel(eps: float, every: int = 500) -> SGD:
    """A sampler of the panel's paths, with their positions at every so many steps."""
    length = noise_of({"family": "pareto", "alpha": ALPHA})
    assert isinstance(length, verify.noises.Continuous)
    noise, marks = verify.noises.isotropic(length), range(0, STEPS + 1, every)
    return sgd(verify.landscapes.himmelblau(), noise, eps, x0=START, steps=STEPS, record=marks)


def wells_visited(paths: Paths) -> Integers:
    """How many minima each path was seen within 0.5 of."""
    x, y = np.moveaxis(paths.recorded, -1, 0)
    seen = [(np.hypot(x - a, y - b) < 0.5).any(axis=1) for a, b in MINIMA]
    return np.asarray(np.count_nonzero(seen, axis=0))


def stuck(paths: Paths) -> Booleans:
    """It reached no well."""
    return np.equal(wells_visited(paths), 0) & ~paths.diverged


def settled(paths: Paths) -> Booleans:
    """It reached one well, and no other."""
    return np.equal(wells_visited(paths), 1) & ~paths.diverged


def hopped(paths: Paths) -> Booleans:
    """It visited two wells or more, or a jump threw it so far that the steps overflowed."""
    return (wells_visited(paths) > 1) | paths.diverged


@functools.cache
def leaving_shares() -> Floats:
    """For each minimum, the share of jumps longer than 1 that land in another basin."""
    lengths = ((np.arange(100) + 0.5) / 100) ** (-1 / ALPHA)  # equally likely
    angles = 2 * np.pi * (np.arange(48) + 0.5) / 48
    minima = np.array(MINIMA) @ [1, 1j]
    landings = minima[:, None] + np.outer(lengths, np.exp(1j * angles)).ravel()
    return np.asarray(np.mean(np.abs(_descend(landings) - minima[:, None]) > 1, axis=1))


def _descend(z: NDArray[np.complex128]) -> NDArray[np.complex128]:
    """Where the gradient flow ends, from points x + iy. It shares no code with the simulator."""
    for _ in range(150):
        first, second = z.real**2 + z.imag - 11, z.real + z.imag**2 - 7
        slope = 4 * z.real * first + 2 * second + 1j * (2 * first + 4 * z.imag * second)
        z = z - slope / (100 + 12 * np.abs(z) ** 2)  # a stable step, however far out
    return z
