"""Ready-made landscapes on the line."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from verify.common.errors import is_finite, require, require_positive
from verify.jit.instructions import multiply_add
from verify.jit.unrolled import by_piece
from verify.landscapes.landscape import Landscape, from_gradient


def sharp_maximum(c_left: float, c_right: float) -> Landscape:
    """A peak at 0: f' is c_left below 0, and -c_right from 0 on."""
    slopes = require_positive("c_left", c_left), -require_positive("c_right", c_right)
    return piecewise_constant([0.0], slopes)


def piecewise_constant(knots: ArrayLike, slopes: ArrayLike) -> Landscape:
    """f' is slopes[0] below the first knot, and slopes[k + 1] from knots[k] on."""
    knots, slopes = np.asarray(knots, float), np.asarray(slopes, float)
    rule = "they must be a list that increases"
    require(knots.ndim == 1 and np.all(np.diff(knots) > 0), "knots", knots, rule, "sort them")
    rule = f"there must be {len(knots) + 1}, one more than the knots"
    require(slopes.shape == (len(knots) + 1,), "slopes", slopes, rule, "give one per piece")
    return from_gradient(_piecewise_constant, tuple(knots), tuple(slopes))


def piecewise_linear(knots: ArrayLike, slopes: ArrayLike) -> Landscape:
    """f' joins the points (knots[k], slopes[k]), and is constant beyond the first and the last.

    List a knot twice for a jump, where f' is right-continuous.
    """
    knots, slopes = _finite_list("knots", knots), _finite_list("slopes", slopes)
    gaps = np.diff(knots)
    require(np.all(gaps >= 0), "knots", knots, "they must not decrease", "sort them")
    rule = f"there must be {len(knots)}, as many as the knots"
    require(len(slopes) == len(knots), "slopes", slopes, rule, "give one per knot")
    rises = np.diff(slopes) / np.where(gaps > 0, gaps, np.inf)
    pieces = (knots[0], *knots), (slopes[0], *slopes), (0.0, *rises, 0.0)
    return from_gradient(_piecewise_linear, tuple(knots), *pieces)


def wells(
    minima: ArrayLike, maxima: ArrayLike, curvature: float = 1.0, steepest: float = 1.0
) -> Landscape:
    """Parabolic wells that meet in sharp maxima, with |f'| capped at `steepest`."""
    minima, maxima = _finite_list("minima", minima), _finite_list("maxima", maxima)
    alternate = len(minima) == len(maxima) + 1 and all(
        (minima[:-1] < maxima) & (maxima < minima[1:])
    )
    rule = f"one must lie between each two of the increasing minima {minima}"
    require(alternate, "maxima", maxima, rule, "list both from left to right")
    shape = require_positive("curvature", curvature), require_positive("steepest", steepest)
    return from_gradient(_wells, tuple(minima), tuple(maxima), *shape)


def polynomial(coefficients: ArrayLike, centre: float = 0.0) -> Landscape:
    """f'(x) is the sum of coefficients[k] * (x - centre)^k."""
    coefficients = _finite_list("coefficients", coefficients, "put the constant term first")
    require(is_finite(centre), "centre", centre, "it must be finite", "use 0")
    return from_gradient(_polynomial, tuple(coefficients), float(centre))


def flat() -> Landscape:
    """No gradient: the path is eps times the partial sums of the noise."""
    return polynomial([0.0])


def quadratic(curvature: float = 1.0, centre: float = 0.0) -> Landscape:
    """f = curvature * (x - centre)^2 / 2, a maximum if the curvature is negative."""
    return polynomial([0.0, curvature], centre)


def double_well() -> Landscape:
    """f = x^4/4 - x^2/2, with minima at -1 and 1."""
    return from_gradient(_double_well)


def _finite_list(
    name: str, given: ArrayLike, remedy: str = "pass one or more"
) -> NDArray[np.float64]:
    numbers = np.asarray(given, float)
    valid = numbers.ndim == 1 and numbers.size and np.isfinite(numbers).all()
    require(valid, name, numbers, "they must be a list of finite numbers", remedy)
    return numbers


def _piecewise_constant(x: float, knots: tuple[float, ...], slopes: tuple[float, ...]) -> Any:
    return by_piece(x, knots, slopes)


def _polynomial(x: float, coefficients: tuple[float, ...], centre: float) -> float:
    degree = len(coefficients) - 1
    total = coefficients[degree]
    for k in range(degree):
        total = multiply_add(total, x - centre, coefficients[degree - 1 - k])
    return total


def _double_well(x: float) -> float:
    return (x * x - 1) * x


def _piecewise_linear(
    x: float,
    knots: tuple[float, ...],
    starts: tuple[float, ...],
    values: tuple[float, ...],
    rises: tuple[float, ...],
) -> Any:
    return by_piece(x, knots, values) + by_piece(x, knots, rises) * (x - by_piece(x, knots, starts))


def _wells(
    x: float,
    minima: tuple[float, ...],
    maxima: tuple[float, ...],
    curvature: float,
    steepest: float,
) -> Any:
    return min(max(curvature * (x - by_piece(x, maxima, minima)), -steepest), steepest)
