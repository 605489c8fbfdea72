"""Continuous laws whose tails and quantiles have formulas."""

import functools
import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from verify.common.arrays import Floats
from verify.common.errors import is_finite, require, require_positive
from verify.noises.draws import Draw
from verify.noises.noise import Continuous


@dataclass
class Gaussian(Continuous):
    """The normal law with standard deviation `sigma`."""

    sigma: float = 1.0

    def __post_init__(self) -> None:
        self.variance = require_positive("sigma", self.sigma) ** 2

    def upper_tail(self, x: Floats, sign: int) -> Floats:
        """P(sign * xi > x)."""
        return np.asarray(special.ndtr(-x / self.sigma))

    def upper_quantile(self, p: Floats, sign: int) -> Floats:
        """The x with P(sign * xi > x) = p."""
        return -self.sigma * special.ndtri(p)

    @functools.cached_property
    def draw(self) -> Draw:
        """What the kernel needs in order to sample it."""
        return _gaussian_draw(self.sigma) if type(self) is Gaussian else self._tabulated()


@functools.lru_cache(maxsize=64)
def _gaussian_draw(sigma: float) -> Draw:
    """Shared, since a Gaussian is often made anew for each call."""
    return Gaussian(sigma)._tabulated()


@dataclass
class StudentT(Continuous):
    """Student's law, whose tail index is its degrees of freedom `df`."""

    df: float
    two_power_tails = True

    def __post_init__(self) -> None:
        self.tail_index = require_tail_index("df", self.df)
        self.variance = self.df / (self.df - 2) if self.df > 2 else math.inf

    def upper_tail(self, x: Floats, sign: int) -> Floats:
        """P(sign * xi > x)."""
        return np.asarray(special.stdtr(self.df, -x))

    def upper_quantile(self, p: Floats, sign: int) -> Floats:
        """The x with P(sign * xi > x) = p."""
        return -np.asarray(special.stdtrit(self.df, p), float)


@dataclass
class DoubleExponential(Continuous):
    """+Exp(alpha) with probability alpha/(alpha + beta), otherwise -Exp(beta): the centred mix."""

    alpha: float
    beta: float
    kinks = (0.0,)

    def __post_init__(self) -> None:
        self.variance = (
            2 / require_positive("alpha", self.alpha) / require_positive("beta", self.beta)
        )
        self.split = self.beta / (self.alpha + self.beta)

    def _side(self, sign: int) -> tuple[float, float, float]:
        """The mass and rate of this side, and the other side's rate."""
        near, far = (self.alpha, self.beta)[::sign]
        return near / (near + far), near, far

    def upper_tail(self, x: Floats, sign: int) -> Floats:
        """P(sign * xi > x)."""
        mass, near, far = self._side(sign)
        size = np.minimum(np.abs(x), 1e3 / min(near, far))  # exp is 0 long before the cap
        return np.where(
            x >= 0, mass * np.exp(-near * size), mass - (1 - mass) * np.expm1(-far * size)
        )

    def upper_quantile(self, p: Floats, sign: int) -> Floats:
        """The x with P(sign * xi > x) = p."""
        mass, near, far = self._side(sign)
        return np.where(p <= mass, np.log(mass / p) / near, np.log((1 - p) / (1 - mass)) / far)


def require_tail_index(name: str, value: float) -> float:
    """The index, if a law with it has a mean."""
    rule = "the tail index must be finite and above 1, or the noise has no mean"
    require(is_finite(value) and value > 1, name, value, rule, "use one such as 1.5")
    return float(value)


def require_skew(skew: float) -> float:
    """The skew, if it is from -1 to 1."""
    inside = is_finite(skew) and abs(skew) <= 1
    require(inside, "skew", skew, "it must be from -1 to 1", "use 0 for a symmetric law")
    return float(skew)
