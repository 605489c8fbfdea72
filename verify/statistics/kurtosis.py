"""A mean without bounds, where E(X - mean)^4 is at most `kurtosis` times the variance squared.

Half the squared difference Y of two outcomes has the variance as its mean, and E Y^2 is at most
(kurtosis + 3) / 2 times the square of that. As Y is not negative, its average has a sub-Gaussian
lower tail, and so has the sample variance, which averages Y over all pairs. That bounds the
variance from above, and Catoni's influence function then gives the interval.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from verify.common.arrays import Floats
from verify.statistics.intervals import Interval, bounded_mean

PILOT_SHARE = 1 / 16  # of the outcomes, which only centre and scale the rest
WINSORISED = 500  # squared differences: enough for an interval at the level of an audit
POWERS_OF_TWO = 2100  # that floating point has


def fewest_trials(kurtosis: float, level: float) -> float:
    """From here on the variance is at most twice its estimate.

    A quarter as many would bound it, but a law with no mean could then pass for one with this
    kurtosis.
    """
    return 8 * (kurtosis + 3) * math.log(8 / level)


def radius(deviation: float, kurtosis: float, trials: float, level: float) -> float:
    """About that of `mean_intervals`."""
    if trials < fewest_trials(kurtosis, level):
        return math.inf
    inflation = _variance_inflation(kurtosis, trials, level)
    return deviation * math.sqrt(2 * inflation * math.log(4 / level) / (1 - PILOT_SHARE) / trials)


def mean_intervals(values: Floats, kurtosis: float, levels: Sequence[float]) -> list[Interval]:
    """Each is the whole line while the sample is too small, or has over twice that kurtosis."""
    mean, n = float(values.mean()), len(values)
    if n < fewest_trials(kurtosis, min(levels)) or sample_kurtosis(values) > 2 * kurtosis:
        return [Interval(mean, -math.inf, math.inf)] * len(levels)
    origin, unit = float(values[0]), float(np.abs(values - values[0]).max())
    if unit == 0:
        return [Interval(origin, origin, origin)] * len(levels)
    scaled = (values - origin) / unit
    logs = [math.log(4 / level) for level in levels]
    catoni, variance = _Catoni(scaled, sum(logs) / len(logs)), float(scaled.var(ddof=1))

    def interval(level: float, log: float) -> Interval:
        ends = catoni.ends(variance * _variance_inflation(kurtosis, n, level), log)
        low, high = (origin + unit * end for end in ends)
        return Interval(min(max(mean, low), high), low, high)

    return list(map(interval, levels, logs, strict=True))


def sample_kurtosis(values: Floats) -> float:
    deviations = values - values.mean()
    if np.ptp(values) <= 1e-14 * abs(values[0]):  # no spread but rounding
        return 1.0
    squares = (deviations / np.abs(deviations).max()) ** 2
    return float(squares @ squares / len(values) / squares.mean() ** 2)


def contradicts(values: Floats, kurtosis: float, level: float) -> bool:
    """Whether the sample shows a larger kurtosis. If there is none, that has the chance `level`.

    Capping Y only lowers E Y^2 / (E Y)^2, and makes both moments those of bounded outcomes.
    """
    pairs = len(values) // 2
    distances = np.abs(values[:pairs] - values[pairs : 2 * pairs])
    if (varying := int(np.count_nonzero(distances))) <= WINSORISED:
        return False
    for capped in {WINSORISED, max(varying // 100, WINSORISED)}:
        cap = 2.0 ** math.floor(math.log2(np.partition(distances, -capped)[-capped]))
        squares = np.minimum(distances / cap, 1.0) ** 2
        first, second = (
            bounded_mean(each.mean(), each.var(ddof=1), pairs, (0, 1), level / POWERS_OF_TWO)
            for each in (squares, squares**2)
        )
        if second.low > (kurtosis + 3) / 2 * first.high**2:
            return True
    return False


def _variance_inflation(kurtosis: float, trials: float, level: float) -> float:
    return 1 / (1 - math.sqrt((kurtosis + 3) * math.log(8 / level) / (trials // 2)))


class _Catoni:
    """Catoni's estimator, with a scale that suits the chance exp(-log) of missing."""

    def __init__(self, values: Floats, log: float) -> None:
        pilot, self._rest = np.split(values, [math.ceil(PILOT_SHARE * len(values))])
        self._mean, self._centre = float(values.mean()), float(pilot.mean())
        spread = float(pilot.std())
        self._scale = math.sqrt(2 * log / len(self._rest)) / spread if spread else math.inf

    def ends(self, variance: float, log: float) -> tuple[float, float]:
        """Each misses the mean with a chance of at most exp(-log), if `variance` is a bound."""
        mean, centre, scale = self._mean, self._centre, self._scale
        # By Chebyshev's and Hoeffding's inequalities half the outcomes lie within two standard
        # deviations of the mean, so their average lies within 3.5.
        reach = 3.5 * math.sqrt(variance)
        if scale * (abs(mean - centre) + reach) >= 1:
            return mean - reach, mean + reach
        slack = scale**2 * variance / 2 + log / len(self._rest)

        def least(seen: float) -> float:
            """The least u = scale (mean - centre) above -1 with u + u^2 / 2 + slack >= seen."""
            return math.sqrt(max(1 + 2 * (seen - slack), 0)) - 1

        low = centre + least(self._influence) / scale
        high = centre - least(-self._influence) / scale
        return max(low, mean - reach), min(high, mean + reach)

    @cached_property
    def _influence(self) -> float:
        deviations = self._rest - self._centre
        sizes = self._scale * np.abs(deviations)
        return float(np.copysign(np.log1p(sizes * (1 + sizes / 2)), deviations).mean())
