"""Losses, known by their gradients; see docs/simulating.md."""

from verify.landscapes.landscape import Landscape, from_gradient
from verify.landscapes.shapes import (
    double_well,
    flat,
    piecewise_constant,
    piecewise_linear,
    polynomial,
    quadratic,
    sharp_maximum,
    wells,
)
from verify.landscapes.space import himmelblau, quadratic_form

__all__ = [
    "Landscape",
    "double_well",
    "flat",
    "from_gradient",
    "himmelblau",
    "piecewise_constant",
    "piecewise_linear",
    "polynomial",
    "quadratic",
    "quadratic_form",
    "sharp_maximum",
    "wells",
]
