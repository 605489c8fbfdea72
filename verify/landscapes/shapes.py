"""Ready-made landscapes on the line."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from verify.errors import is_finite, require, require_positive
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
    require(slopes.shape == (len(knots) + 1,), "slopes", slopes, rule, "give one a piece")
    return from_gradient(_piecewise_constant, tuple(knots), tuple(slopes))


def polynomial(coefficients: ArrayLike, centre: float = 0.0) -> Landscape:
    """f'(x) is the sum of coefficients[k] * (x - centre)^k."""
    coefficients = np.asarray(coefficients, float)
    valid = coefficients.ndim == 1 and coefficients.size and np.isfinite(coefficients).all()
    rule = "they must be a list of finite numbers"
    require(valid, "coefficients", coefficients, rule, "put the constant term first")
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
    return polynomial([0.0, -1.0, 0.0, 1.0])


def _piecewise_constant(x: float, knots: Any, slopes: Any) -> Any:
    slope = slopes[0]
    for k in range(len(knots)):
        beyond = slopes[k + 1]
        slope = beyond if x >= knots[k] else slope
    return slope


def _polynomial(x: float, coefficients: Any, centre: float) -> Any:
    degree = len(coefficients) - 1
    total = coefficients[degree]
    for k in range(degree):
        total = total * (x - centre) + coefficients[degree - 1 - k]
    return total
