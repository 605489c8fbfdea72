"""Quantities made of others. The parts share the level, so they may depend on each other."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from verify.claims.evidence import Evidence
from verify.claims.quantities import Value, relative_resolution
from verify.claims.statements import Number, Quantity
from verify.errors import Mistake, is_finite
from verify.statistics.intervals import Interval

TINY = 1e-300


class _LogLinear(Quantity):
    """A weighted sum of the logarithms of positive quantities."""

    def __init__(self, parts: Sequence[Quantity | Number], weights: Sequence[float]) -> None:
        self._parts = [part if isinstance(part, Quantity) else Value(part) for part in parts]
        self._weights = np.array(weights)
        self.observables = tuple(each for part in self._parts for each in part.observables)

    def interval(self, evidence: Evidence, level: float) -> Interval:
        ends = np.array([part.interval(evidence, level / len(self._parts)) for part in self._parts])
        if ends[:, 2].min() <= 0:
            raise Mistake(f"a part of this {self.kind} is {ends[:, 0].min()}; all must be positive")
        terms = self._weights[:, None] * np.log(np.clip(ends, TINY, 1 / TINY))
        low, high = terms[:, 1:].min(axis=1).sum(), terms[:, 1:].max(axis=1).sum()
        return Interval(float(terms[:, 0].sum()), float(low), float(high))


class Exponent(_LogLinear):
    """The least-squares slope of log(quantity) against log(scale): k, if quantity = C scale^k."""

    kind = "exponent"

    def __init__(self, by_scale: Mapping[float, Quantity | Number]) -> None:
        if len(by_scale) < 2 or not all(is_finite(scale) and scale > 0 for scale in by_scale):
            raise Mistake(
                f"an exponent needs two or more positive scales, and has {list(by_scale)}"
            )
        logs = np.log(list(by_scale))
        logs -= logs.mean()
        super().__init__(list(by_scale.values()), list(logs / (logs @ logs)))

    def resolution_at(self, claimed: float, standard: float) -> float:
        return standard


class Ratio(_LogLinear):
    """One positive quantity over another."""

    kind, possible = "ratio", (0.0, math.inf)

    def __init__(self, numerator: Quantity | Number, denominator: Quantity | Number) -> None:
        super().__init__([numerator, denominator], [1.0, -1.0])

    def interval(self, evidence: Evidence, level: float) -> Interval:
        return Interval(*(math.exp(min(log, 700)) for log in super().interval(evidence, level)))

    def resolution_at(self, claimed: float, standard: float) -> float:
        return relative_resolution(self.kind, claimed, standard)
