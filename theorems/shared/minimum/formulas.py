"""What Section 2.1 predicts, as plain functions of the step size, the noise and the landscape."""

import math
from collections.abc import Sequence

import numpy as np

from verify.common.arrays import Floats
lazy from verify.noises import Noise


def step_window(eps: float, noise: Noise) -> tuple[float, float]:
    """Theorems 2.1 and 2.3 ask for many more steps than the first, many fewer than the second."""
    return 1 / eps, eps**-2 if noise.meets_h2 else 1 / float(noise.tail(1 / eps))


def width(
    eps: float, curvature: float, index: float = 2, scale: float = 1, steps: float = math.inf
) -> float:
    """The scale of x_n about its centre on a parabola, for 0 < eps * curvature < 2.

    It is exact for stable noise of this index and scale, and of order eps^(1 - 1/index).
    With index 2 and any noise of standard deviation `scale`, it is the standard deviation.
    """
    memory = abs(1 - eps * curvature) ** index
    return float(eps * scale * ((1 - memory**steps) / (1 - memory)) ** (1 / index))


def kink_width(eps: float, slope: float, variance: float) -> float:
    """E|x - m| in equilibrium on f = slope * |x - m|."""
    return eps * (variance + slope**2) / (2 * slope)


def hop_rate(eps: float, noise: Noise, left: float, right: float) -> float:
    """The chance a step that one jump leaves a basin whose ends are this far from its minimum.

    An end may be infinitely far. Only under power tails is this how a basin is left.
    """
    down = noise.cdf(-left / eps) if math.isfinite(left) else 0.0
    up = noise.sf(right / eps) if math.isfinite(right) else 0.0
    return float(down + up)


def hop_chance(steps: float, rate: float) -> float:
    """The chance of one hop or more in so many steps."""
    return -math.expm1(-steps * rate)


def generator(
    minima: Sequence[float], maxima: Sequence[float], alpha: float, right_share: float = 0.5
) -> Floats:
    """The rates of the limit chain, in the time t = n H(1/eps).

    A jump longer than d comes at the rate d^-alpha, and a share kappa / (1 + kappa) of such jumps
    goes right. The rate from one well to another is that of jumps from its minimum into the other.
    """
    offsets = np.array([-np.inf, *maxima, np.inf]) - np.array(minima)[:, None]
    beyond = np.where(offsets > 0, right_share, right_share - 1) * np.abs(offsets) ** -alpha
    return np.asarray(-np.diff(beyond, axis=1))
