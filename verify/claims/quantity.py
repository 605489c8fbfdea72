"""What all quantities share: their relations, their arithmetic, and what a judge asks of them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NoReturn, Unpack

import verify.claims  # for the modules that build on this one, which are loaded by then
from verify.claims.evidence import Evidence
from verify.claims.observables import Observable
from verify.claims.statements import ROUNDING, Number, Options, Span, Statement
from verify.common.errors import Mistake
from verify.statistics.intervals import Interval


class Quantity(ABC):
    """Something with a true value, which evidence confines to an interval.

    Quantities can be added, subtracted, multiplied by numbers and divided, and may stand on
    either side of a relation.
    """

    kind: str
    observables: tuple[Observable, ...] = ()
    parts: Sequence[Quantity] = ()  # that it is made of
    possible: Span = (-math.inf, math.inf)
    resolution_follows_samples = False
    __array_ufunc__ = None  # so that a NumPy number on the left leaves the arithmetic to us

    def equals(self, claimed: Number | Quantity, **options: Unpack[Options]) -> Statement:
        """The statement that the true value is `claimed`."""
        return verify.claims.relations.state(self, "equals", claimed, options)

    def at_most(self, bound: Number | Quantity, **options: Unpack[Options]) -> Statement:
        """The statement that the true value is `bound` or less."""
        return verify.claims.relations.state(self, "at_most", bound, options)

    def at_least(self, bound: Number | Quantity, **options: Unpack[Options]) -> Statement:
        """The statement that the true value is `bound` or more."""
        return verify.claims.relations.state(self, "at_least", bound, options)

    def between(
        self, low: Number | Quantity, high: Number | Quantity, **options: Unpack[Options]
    ) -> Statement:
        """The statement that the true value lies from `low` to `high`, both included."""
        return verify.claims.relations.state(self, "between", (low, high), options)

    @abstractmethod
    def interval(self, evidence: Evidence, level: float) -> Interval:
        """Each end misses the true value with a chance of at most half the level."""

    def intervals(self, evidence: Evidence, levels: Sequence[float]) -> list[Interval]:
        """One for each level. Override it where they have costly work in common."""
        return [self.interval(evidence, level) for level in levels]

    @abstractmethod
    def resolution_at(self, claimed: float, standard: float, evidence: Evidence | None) -> float:
        """The default resolution, given the profile's for a probability and any samples so far."""

    def resolution_as_measured(self, standard: float, evidence: Evidence) -> float:
        """The default resolution where no value is claimed, as on one side of a comparison."""
        return self.resolution_at(self.estimate(evidence), standard, evidence)

    def estimate(self, evidence: Evidence) -> float:
        return self.interval(evidence, 0.5).estimate

    def radius_after(self, trials: float, truth: float, evidence: Evidence, level: float) -> float:
        """About the interval's radius with so many trials, if `truth` is the true value."""
        return self.interval(evidence, level).radius * math.sqrt(
            evidence.trials(self.observables) / trials
        )

    def rounding_at(self, claimed: float) -> float:
        """How far floating point may have moved a claimed value."""
        width = self.possible[1] - self.possible[0]
        return ROUNDING * (abs(claimed) + (1e-3 * min(width, 1) if width < math.inf else 0))

    def rounding_of_estimate(self, evidence: Evidence) -> float:
        """How far floating point may have moved the estimate."""
        return ROUNDING * abs(self.estimate(evidence))

    def notes(self, evidence: Evidence) -> list[str]:
        """What a verdict on it must be read with."""
        return [note for part in self.parts for note in part.notes(evidence)]

    @property
    def known_values(self) -> list[float]:
        """The numbers in it that were computed without sampling."""
        return [x for part in self.parts for x in part.known_values]

    def require_bound_variables(self) -> None:
        for observable in self.observables:
            observable.captured.require_unchanged()
        for part in self.parts:
            part.require_bound_variables()

    def __add__(self, other: Number | Quantity) -> Quantity:
        return verify.claims.sums.weighted_sum((1, self), (1, other))

    def __sub__(self, other: Number | Quantity) -> Quantity:
        return verify.claims.sums.weighted_sum((1, self), (-1, other))

    def __rsub__(self, other: Number) -> Quantity:
        return verify.claims.sums.weighted_sum((1, other), (-1, self))

    def __mul__(self, factor: float) -> Quantity:
        return verify.claims.sums.weighted_sum((factor, self))

    def __neg__(self) -> Quantity:
        return self * -1

    def __truediv__(self, divisor: float | Quantity) -> Quantity:
        if isinstance(divisor, Quantity):
            return verify.claims.ratios.Ratio(self, divisor)
        return self * (1 / divisor)

    def __rtruediv__(self, numerator: Number) -> Quantity:
        return verify.claims.ratios.Ratio(numerator, self)

    __radd__, __rmul__ = __add__, __mul__

    def __bool__(self) -> NoReturn:
        raise Mistake("a quantity is neither true nor false; return quantity.equals(...) instead")

    def __le__(self, other: object) -> NoReturn:
        raise Mistake("a quantity is not compared with < or >; use at_most() or at_least()")

    __lt__ = __ge__ = __gt__ = __le__
