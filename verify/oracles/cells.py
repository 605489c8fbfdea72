"""One SGD step as a finite Markov chain, and the way back to cells of width zero.

A window is cut into cells at some nodes. A step that lands in a cell is shared between the cell's
two ends so that its mean is kept: in effect, the function being solved for is taken to be linear
on each cell. The error is of order width^2, and the drift stays right even where a cell is much
wider than a step. Lengths are in units of eps, so a step goes from x to x - f'(eps x) + xi.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import PPoly

from verify.common.approx import Approx
from verify.common.errors import require
from verify.jit import types
from verify.jit.compiling import compiled_if_enabled
from verify.noises import Discrete, Noise
from verify.oracles.splines import MATRIX, VECTOR, at_differences

Array = NDArray[np.float64]

CDF_ERROR = 1e-7  # what a noise promises of its CDF; finer cells cannot reveal it
_KNOT_SPACING = 0.04  # relative; cubics this close follow a tail to about 1e-8
_GAUSS = (np.polynomial.legendre.leggauss(4)[0] + 1) / 2  # interior points: no kink is touched
_TO_CHANCES = types.void(VECTOR, VECTOR, MATRIX, MATRIX)


def transitions(noise: Noise, nodes: Array, centres: Array) -> Array:
    """The law of centre + xi, a row for each centre.

    The columns are: below the window, each of the sorted nodes, above the window. List a node
    twice where the drift jumps: the first copy then stands for the left side, the second for the
    right. Which way an atom on an edge of the window goes is not defined.
    """
    rule = "there must be two or more, finite and in increasing order"
    ordered = len(nodes) > 1 and np.isfinite(nodes).all() and (np.diff(nodes) >= 0).all()
    require(ordered, "nodes", nodes, rule, "make them with numpy.linspace")
    rule, remedy = "they must be finite", "choose a window on which the gradient is finite"
    require(np.isfinite(centres).all(), "centres", centres, rule, remedy)
    edges = with_outer_states(nodes)
    integrals = at_differences(tail_integral(noise, edges, centres), edges, centres)
    return landing_chances(noise, edges, centres, integrals)


def with_outer_states(nodes: Array) -> Array:
    """The edges: the nodes, with the first and the last twice."""
    return np.concatenate([nodes[:1], nodes, nodes[-1:]])


def landing_chances(noise: Noise, edges: Array, centres: Array, integrals: Array) -> Array:
    """`transitions`, written over the `tail_integral` at each edge less each centre."""
    at_points = noise.sf(edges[:-1][np.diff(edges) == 0] - centres[:, None])
    inputs = (np.array(a, float, order="C") for a in (edges, centres, at_points))
    compiled_if_enabled(_to_chances, _TO_CHANCES)(*inputs, integrals)
    return integrals


def _to_chances(edges: Array, centres: Array, at_points: Array, rows: Array) -> None:
    """Replace the tail's integral at each edge by the chance of landing there.

    That is the fall, from the cell before the edge to the one after it, in the mean over the cell
    of P(centre + xi > x). For cells that are single points, `at_points` has that chance.
    """
    for i in range(len(centres)):
        before, point = 1.0, 0
        for j in range(len(edges) - 1):
            width = edges[j + 1] - edges[j]
            if width == 0:
                survival, point = at_points[i, point], point + 1
            else:
                left_of_centre = min(max(centres[i] - edges[j], 0.0), width)
                survival = (rows[i, j + 1] - rows[i, j] + left_of_centre) / width
            rows[i, j], before = before - survival, survival
        rows[i, len(edges) - 1] = before


def extrapolate(values: Sequence[float], noise: Noise, cells: int) -> Approx:
    """The limit of three values, each computed with cells half as wide as the one before.

    Each pair gives a Richardson estimate. Their gap is the error if the method converges only at
    first order, as it does under heavy tails, and more than the error at any higher order; it is
    doubled for safety, and the last change is added. A kink of the density falls anywhere within
    a cell and can make all three values agree by accident, so a noise with kinks is never
    credited with less than 1 / cells^2, where `cells` counts those of the finest mesh.
    """
    coarse, middle, fine = values
    rough, best = middle + (middle - coarse) / 3, fine + (fine - middle) / 3
    floor = (CDF_ERROR + bool(noise.kinks) / cells**2) * max(1.0, abs(best))
    return Approx(float(best), float(2 * abs(best - rough) + abs(fine - middle) + floor))


def tail_integral(noise: Noise, edges: Array, centres: Array) -> PPoly:
    """An antiderivative of P(xi > t) - [t < 0], for each t that is an edge less a centre.

    It is bounded, so far cells lose no digits.
    """
    knots = _knots(noise, reach=float(max(edges[-1] - centres.min(), centres.max() - edges[0])))
    widths, powers = np.diff(knots), np.arange(3, -1, -1)
    t = knots[:-1] + np.outer(_GAUSS, widths)
    zero = np.searchsorted(knots, 0.0)
    tail = np.hstack([-noise.cdf(t[:, :zero]), noise.sf(t[:, zero:])])
    cubics = np.linalg.solve(np.vander(_GAUSS), tail) / widths ** powers[:, None]
    return PPoly.construct_fast(cubics, knots).antiderivative()


def _knots(noise: Noise, reach: float) -> Array:
    """Points evenly spaced near 0 and geometrically far from it, and every kink or atom."""
    count = int(np.arcsinh(reach / noise.scale) / _KNOT_SPACING) + 1
    smooth = noise.scale * np.sinh(_KNOT_SPACING * np.arange(-count, count + 1))
    return np.union1d(smooth, noise.values if isinstance(noise, Discrete) else noise.kinks)
