"""The chance that a walk with constant drift ever crosses 0, by Spitzer's series.

For the walk W_n with drift away from 0,  1 - P(it ever crosses) = exp(-sum P(W_n is across) / n).
The series needs the law of every W_n, which is at hand for Gaussian, stable and lattice noise.
For any other noise the same probability comes from the integral equation.
"""

import math
from collections.abc import Callable

import numpy as np

from verify.common.approx import Approx
from verify.common.errors import require, require_positive
from verify.noises import Discrete, Gaussian, Noise, Stable
from verify.oracles import lattice
from verify.oracles.cells import CDF_ERROR, Array
from verify.oracles.walk import RunawayWalk

_TERMS = 1024  # summed one by one; the rest of the series is an integral
_MOST_CONVOLUTIONS = 20_000


def p_down(noise: Noise, c_right: float) -> Approx:
    """P(S_n + n c_right < 0 for some n >= 1), where S_n sums the noise."""
    require_positive("c_right", c_right)
    if isinstance(noise, Discrete):
        return _crossing(_lattice_series(c_right + noise.values, noise.probabilities, ties=False))
    if isinstance(noise, Gaussian | Stable):
        return _crossing(_stable_series(lambda x: noise.cdf(-x), _index(noise), c_right))
    return RunawayWalk(noise, c_right, c_right).crosses(1)


def p_up(noise: Noise, c_left: float) -> Approx:
    """P(S_n - n c_left >= 0 for some n >= 1). Unlike in `p_down`, landing on 0 counts."""
    require_positive("c_left", c_left)
    if isinstance(noise, Discrete):
        return _crossing(_lattice_series(c_left - noise.values, noise.probabilities, ties=True))
    if isinstance(noise, Gaussian | Stable):
        return _crossing(_stable_series(noise.sf, _index(noise), c_left))
    return RunawayWalk(noise, c_left, c_left, start=-math.ulp(0.0)).crosses(1)


def _index(noise: Gaussian | Stable) -> float:
    return noise.alpha if isinstance(noise, Stable) else 2.0


def _crossing(series: Approx) -> Approx:
    value = -math.expm1(-series.value)
    return Approx(value, (1 - value) * math.expm1(series.error))


def _stable_series(tail: Callable[[Array], Array], alpha: float, drift: float) -> Approx:
    """S_n has the law of n^(1/alpha) xi, so term n is tail(drift n^(1 - 1/alpha)) / n."""
    power = 1 - 1 / alpha

    def total(terms: int) -> float:
        n = np.arange(1.0, terms + 1)
        rest = _log_integral(tail, drift * (terms + 0.5) ** power, panels=terms // 8) / power
        return float((tail(drift * n**power) / n).sum()) + rest

    rough, best = total(_TERMS // 2), total(_TERMS)
    return Approx(best, abs(best - rough) + CDF_ERROR * (1 + math.log(_TERMS) + 1 / power))


def _log_integral(tail: Callable[[Array], Array], low: float, panels: int) -> float:
    """The integral of tail(x) / x from `low` on; after 32 e-folds any tail with a mean is spent."""
    points, weights = np.polynomial.legendre.leggauss(4)
    width = 32 / panels
    logs = width * (np.arange(panels)[:, None] + (points + 1) / 2)
    return float((tail(low * np.exp(logs)) @ weights).sum() * width / 2)


def _lattice_series(jumps: Array, probabilities: Array, *, ties: bool) -> Approx:
    """Convolve until Chernoff's bound, P(W_n <= 0) <= ratio^n, makes the rest negligible."""
    ratio = float(lattice.decay_rates(jumps, probabilities)[1].min())
    terms = math.ceil(math.log(lattice.ROUNDING) / math.log(ratio)) if ratio < 1 else math.inf
    rule, remedy = "the series converges too slowly at so weak a drift", "use a steeper slope"
    require(terms <= _MOST_CONVOLUTIONS, "slope", float(jumps @ probabilities), rule, remedy)
    steps = np.rint(jumps / lattice.span_of(jumps)).astype(np.int64)
    lowest, stride = int(steps.min()), int(np.gcd.reduce(steps - steps.min())) or 1
    kernel = np.bincount((steps - lowest) // stride, probabilities)
    law, total = np.ones(1), 0.0
    for n in range(1, int(terms) + 1):
        law = np.convolve(law, kernel)  # law[i] = P(W_n = (n lowest + i stride) span)
        total += law[: max(0, (-n * lowest - (not ties)) // stride + 1)].sum() / n
    return Approx(float(total), lattice.ROUNDING * (1 + 1 / (terms * (1 - ratio))))
