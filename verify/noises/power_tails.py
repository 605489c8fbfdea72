"""Heavy-tailed laws made of a size and a sign.

The sign is positive with probability (1 + skew)/2, and the mean that this brings is subtracted.
"""

import math
from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
lazy from scipy import integrate

from verify.common.arrays import Floats
from verify.common.errors import is_finite, require
from verify.noises.closed_forms import require_skew, require_tail_index
from verify.noises.noise import Continuous


@dataclass
class _SignedSize(Continuous):
    alpha: float
    skew: float = 0.0

    @abstractmethod
    def _beyond(self, u: Floats) -> Floats:
        """P(size > u), for u >= 0."""

    @abstractmethod
    def _size(self, p: Floats) -> Floats:
        """Its inverse."""

    @abstractmethod
    def _moment(self, order: int) -> float: ...

    def __post_init__(self) -> None:
        self.tail_index = require_tail_index("alpha", self.alpha)
        self.two_power_tails = abs(require_skew(self.skew)) < 1
        self.split = (1 - self.skew) / 2 if self.two_power_tails else 0.5
        self._mean = self.skew * self._moment(1) if self.skew else 0.0
        self.variance = self._moment(2) - self._mean**2
        least = float(self._size(np.ones(1))[0])
        self.kinks = tuple(sorted({s * least - self._mean for s in (-1, 1) if s * self.skew > -1}))

    def upper_tail(self, x: Floats, sign: int) -> Floats:
        """P(sign * xi > x)."""
        up, raw = (1 + sign * self.skew) / 2, x + sign * self._mean
        beyond = self._beyond(np.abs(raw))
        return np.where(raw > 0, up * beyond, up + (1 - up) * (1 - beyond))

    def upper_quantile(self, p: Floats, sign: int) -> Floats:
        """The x with P(sign * xi > x) = p."""
        up = (1 + sign * self.skew) / 2
        share = np.where(p <= up, p, 1 - p) / np.where(p <= up, up, 1 - up)
        return np.where(p <= up, 1, -1) * self._size(share) - sign * self._mean


@dataclass
class Pareto(_SignedSize):
    """P(size > u) = u^-alpha for u >= 1."""

    def _beyond(self, u: Floats) -> Floats:
        return np.maximum(u, 1) ** -self.alpha

    def _size(self, p: Floats) -> Floats:
        return p ** (-1 / self.alpha)

    def _moment(self, order: int) -> float:
        return self.alpha / (self.alpha - order) if self.alpha > order else math.inf


@dataclass
class Lomax(_SignedSize):
    """P(size > u) = (1 + u)^-alpha ln(e + u)^log_power: a slowly varying factor, if wanted."""

    log_power: float = 0.0

    def __post_init__(self) -> None:
        valid = is_finite(self.log_power) and -10 <= self.log_power <= 2
        rule = "it must be from -10 to 2, which keeps the tail decreasing"
        require(valid, "log_power", self.log_power, rule, "use 0 for a plain power")
        super().__post_init__()

    def _log_factor(self, y: Floats) -> Floats:
        """The logarithm of the slowly varying factor, at u = exp(y) - 1."""
        return self.log_power * np.log(np.logaddexp(y, math.log(math.e - 1)))

    def _beyond(self, u: Floats) -> Floats:
        y = np.minimum(np.log1p(u), 1e3)
        return np.exp(self._log_factor(y) - self.alpha * y)

    def _size(self, p: Floats) -> Floats:
        log_p = np.log(p)
        y = -log_p / self.alpha
        for _ in range(12 if self.log_power else 0):  # Newton's method; 8 steps reach rounding
            excess = (math.e - 1) * np.exp(-y)  # (e + u)/(1 + u) - 1
            logarithm = y + np.log1p(excess)
            slope = self.alpha - self.log_power / ((1 + excess) * logarithm)
            step = (self.log_power * np.log(logarithm) - self.alpha * y - log_p) / slope
            y = np.maximum(y + step, 0)
            if np.all(np.abs(step) < 1e-9):  # the error left is about its square
                break
        return np.expm1(y)

    def _moment(self, order: int) -> float:
        if (self.alpha, -self.log_power) <= (order, 1):
            return math.inf
        if order == 2 and not self.log_power:
            return 2 / ((self.alpha - 1) * (self.alpha - 2))

        def integrand(y: Floats) -> Floats:
            rest = np.exp(self._log_factor(y) + (order - self.alpha) * y)
            return np.asarray(order * (-np.expm1(-y)) ** (order - 1) * rest)

        return float(integrate.tanhsinh(integrand, 0, np.inf).integral)
