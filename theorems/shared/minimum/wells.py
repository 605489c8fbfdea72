"""Single wells with their minimum at 0, in which whole octaves of runs are cheap to simulate."""

import math
from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

import verify
from theorems.shared.minimum.basins import Basin
from verify.regions import log_uniform, uniform
lazy from verify.landscapes import Landscape

WellShape = dict[str, float]


def wells(slope: st.SearchStrategy[float]) -> st.SearchStrategy[WellShape]:
    """Smooth and kinked wells, whose two sides each draw a slope."""
    kink = st.sampled_from([0.0, 0.5, 1.0])
    return st.fixed_dictionaries(
        {"left": slope, "right": slope, "kink": kink, "core": uniform(0.05, 0.5)}
    )


SLOPE = log_uniform(0.5, 3)
WELLS = wells(SLOPE)
V_WELL = {"left": 1.0, "right": 1.0, "kink": 1.0, "core": 0.05}
GENTLE_V = {**V_WELL, "left": 0.5, "right": 0.5}
CUSP = {**V_WELL, "left": 5.0, "right": 5.0, "cusp": 0.95}


@dataclass(frozen=True)
class Well:
    """A minimum at 0, with slopes `left` and `right` from the distance `core` on.

    Nearer in, the slopes fall linearly to `kink` times that: 0 is a smooth well, 1 a V. A `cusp`
    p adds |x|^-p to both slopes, which takes the well out of the theorems' class.
    """

    left: float
    right: float
    kink: float = 1.0
    core: float = 1.0
    cusp: float = 0.0

    def landscape(self, pull: float = 1.0, bias: float = 0.0) -> Landscape:
        """For the simulator. `pull` multiplies the gradient, and `bias` is the noise's mean."""
        shape = (pull * self.left, pull * self.right, self.kink, (1 - self.kink) / self.core, bias)
        if self.cusp:
            return verify.landscapes.from_gradient(_with_cusp, self.cusp, *map(float, shape))
        return verify.landscapes.from_gradient(_gradient, *map(float, shape))

    def basin(self, pull: float = 1.0) -> Basin:
        """The same well for the bounds, which so share no code with the simulated gradient."""
        left, right = (
            {"width": 3 * self.core, "slopes": [self.kink * c, c, c], "bounded": False}
            for c in (self.left, self.right)
        )
        shape = {"minimum": 0.0, "left": left, "right": right}
        cusp = {"cusp": self.cusp} if self.cusp else {}
        return Basin(shape | cusp, pull * max(self.left, self.right))


def outline(shape: WellShape) -> list[float]:
    """Heights of the well at evenly spaced points, for the report's sketch."""
    well, x = Well(**shape), np.linspace(-1, 1, 41)
    middles = (x[:-1] + x[1:]) / 2
    share = np.minimum(1, well.kink + (1 - well.kink) * abs(middles) / well.core)
    rises = np.where(middles > 0, well.right, -well.left) * share * np.diff(x)
    spike = abs(x) ** (1 - well.cusp) / (1 - well.cusp) if well.cusp else 0
    return list(map(float, np.r_[0, np.cumsum(rises)] + spike))


def _gradient(
    x: float, left: float, right: float, kink: float, growth: float, bias: float
) -> float:
    return (right if x >= 0 else -left) * min(1.0, kink + growth * abs(x)) - bias


def _with_cusp(
    x: float, cusp: float, left: float, right: float, kink: float, growth: float, bias: float
) -> float:
    return _gradient(x, left, right, kink, growth, bias) + math.copysign(abs(x) ** -cusp, x)
