"""A user's continuous SciPy law, centred, and refused where SciPy's numbers disagree."""

import math
import warnings
from typing import Any

import numpy as np
from scipy import integrate

from verify.errors import require
from verify.noises.noise import Continuous, Floats
from verify.noises.quantiles import RELATIVE_ERROR

_CHECKED_TAILS = np.logspace(-12, -1, 12)


class SciPyLaw(Continuous):
    """A frozen continuous law, such as `scipy.stats.gamma(3)`, less its mean."""

    def __init__(self, frozen: Any) -> None:
        is_frozen = hasattr(frozen, "dist") and hasattr(frozen.dist, "pdf")
        remedy = "pass one such as scipy.stats.gamma(3); for atoms use noises.discrete"
        require(is_frozen, "frozen", frozen, "it must be a frozen continuous SciPy law", remedy)
        self._frozen, self._mean = frozen, float(frozen.mean())
        rule = f"it must have a finite mean, and SciPy gives {self._mean}"
        require(math.isfinite(self._mean), "frozen", self, rule, "check its parameters")
        variance = float(frozen.var())
        self.variance = variance if variance > 0 else math.inf
        self.kinks = tuple(end - self._mean for end in frozen.support() if math.isfinite(end))
        left, right = (self._checked_tail_index(sign) for sign in (-1, 1))
        self.tail_index = min(left, right)
        self.two_power_tails = math.isfinite(left) and math.isclose(left, right, rel_tol=1e-3)

    def __repr__(self) -> str:
        arguments = [
            *map(str, self._frozen.args),
            *(f"{k}={v}" for k, v in self._frozen.kwds.items()),
        ]
        return f"scipy.stats.{self._frozen.dist.name}({', '.join(arguments)})"

    def upper_tail(self, x: Floats, sign: int) -> Floats:
        tail = self._frozen.sf if sign > 0 else self._frozen.cdf
        return np.asarray(tail(sign * x + self._mean))

    def upper_quantile(self, p: Floats, sign: int) -> Floats:
        # Many laws form 1 - p, which is 1 below this.
        quantile = self._frozen.isf if sign > 0 else self._frozen.ppf
        return np.asarray(sign * (quantile(np.maximum(p, 2.0**-52)) - self._mean))

    def _checked_tail_index(self, sign: int) -> float:
        """Hold the quantiles against the density, then read the index off the far tail."""
        x = self.upper_quantile(_CHECKED_TAILS, sign)
        with warnings.catch_warnings(action="ignore"):
            between = np.abs(
                integrate.tanhsinh(self._density, x[1:], x[:-1], args=(sign,)).integral
            )
        agree = np.allclose(between, np.diff(_CHECKED_TAILS), rtol=2 * RELATIVE_ERROR, atol=0)
        rule = f"SciPy's {'upper' if sign > 0 else 'lower'} tail disagrees with its own density"
        require(agree, "frozen", self, rule, "use a law of verify.noises, or noises.from_samples")
        if x[4] <= 0:
            return math.inf
        far, near = (math.log(100) / math.log(x[k] / x[k + 2]) for k in (0, 2))
        return far if math.isclose(far, near, rel_tol=0.02) and far < 20 else math.inf

    def _density(self, x: Floats, sign: Floats) -> Floats:
        return np.asarray(self._frozen.pdf(sign * x + self._mean))
