"""The quantities that are measured from one sampler, or known without sampling."""

import math
from collections.abc import Callable
from typing import Any, Unpack

import numpy as np

from verify.claims.closures import Captured
from verify.claims.evidence import Evidence, Observable, Sampler
from verify.claims.statements import ROUNDING, Number, Options, Quantity, Statement, number, state
from verify.errors import Mistake, is_finite
from verify.statistics import intervals
from verify.statistics.intervals import Floats, Interval
from verify.statistics.tallies import Hits, Moments, Values

Reader = Callable[[Any], Any] | None


class Probability(Quantity):
    """The chance that a trial's outcome is True."""

    kind, possible = "probability", (0.0, 1.0)

    def __init__(self, sampler: Sampler, of: Reader = None) -> None:
        self.observables = (Observable(sampler, of, Hits),)

    def interval(self, evidence: Evidence, level: float) -> Interval:
        tally = evidence[self.observables[0]]
        return intervals.proportion(tally.hits, tally.trials, level)

    def resolution_at(self, claimed: float, standard: float) -> float:
        """At the standard 0.02, 40% of a small probability, so that half or double would fail.

        Near 0 that has no floor; near 1, and at exactly 0, it is a twentieth of the standard.
        """
        floor = standard / 20
        if claimed <= 0:
            return floor
        share = min(20 * standard, 0.4)
        return min(standard, share * claimed, max(floor, share * (1 - claimed)))


class Mean(Quantity):
    """The mean of outcomes that always lie within `bounds`."""

    kind = "mean"

    def __init__(self, sampler: Sampler, of: Reader = None, *, bounds: tuple[float, float]) -> None:
        if not (len(bounds) == 2 and all(map(is_finite, bounds)) and bounds[0] < bounds[1]):
            raise Mistake(f"bounds={bounds}: they must be finite, low < high; or use clipped_mean")
        self.possible = float(bounds[0]), float(bounds[1])
        self.observables = (Observable(sampler, of, lambda: Moments(self.possible)),)

    def interval(self, evidence: Evidence, level: float) -> Interval:
        tally = evidence[self.observables[0]]
        return intervals.bounded_mean(
            tally.mean, tally.variance, tally.trials, self.possible, level
        )

    def resolution_at(self, claimed: float, standard: float) -> float:
        return standard * (self.possible[1] - self.possible[0])


class ClippedMean(Mean):
    """The mean of min(outcome, at), for outcomes from 0 to infinity such as passage times."""

    kind = "clipped mean"

    def __init__(self, sampler: Sampler, of: Reader = None, *, at: float) -> None:
        super().__init__(sampler, lambda r: np.minimum(of(r) if of else r, at), bounds=(0, at))

    def resolution_at(self, claimed: float, standard: float) -> float:
        """A far clip must not coarsen it."""
        return min(standard * self.possible[1], 2.5 * standard * claimed or math.inf)


class Quantile(Quantity):
    """The least x with P(outcome <= x) >= q."""

    kind = "quantile"

    def __init__(self, sampler: Sampler, of: Reader = None, *, q: float) -> None:
        if not 0 < q < 1:
            raise Mistake(f"q={q}: it must be strictly between 0 and 1")
        self.q, self.observables = q, (Observable(sampler, of, Values),)

    def interval(self, evidence: Evidence, level: float) -> Interval:
        return intervals.quantile(evidence[self.observables[0]].ordered, self.q, level)

    def resolution_at(self, claimed: float, standard: float) -> float:
        return relative_resolution(self.kind, claimed, standard)


class Distribution:
    """The law of the outcomes. They may have atoms, also at plus or minus infinity."""

    def __init__(self, sampler: Sampler, of: Reader = None) -> None:
        self._observable = Observable(sampler, of, Values)

    def equals(self, cdf: Callable[[Floats], Any], **options: Unpack[Options]) -> Statement:
        """The largest distance between the true CDF and `cdf`, which takes arrays, is 0."""

        def decoy(other: Any) -> Any:
            if isinstance(other, Distribution):
                return _CdfDistance(other._observable, cdf)
            return _CdfDistance(self._observable, other) if callable(other) else other

        options["decoys"] = {
            name: decoy(other) for name, other in options.get("decoys", {}).items()
        }
        return state(_CdfDistance(self._observable, cdf), "equals", 0.0, options)


class _CdfDistance(Quantity):
    kind, possible = "distance from the claimed CDF", (0.0, 1.0)

    def __init__(self, observable: Observable, cdf: Callable[[Floats], Any]) -> None:
        if not callable(cdf):
            raise Mistake(f"a distribution equals a CDF, and {cdf!r} is no function; pass law.cdf")
        self.observables, self._cdf, self._captured = (observable,), cdf, Captured(cdf)

    def require_bound_variables(self) -> None:
        super().require_bound_variables()
        self._captured.require_unchanged()

    def _checked_cdf(self, x: Floats) -> Floats:
        try:
            values = np.asarray(self._cdf(x), float)
        except (TypeError, ValueError) as error:
            raise Mistake(
                f"the claimed CDF must take an array ({error}); use NumPy's functions in it, "
                "or wrap it in np.vectorize"
            ) from error
        if values.shape != x.shape or not np.all(
            np.abs(values[np.isfinite(x)] - 0.5) <= 0.5 + 1e-6
        ):
            raise Mistake(f"the claimed CDF gave {values}; it must give a probability for each x")
        return values

    def interval(self, evidence: Evidence, level: float) -> Interval:
        return intervals.cdf_distance(
            evidence[self.observables[0]].ordered, self._checked_cdf, level
        )

    def resolution_at(self, claimed: float, standard: float) -> float:
        return standard


class Value(Quantity):
    """A number computed without sampling. `bounds` says which values it could have had."""

    kind = "value"

    def __init__(self, x: Number, *, bounds: tuple[float, float] = (-math.inf, math.inf)) -> None:
        self._known, self.possible = number("the value", x), bounds
        finite = math.isfinite(self._known.value)
        self._error = self._known.error + ROUNDING * abs(self._known.value) if finite else 0.0
        slack = self._error + ROUNDING
        if not bounds[0] - slack <= self._known.value <= bounds[1] + slack:
            raise Mistake(f"the value {self._known} is outside its own bounds {bounds}")

    def rounding_at(self, claimed: float) -> float:
        """The interval allows for relative rounding, which means nothing for a claim of 0."""
        return ROUNDING if claimed == 0 else 0.0

    def interval(self, evidence: Evidence, level: float) -> Interval:
        x = self._known.value
        return Interval(x, x - self._error, x + self._error)

    def resolution_at(self, claimed: float, standard: float) -> float:
        """Just over the interval's width, so that the value is always decided."""
        return 2.01 * self._error


def relative_resolution(kind: str, claimed: float, standard: float) -> float:
    """5% of the claimed value at the standard 0.02."""
    if claimed == 0:
        raise Mistake(
            f"a {kind} claimed to be 0 has no size to be resolved against; give resolution="
        )
    return 2.5 * standard * abs(claimed)
