"""Losses, known by their gradients; see docs/simulating.md."""

from verify.landscapes.landscape import Landscape, from_gradient
from verify.landscapes.shapes import (
    double_well,
    flat,
    piecewise_constant,
    polynomial,
    quadratic,
    sharp_maximum,
)

__all__ = [
    "Landscape",
    "double_well",
    "flat",
    "from_gradient",
    "piecewise_constant",
    "polynomial",
    "quadratic",
    "sharp_maximum",
]
