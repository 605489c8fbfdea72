"""The inverse CDF of a continuous law as a table of cubics.

The law is split into a left and a right side. On each, the tail probability given the side is
cut into octaves, and each octave into 2^depth equal cells: the exponent and the leading mantissa
bits of that probability are then the cell's number, and far tails are as exact as the bulk.

Layout: a header of 8 numbers (the left side's mass, the depth, and each side's factor from a
random word to that probability), then 4 coefficients a cell, left side first. The variable of a
cubic is the integer made of the remaining mantissa bits.
"""

from collections.abc import Callable

import numpy as np
from numpy.polynomial import polynomial
from numpy.typing import NDArray

from verify.compiling import aligned_zeros
from verify.noises.draws import OCTAVES

Floats = NDArray[np.float64]
Sided = Callable[[Floats, int], Floats]

# Half of what is promised (1e-7, and 0.1% of tails down to 1e-12); the rest is for the CDF itself.
ABSOLUTE_ERROR, RELATIVE_ERROR, SMALLEST_TAIL = 5e-8, 5e-4, 1e-12
DEPTHS = range(5, 14)
_NODES = (1 - np.cos(np.pi * (np.arange(4) + 0.5) / 4)) / 2  # Chebyshev's, all inside the cell
_TO_COEFFICIENTS = np.linalg.inv(polynomial.polyvander(_NODES, 3)).T
_PROBES = np.array([0.0, 0.5])  # where the error of such a cubic peaks


def tabulate(quantile: Sided, tail: Sided, split: float, name: str) -> Floats:
    """The coarsest table whose draws have the law's own CDF to the errors above."""
    for depth in DEPTHS:
        sides = [_side(quantile, tail, *side, depth) for side in ((-1, split), (1, 1 - split))]
        cubics = [side for side in sides if side is not None]
        if len(cubics) == 2:
            table = aligned_zeros((8 + 2 * cubics[0].size,))
            table[:4] = split, depth, 2.0**-64 / split, 2.0**-64 / (1 - split)
            table[8:] = (np.vstack(cubics) * 2.0 ** ((depth - 52) * np.arange(4))).ravel()
            return table
    raise ValueError(
        f"{name} cannot be sampled to 1e-7: its quantiles are too rough or too inexact to "
        "tabulate; use a smoother law, or noises.from_samples"
    )


def _side(quantile: Sided, tail: Sided, sign: int, mass: float, depth: int) -> Floats | None:
    octave = np.repeat(2.0 ** np.arange(1 - OCTAVES, 0), 2**depth)[:, None]
    cell = np.tile(np.arange(2**depth), OCTAVES - 1)[:, None]

    def probability(t: Floats) -> Floats:
        return np.asarray(mass * octave * (1 + (cell + t) / 2**depth))

    values = quantile(probability(_NODES), sign)
    cubics = (values - values[:, :1]) @ _TO_COEFFICIENTS
    cubics[:, 0] += values[:, 0]
    wanted = probability(_PROBES)
    checked = wanted >= SMALLEST_TAIL
    drawn = cubics @ polynomial.polyvander(_PROBES, 3).T
    error = np.abs(tail(drawn[checked], sign) - wanted[checked])
    allowed = np.minimum(ABSOLUTE_ERROR, RELATIVE_ERROR * wanted[checked])
    if not (np.all(error <= allowed) and np.isfinite(cubics).all()):
        return None
    at_the_split = np.tile([cubics[-1].sum(), 0, 0, 0], (2**depth, 1))
    return np.vstack([sign * cubics, sign * at_the_split])
