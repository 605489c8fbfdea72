"""Basins from the whole class of Theorems 2.1 and 2.3, drawn as JSON.

Each side of the minimum has a `width`, and `slopes`: |f'| just beside the minimum (a kink, unless
it is 0) and at a third and two thirds of the width, with straight lines between. Then a `bounded`
side falls to a maximum at its width, with another well behind it, and any other goes on for ever.

Two more entries take a shape out of the class, for controls. A `tilt` is subtracted from f', which
is what a noise of that mean does. A `cusp` p puts |f'| = |x - m|^-p in place of both sides.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from hypothesis import strategies as st

import verify
from verify.common.arrays import Elementwise, Floats
from verify.regions import log_uniform, uniform
lazy from verify.landscapes import Landscape

Shape = dict[str, Any]
LEFT, RIGHT = -1, 1
CORNERS = (0.0, 1.0, 2.0, 4.0, 6.0)  # of f' on one side, in thirds of the width


def _shapes(
    kink: st.SearchStrategy[float], slope: st.SearchStrategy[float], *, enclosed: bool = False
) -> st.SearchStrategy[Shape]:
    side: st.SearchStrategy[Shape] = st.builds(
        dict,
        width=uniform(1, 2),
        slopes=st.tuples(kink, slope, slope),
        bounded=st.just(True) if enclosed else st.sampled_from([True, True, False]),
    )
    return st.builds(dict, minimum=uniform(-3, 3), left=side, right=side)


def symmetric(*slopes: float, width: float = 1.0) -> Shape:
    """The basin (-width, width), with these slopes on either side of 0."""
    side = {"width": width, "slopes": list(slopes), "bounded": True}
    return {"minimum": 0.0, "left": side, "right": side}


ANY_BASIN = _shapes(st.one_of(st.just(0.0), uniform(0.1, 1)), log_uniform(0.05, 1))
# No flat stretch: the path forgets its past in a number of steps that a check can afford.
ROUND_BASIN = _shapes(st.just(0.0), uniform(0.5, 1))
KINKED_BASIN = _shapes(uniform(0.5, 1), uniform(0.5, 1))
ROUND_OR_KINKED_BASIN = _shapes(st.just(0.0) | uniform(0.5, 1), uniform(0.5, 1))
ENCLOSED_BASIN = _shapes(st.just(0.0), uniform(0.5, 1), enclosed=True)  # a maximum on either side
V, U = symmetric(1.0, 1.0, 1.0), symmetric(0.0, 1.0, 1.0)

BASIN_TERMS = {
    "shape": "the loss $`f`$ around its minimum $`m`$",
    "c_max": "the largest slope, $`C_{\\max}`$",
    "start": "$`x_0 - m`$, as a share of that side's width",
}


@dataclass(frozen=True)
class Basin:
    """A shape, with its slopes scaled so that C_max, the largest |f'| anywhere, is `c_max`."""

    shape: Shape
    c_max: float = 1.0

    @property
    def m(self) -> float:
        """The minimum."""
        return float(self.shape["minimum"])

    def width(self, side: int) -> float:
        """The distance from m to this side's maximum, or to where it would be."""
        return float(self._side(side)["width"])

    def reach(self, side: int) -> float:
        """The distance from m to the basin's end."""
        return self.width(side) if self._side(side)["bounded"] else math.inf

    @property
    def reaches(self) -> tuple[float, float]:
        """The left reach and the right one."""
        return self.reach(LEFT), self.reach(RIGHT)

    @property
    def ends(self) -> tuple[float, float]:
        """M_l and M_r."""
        return self.m - self.reach(LEFT), self.m + self.reach(RIGHT)

    def at(self, share: float) -> float:
        """The point this share of a width from m: to the right if positive, else to the left."""
        return self.m + share * self.width(side_of(share))

    def slope(self, side: int, distance: float | Floats) -> Elementwise:
        """The pull towards m at this distance from it. It shares no code with the simulator."""
        return np.interp(distance, *self._profile(side))

    def least_slope(self, side: int, near: float, far: float) -> float:
        """The infimum of |f'| between two distances from m."""
        corners = np.clip(self._profile(side)[0], near, far)
        return float(self.slope(side, np.append(corners, far)).min())

    def curvature(self, side: int) -> float:
        """f'' just beside m."""
        distances, slopes = self._profile(side)
        return float((slopes[1] - slopes[0]) / distances[1])

    @cached_property
    def landscape(self) -> Landscape:
        """f', for the simulator."""
        if "cusp" in self.shape:
            return verify.landscapes.from_gradient(_cusp, self.m, self.shape["cusp"])
        left, right = ((3 * side / self.width(side), *self._terms(side)) for side in (LEFT, RIGHT))
        return verify.landscapes.from_gradient(_basin, self.m, left, right)

    def _terms(self, side: int) -> Floats:
        """f' as a constant plus multiples of min(t, corner), at t thirds of the width from m."""
        slopes = side * self._profile(side)[1] - self.shape.get("tilt", 0.0)
        rises = np.diff(slopes) / np.diff(CORNERS)
        return np.asarray(np.r_[slopes[0], -np.diff(rises, append=0.0)])

    def _side(self, side: int) -> Shape:
        entries: Shape = self.shape["left" if side == LEFT else "right"]
        return entries

    def _profile(self, side: int) -> tuple[Floats, Floats]:
        kink, inner, outer = self._side(side)["slopes"]
        behind = -outer if self._side(side)["bounded"] else outer
        scale = self.c_max / max(*self._side(LEFT)["slopes"], *self._side(RIGHT)["slopes"])
        distances = self.width(side) / 3 * np.array(CORNERS)
        return distances, scale * np.array([kink, inner, outer, behind, outer])


def side_of(offset: float) -> int:
    """The side of m that m + offset is on."""
    return LEFT if offset < 0 else RIGHT


def outline(shape: Shape) -> list[float]:
    """The heights of f at evenly spaced points, out to a little beyond the wider side."""
    basin = Basin(shape)
    offsets = 1.3 * max(map(basin.width, (LEFT, RIGHT))) * np.linspace(-1, 1, 41)
    if "cusp" in shape:
        return list(np.abs(offsets) ** (1 - shape["cusp"]))
    middles = (offsets[1:] + offsets[:-1]) / 2
    slopes = np.array([side_of(y) * basin.slope(side_of(y), abs(y)) for y in middles])
    return list(np.append(0, np.cumsum((slopes - shape.get("tilt", 0.0)) * np.diff(offsets))))


def _basin(x: float, m: float, left: tuple[float, ...], right: tuple[float, ...]) -> float:
    """Choosing the side first takes half the operations of `piecewise_linear`."""
    to_thirds, slope, a, b, c, d = left if x < m else right
    t = (x - m) * to_thirds
    near = a * min(t, CORNERS[1]) + b * min(t, CORNERS[2])
    far = c * min(t, CORNERS[3]) + d * min(t, CORNERS[4])
    return slope + near + far


def _cusp(x: float, m: float, power: float) -> float:
    return math.copysign(math.pow(abs(x - m), -power), x - m)
