"""Closed forms for the runaway walk under double-exponential noise, in the limit.

The noise is +Exp(alpha) or -Exp(beta), mixed to have mean 0. Exponential tails have no memory, so
the walk lands at -Exp(beta) whenever it crosses downwards and at +Exp(alpha) whenever it crosses
upwards, whatever came before. Everything here follows from that.
"""

import math
from dataclasses import dataclass
from functools import cached_property

from scipy.special import exprel
lazy from scipy.optimize import brentq

from verify.common.approx import Approx
from verify.common.errors import is_finite, require, require_count, require_positive

_ROOT_TOLERANCE = 1e-13  # relative


@dataclass(frozen=True)
class ExponentialWalk:
    """The runaway walk on the whole line, with noise `double_exponential(alpha, beta)`."""

    alpha: float
    beta: float
    c_left: float
    c_right: float

    def __post_init__(self) -> None:
        for name in ("alpha", "beta", "c_left", "c_right"):
            require_positive(name, getattr(self, name))

    @cached_property
    def p_down(self) -> Approx:
        """The chance of ever going below 0, from 0."""
        return _crossing(self.beta, self.alpha, self.c_right)

    @cached_property
    def p_up(self) -> Approx:
        """The chance of ever reaching 0, from just below it."""
        return _crossing(self.alpha, self.beta, self.c_left)

    @property
    def mu_down(self) -> Approx:
        """The root in (0, beta) of E exp(-mu (xi + c_right)) = 1."""
        return self.beta * (1 - self.p_down)

    @property
    def mu_up(self) -> Approx:
        """The root in (0, alpha) of E exp(mu (xi - c_left)) = 1."""
        return self.alpha * (1 - self.p_up)

    def crosses(self, times: int, start: float = 0.0) -> Approx:
        """The chance of changing sides at least that often, from a start >= 0."""
        count = require_count("times", times, 0, 1000)
        first, (up, down) = self._first_crossing(start), self._returns
        return first * up ** (count // 2) * down ** ((count - 1) // 2) if count else Approx(1.0)

    def exits_left(self, start: float = 0.0) -> Approx:
        """P(X -> -infinity) from a start >= 0: the walk crosses an odd number of times."""
        up, down = self._returns
        return self._first_crossing(start) * (1 - up) / (1 - up * down)

    def _first_crossing(self, start: float) -> Approx:
        rule, remedy = "it must be a finite number, 0 or more", "use RunawayWalk left of 0"
        require(is_finite(start) and start >= 0, "start", start, rule, remedy)
        decay = math.exp(-self.mu_down.value * start)
        return self.p_down * Approx(decay, decay * math.expm1(self.mu_down.error * start))

    @property
    def _returns(self) -> tuple[Approx, Approx]:
        """The chances of crossing back up, and back down: p exp(-mu y) at a random landing y."""
        up = self.p_up * self.beta / (self.beta + self.mu_up)
        return up, self.p_down * self.alpha / (self.alpha + self.mu_down)


def _crossing(towards: float, away: float, drift: float) -> Approx:
    """1 - mu / towards, where mu^2 / ((away + mu) (towards - mu)) = exp(mu drift) - 1.

    Solving for the probability and not for mu keeps its digits when it is tiny, and dividing
    by mu removes the trivial root.
    """

    def excess(p: float) -> float:
        mu = towards * (1 - p)
        return float(p * towards * (away + mu) * drift - mu / exprel(mu * drift))

    p = brentq(excess, 0.0, 1.0, xtol=1e-300, rtol=_ROOT_TOLERANCE / 10, maxiter=500)
    return Approx(p, p * _ROOT_TOLERANCE * (1 + towards * drift) + 1e-300)
