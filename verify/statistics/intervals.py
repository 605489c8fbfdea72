"""Two-sided intervals that miss the truth with probability at most `level`, at every size.

Each end misses it with at most half that probability.
"""

import bisect
import functools
import math
from typing import NamedTuple

from scipy import special
lazy from scipy import optimize

from verify.common.arrays import Floats


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float

    @property
    def radius(self) -> float:
        return (self.high - self.low) / 2 if self.high > self.low else 0.0


def proportion(hits: int, trials: int, level: float) -> Interval:
    """Clopper and Pearson's interval.

    Its ends are held against the binomial tail, and solved from that if need be: SciPy's inverse
    beta function, and so statsmodels' `proportion_confint`, is wrong near 1,000 hits.
    """
    if not 0 <= hits <= trials or trials == 0:
        raise ValueError(f"{hits} hits in {trials} trials is impossible")
    low = _least_probability(hits, trials, level / 2)
    return Interval(hits / trials, low, 1 - _least_probability(trials - hits, trials, level / 2))


def _least_probability(hits: int, trials: int, tail: float) -> float:
    if hits == 0:
        return 0.0

    def excess(log_p: float) -> float:
        chance = special.betainc(hits, trials - hits + 1, math.exp(log_p))
        return math.log(max(float(chance), 1e-300) / tail)

    guess = float(special.betaincinv(hits, trials - hits + 1, tail))
    if guess > 0 and abs(excess(math.log(guess))) < 1e-9:
        return guess
    # Markov's inequality gives the lower end of the bracket.
    return math.exp(optimize.brentq(excess, math.log(tail * hits / trials / 2), 0, xtol=1e-14))


def bounded_mean(
    mean: float, variance: float, trials: int, bounds: tuple[float, float], level: float
) -> Interval:
    """The empirical Bernstein interval of Maurer and Pontil, from the unbiased variance."""
    low, high = bounds
    log = math.log(4 / level)
    radius = math.sqrt(2 * variance * log / trials) + 7 * (high - low) * log / (3 * (trials - 1))
    return Interval(mean, max(low, mean - radius), min(high, mean + radius))


def quantile(ordered: Floats, q: float, level: float) -> Interval:
    """Between two order statistics. It holds for laws with atoms too."""
    n = len(ordered)
    below, above = (_spare_ranks(n, share, level / 2) for share in (q, 1 - q))
    low = ordered[below - 1] if below else -math.inf
    high = ordered[n - above] if above else math.inf
    return Interval(float(ordered[math.ceil(q * n) - 1]), float(low), float(high))


@functools.lru_cache(maxsize=4096)  # the same looks and levels come at every point
def _spare_ranks(n: int, q: float, tail: float) -> int:
    """The largest k with P(Binomial(n, q) < k) <= tail."""
    return bisect.bisect(
        range(1, n + 1), tail, key=lambda k: float(special.betaincc(k, n - k + 1, q))
    )
