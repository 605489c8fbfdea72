"""A piecewise polynomial on a whole grid of differences, without a search for each piece."""

import numpy as np
from scipy.interpolate import PPoly

from verify.common.arrays import Floats
from verify.jit import types
from verify.jit.compiling import compiled_if_enabled

VECTOR, MATRIX = types.float64[::1], types.float64[:, ::1]
_FILL = types.void(VECTOR, MATRIX, VECTOR, VECTOR, MATRIX)
TERMS = 6  # a constant, so that Horner's scheme is written out in full


def at_differences(spline: PPoly, edges: Floats, centres: Floats) -> Floats:
    """spline(edges - centres[:, None]), for edges in increasing order and a quintic at most."""
    values, pieces = np.empty((len(centres), len(edges))), np.zeros((len(spline.x) - 1, TERMS))
    pieces[:, TERMS - len(spline.c) :] = spline.c.T
    inputs = (np.array(a, float, order="C") for a in (spline.x, pieces, edges, centres))
    compiled_if_enabled(_fill, _FILL)(*inputs, values)
    return values


def _fill(knots: Floats, pieces: Floats, edges: Floats, centres: Floats, values: Floats) -> None:
    last, one = np.uint64(len(pieces) - 1), np.uint64(1)  # Numba tests signed indices for wrapping
    for i in range(len(centres)):
        centre = centres[i]
        piece = min(np.uint64(max(np.searchsorted(knots, edges[0] - centre) - 1, 0)), last)
        for j in range(len(edges)):
            t = edges[j] - centre
            while piece < last and t >= knots[piece + one]:
                piece += one
            offset, total = t - knots[piece], pieces[piece, 0]
            for k in range(1, TERMS):
                total = total * offset + pieces[piece, k]
            values[i, j] = total
