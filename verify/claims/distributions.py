"""The law of the outcomes, held against a CDF or against another sampler's."""

import warnings
from collections.abc import Callable
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from verify.claims.closures import Captured
from verify.claims.evidence import Evidence
from verify.claims.observables import Observable, Reader, Sampler
from verify.claims.quantity import Quantity
from verify.claims.statements import Options, Statement, offered_decoys
from verify.common.arrays import Floats
from verify.common.errors import Mistake
from verify.statistics import distances
from verify.statistics.intervals import Interval
from verify.statistics.tallies import Values

Cdf = Callable[[Floats], ArrayLike]


class Distribution:
    """The law of the outcomes. They may have atoms, also at plus or minus infinity."""

    def __init__(self, sampler: Sampler, of: Reader = None) -> None:
        self.observable = Observable(sampler, of, Values)

    def distance_from(self, other: Cdf | Distribution) -> Quantity:
        """The largest difference between the true CDF and another, which takes arrays."""
        if isinstance(other, Distribution):
            return _DistanceBetweenLaws(self.observable, other.observable)
        return _DistanceFromCdf(self.observable, other)

    def equals(self, other: Cdf | Distribution, **options: Unpack[Options]) -> Statement:
        """The statement that this is the law of a CDF, or of another sampler's outcomes."""

        def decoy(offered: object) -> object:
            if isinstance(offered, Distribution):
                return offered.distance_from(other)
            return self.distance_from(offered) if callable(offered) else offered

        options["decoys"] = {name: decoy(each) for name, each in offered_decoys(options).items()}
        return self.distance_from(other).equals(0.0, **options)


class _Distance(Quantity):
    possible = (0.0, 1.0)

    def resolution_at(self, claimed: float, standard: float, evidence: Evidence | None) -> float:
        return standard


class _DistanceBetweenLaws(_Distance):
    kind = "distance between the two CDFs"

    def __init__(self, *observables: Observable) -> None:
        self.observables = observables

    def interval(self, evidence: Evidence, level: float) -> Interval:
        first, second = (evidence[each] for each in self.observables)
        rounding = max(first.rounding, second.rounding)
        return distances.between_samples(first.ordered, second.ordered, level, rounding)


class _DistanceFromCdf(_Distance):
    kind = "distance from the claimed CDF"

    def __init__(self, observable: Observable, cdf: Cdf) -> None:
        if not callable(cdf):
            raise Mistake(
                f"a distribution equals a CDF or another distribution, and {cdf!r} is neither; "
                "pass law.cdf"
            )
        self.observables, self._cdf, self._captured = (observable,), cdf, Captured(cdf)

    def require_bound_variables(self) -> None:
        super().require_bound_variables()
        self._captured.require_unchanged()

    def interval(self, evidence: Evidence, level: float) -> Interval:
        tally = evidence[self.observables[0]]
        try:
            return distances.from_cdf(
                tally.ordered,
                self._checked_cdf,
                level,
                rounding=tally.rounding,
                continuous=_has_density(self._cdf),
            )
        except distances.Undefined as undefined:
            raise Mistake(
                f"the claimed CDF gave {undefined}; it must give a probability for each outcome"
            ) from None

    def _checked_cdf(self, x: Floats) -> Floats:
        try:
            # It is also read just outside the outcomes' range, where it may be undefined.
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                values = np.array(self._cdf(x.copy()))
        except (TypeError, ValueError) as error:
            raise Mistake(
                f"the claimed CDF must take an array ({error}); use NumPy's functions in it, "
                "or wrap it in np.vectorize"
            ) from error
        if values.shape != x.shape or np.iscomplexobj(values):
            raise Mistake(f"the claimed CDF gave {values}; it must give a probability for each x")
        return values.astype(float)


def _has_density(cdf: Cdf) -> bool:
    """Whether it is the method of a continuous law of SciPy's, old style or new."""
    law = getattr(cdf, "__self__", None)
    kinds = {kind.__name__ for kind in type(getattr(law, "dist", law)).__mro__}
    return bool(kinds & {"rv_continuous", "ContinuousDistribution"})
