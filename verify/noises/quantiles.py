"""The inverse CDF of a continuous law as a table of cubics.

The law is split into a left and a right side, and a random word gives a side and a tail
probability u / 2^64. The range of u is cut into octaves, and each octave into 2^depth equal cells.
The exponent and the leading mantissa bits of u as a float are then the cell's number, and far
tails are as exact as the bulk.

Layout: a header of 8 numbers (the left side's mass, the depth), then for each cell the 4
coefficients of its cubic in u, left side first.
"""

from collections.abc import Callable

import numpy as np
from numpy.polynomial import polynomial

from verify.common.arrays import Floats
from verify.jit.compiling import aligned_zeros
from verify.noises.draws import OCTAVES, TABLE_HEADER

Sided = Callable[[Floats, int], Floats]

# Half of what is promised (1e-7, and 0.1% of tails down to 1e-12); the rest is for the CDF itself.
ABSOLUTE_ERROR, RELATIVE_ERROR, SMALLEST_TAIL = 5e-8, 5e-4, 1e-12
ROUNDED_MASS = 1e-13  # the most that is forgiven because floats are too far apart
DEPTHS = range(5, 14)
_NODES = (1 - np.cos(np.pi * (np.arange(4) + 0.5) / 4)) / 2  # Chebyshev's, all inside the cell
_TO_COEFFICIENTS = np.linalg.inv(polynomial.polyvander(_NODES, 3)).T
_PROBES = np.array([0.0, 0.5])  # where the error of such a cubic peaks


def tabulate(quantile: Sided, tail: Sided, split: float, name: str) -> Floats:
    """The coarsest table whose draws have the law's own CDF to the errors above."""
    for depth in DEPTHS:
        left = _side(quantile, tail, -1, split, depth)
        if left is not None and (right := _side(quantile, tail, 1, 1 - split, depth)) is not None:
            table = aligned_zeros((TABLE_HEADER + left.size + right.size,))
            table[:2] = split, depth
            table[TABLE_HEADER:] = (np.vstack([left, right]) * 2.0 ** (-64 * np.arange(4))).ravel()
            return table
    raise ValueError(
        f"{name} cannot be sampled to 1e-7: its quantiles are too rough or too inexact to "
        "tabulate; use a smoother law, or noises.from_samples"
    )


def _side(quantile: Sided, tail: Sided, sign: int, mass: float, depth: int) -> Floats | None:
    """A cubic in the tail probability for each cell, or None if they are not accurate enough."""
    octave = np.repeat(2.0 ** np.arange(-64, OCTAVES - 64), 2**depth)[:, None]
    cell = np.tile(np.arange(2**depth), OCTAVES)[:, None]
    width = np.minimum(octave, mass) / 2**depth
    start = np.minimum(octave * (1 + cell / 2**depth), mass - width)  # never across the split
    cubics = _fit(quantile(start + width * _NODES, sign), start, width)
    wanted = start + width * _PROBES
    checked = wanted >= SMALLEST_TAIL
    drawn = polynomial.polyval(wanted, cubics.T[..., None], tensor=False)
    error = np.abs(tail(drawn[checked], sign) - wanted[checked])
    allowed = np.minimum(ABSOLUTE_ERROR, RELATIVE_ERROR * wanted[checked])
    if (over := error > allowed).any():
        allowed[over] += np.minimum(_rounding(tail, drawn[checked][over], sign), ROUNDED_MASS)
    return sign * cubics if np.all(error <= allowed) and np.isfinite(cubics).all() else None


def _rounding(tail: Sided, x: Floats, sign: int) -> Floats:
    """The mass within two floats of x. At a finite end, no table can resolve less."""
    step = 2 * np.spacing(np.abs(x))
    return np.abs(tail(x - step, sign) - tail(x + step, sign))


def _fit(values: Floats, start: Floats, width: Floats) -> Floats:
    """The cubics through these values at each cell's nodes."""
    powers = np.vander(width.ravel(), 4, increasing=True)
    cubics: Floats = (values - values[:, :1]) @ _TO_COEFFICIENTS / powers
    cubics[:, 0] += values[:, 0]
    for lowest in range(3):  # Horner's scheme moves the origin from the cell's start to 0
        for k in range(2, lowest - 1, -1):
            cubics[:, k] -= start[:, 0] * cubics[:, k + 1]
    return cubics
