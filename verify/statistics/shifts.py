"""Whether two counts of independent trials come from one probability."""

import bisect
from typing import NamedTuple

lazy from scipy.stats import hypergeom  # slow to import

from verify.statistics.intervals import proportion

POWER = 0.9


class Count(NamedTuple):
    hits: int
    trials: int

    @property
    def misses(self) -> Count:
        return Count(self.trials - self.hits, self.trials)


def fisher(old: Count, new: Count) -> float:
    """The p-value of Fisher's exact test, as twice the smaller tail."""
    return min(1.0, 2 * _tail(old, new), 2 * _tail(old.misses, new.misses))


def detectable(old: Count, level: float) -> float:
    """The least shift, up or down, that as many trials again would show nine times in ten.

    It is solved from the exact tails: statsmodels' power functions use the normal
    approximation, which promises too much for rare events.
    """
    shifts = (_detectable_rise(each, level) for each in (old, old.misses))
    return max((shift for shift in shifts if shift is not None), default=1.0)


def _detectable_rise(old: Count, level: float) -> float | None:
    def alarms(hits: int) -> bool:
        return 2 * _tail(old, Count(hits, old.trials)) <= level

    fewest = bisect.bisect_left(range(old.trials + 1), True, lo=old.hits, key=alarms)
    if fewest > old.trials:
        return None
    # At this probability, fewer hits than that have the chance 1 - POWER.
    return proportion(fewest - 1, old.trials, 2 * (1 - POWER)).high - old.hits / old.trials


def _tail(old: Count, new: Count) -> float:
    """The chance that the new trials hold so many of all the hits."""
    trials, hits = old.trials + new.trials, old.hits + new.hits
    return float(hypergeom.sf(new.hits - 1, trials, hits, new.trials))
