"""A noise's tails at sizes beyond floating point, and how fast its queue's tail falls.

Up to 10^12 a tail is read from a grid, rounded to the safe side. From there on a heavy tail is its
power and its logarithm, to twelve digits, and a light one is 0.
"""

import functools
import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from verify.common.arrays import Floats
from verify.noises import Noise

SIZES = np.r_[0, np.geomspace(0.03, 1e3, 200), np.geomspace(1.1e3, 1e12, 200)]
LOG_FAR = math.log(SIZES[-1])
BEYOND = np.geomspace(SIZES[-1], 1e100, 400)  # where the moments' integrals are finished
RATES = np.geomspace(1e-11, 10, 350)


class FarTail:
    """P(side * xi > y) for one side, 1 or -1, of a noise."""

    def __init__(self, noise: Noise, side: int) -> None:
        self._heavy = math.isfinite(noise.tail_index)
        self._index = noise.tail_index if self._heavy else 0.0
        self._log_power = getattr(noise, "log_power", 0.0)
        self.on_grid: Floats = noise.sf(SIZES) if side > 0 else noise.cdf(-SIZES)

    def log_draws_above(
        self, log_count: Callable[[float], Floats], log_u: Floats, log_share: Floats, *, most: bool
    ) -> Floats:
        """ln(n P(side * xi > share * u)), at `most` or else at least.

        `log_count(power)` is ln(n / u^power), so that the powers of u in n and in the tail cancel.
        """
        log_y = log_u + log_share
        cell = _cell_above(log_y) - (most & (log_y < LOG_FAR))
        with np.errstate(divide="ignore"):
            log_tail = np.log(self.on_grid)[cell]
        log_slow_part = (
            log_tail
            + self._index * np.minimum(log_y, LOG_FAR)
            + self._log_power * np.log(np.maximum(log_y / LOG_FAR, 1))
        )
        return log_count(self._index) - self._index * log_share + log_slow_part

    def integral(self, power: float) -> tuple[float, float]:
        """At least the integral of the tail against d(y^power): on the grid, and beyond it."""
        near = self.on_grid[:-1] @ np.diff(SIZES**power)
        fall = (BEYOND / SIZES[-1]) ** -self._index * (np.log(BEYOND) / LOG_FAR) ** self._log_power
        return float(near), float(self.on_grid[-1] * fall[:-1] @ np.diff(BEYOND**power))


class Queue:
    """The queue W with arrivals xi, whose tails are `towards` and `away`, and a constant service.

    If no draw exceeds y, then P(W > w) <= exp(-s w) for each s that is admissible, which means
    that E exp(s min(xi, y)) <= exp(s service).
    """

    def __init__(self, towards: FarTail, away: FarTail, service: float, index: float) -> None:
        self._towards, self._away, self._service = towards, away, service
        self._order = min(2, (1 + index) / 2)  # of a moment that is finite

    def decay(self, log_y: Floats) -> Floats:
        """s y, for the largest admissible s that is known."""
        decay, near = self._far_decay(log_y), log_y < LOG_FAR
        cells = _cell_above(log_y[near])
        decay[near] = self._rates_on_grid(int(cells.max(initial=1)))[cells] * np.exp(log_y[near])
        return decay

    def _rates_on_grid(self, cells: int) -> Floats:
        """The largest admissible s of `RATES`, for each y of `SIZES` within so many cells.

        As the mean is 0, (E exp(s min(xi, y)) - 1)/s is at most a gain from each tail: the integral
        up to y of (e^(sx) - 1) P(xi > x), and that of (1 - e^(-sx)) P(xi < -x) over all x > 0.
        """
        gain_away = _weights()[1] @ self._away.on_grid[:-1] + self._away.integral(1)[1]
        affordable_gain = np.expm1(RATES * self._service) / RATES
        gain_towards = _running_gains(self._towards.on_grid.tobytes())[:, :cells]
        admissible = gain_towards <= (affordable_gain - gain_away)[:, None]
        # A smaller s is admissible whenever a larger one is, so it is enough to count them.
        return np.append(0, np.append(0, RATES)[np.count_nonzero(admissible, axis=0)])

    def _far_decay(self, log_y: Floats) -> Floats:
        """With p the order, s is admissible if s^(p - 1) e^(sy) E|xi|^p <= service.

        That is (sy)^(p - 1) e^(sy) <= e^budget, which sy = budget - (p - 1) ln(budget) meets.
        """
        p = self._order
        moment = sum(self._towards.integral(p)) + sum(self._away.integral(p))
        budget = (p - 1) * log_y + math.log(self._service / moment)
        return np.where(budget > 1, budget - (p - 1) * np.log(np.maximum(budget, 1)), 0)


def _cell_above(log_y: Floats) -> NDArray[np.intp]:
    """The index of the least size of the grid that is at least y, or of the last."""
    cells, near = np.full(np.shape(log_y), len(SIZES) - 1), log_y < LOG_FAR  # most are far
    cells[near] = 1 + np.searchsorted(np.log(SIZES[1:-1]), log_y[near])
    return cells


@functools.lru_cache(maxsize=4)  # a check asks again and again of one noise's two tails
def _running_gains(tail_on_grid: bytes) -> Floats:
    return np.cumsum(_weights()[0] * np.frombuffer(tail_on_grid)[:-1], axis=1)


@functools.cache
def _weights() -> tuple[Floats, Floats]:
    """Upper sums' weights for e^(sx) - 1 and for 1 - e^(-sx): a row an s, a column a cell."""
    exponents, widths = np.minimum(np.outer(RATES, SIZES[1:]), 600), np.diff(SIZES)
    return np.expm1(exponents) * widths, -np.expm1(-exponents) * widths
