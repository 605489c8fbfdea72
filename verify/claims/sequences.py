"""Limits, orders and monotony: statements about a quantity along scales."""

import itertools
import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Unpack

from verify.claims.evidence import Evidence
from verify.claims.findings import Relation
from verify.claims.ladders import SLOPE_RESOLUTION, Ladder, LastScale, Retreat, Slope
from verify.claims.profiles import LeftOut, current_profile
from verify.claims.quantities import as_quantity
from verify.claims.quantity import Quantity
from verify.claims.statements import (
    Number,
    Options,
    Statement,
    bounded_by,
    number,
    offer,
    offered_decoys,
)
from verify.claims.sums import Difference
from verify.common.errors import Mistake, is_finite
from verify.common.signatures import signature_of

FOR_A_LIMIT = 3  # scales


class Sequence:
    """A quantity along scales, which are listed towards the limit.

    `quantity_at(scale)` returns a quantity or a number. Inside it `affordable` ends the ladder, so
    the nightly profile goes further than the quick one.
    """

    def __init__[Scale: (int, float)](
        self, quantity_at: Callable[[Scale], Quantity | Number], scales: Iterable[Scale]
    ) -> None:
        listed = list(scales)
        _require_monotone(listed)
        quantities, self._listed, self._beyond_reach = [], len(listed), ""
        for scale in listed:
            try:
                quantities.append(as_quantity(quantity_at(scale)))
            except LeftOut as reason:
                self._beyond_reach = f"at the scale {scale:g}, {reason}"
                break
        name = next(iter(signature_of(quantity_at).parameters), "scale")
        self.ladder = Ladder(name, listed[: len(quantities)], quantities)

    def tends_to(self, limit: Number, **options: Unpack[Options]) -> Statement:
        """At the last scale it is within the resolution of `limit`, and not moving away."""
        return self._state(Sequence._limit, limit, options)

    def is_O[Scale: (int, float)](
        self, rate: Callable[[Scale], float], **options: Unpack[Options]
    ) -> Statement:
        """Over the last three scales, the log-log slope of its size over `rate(scale)` is at most
        the resolution."""
        return self._state(Sequence._order, rate, options)

    def increases(self, **options: Unpack[Options]) -> Statement:
        """From each scale to the next it rises or stays level."""
        return self._state(Sequence._monotone, "increases", options)

    def decreases(self, **options: Unpack[Options]) -> Statement:
        """From each scale to the next it falls or stays level."""
        return self._state(Sequence._monotone, "decreases", options)

    def _state(
        self, build: Callable[..., Statement], claimed: object, options: Options
    ) -> Statement:
        def decoy(other: object) -> Statement:
            if isinstance(other, Statement):
                return other
            if isinstance(other, Sequence):
                return build(other, claimed, options)
            if build is Sequence._monotone:
                raise Mistake(
                    f"a decoy for {claimed}() is a sequence or a statement, not {other!r}"
                )
            return build(self, other, options)

        decoys = {name: decoy(other) for name, other in offered_decoys(options).items()}
        return offer(build(self, claimed, options), decoys)

    def _limit(self, limit: object, options: Options) -> Statement:
        self._require_scales(FOR_A_LIMIT)
        if math.isinf(number("the limit", limit).value):
            raise Mistake("no scale is close to an infinite limit; state that 1 / it tends to 0")
        last = LastScale(self.ladder, current_profile.get().limit_resolution)
        plain = bounded_by(last, "tends_to", (limit, limit), options)
        retreat = Retreat(self.ladder, plain.low, 2 * plain.allowance)
        return replace(plain, ladder=self.ladder, trend=retreat)

    def _order(self, rate: object, options: Options) -> Statement:
        self._require_scales(FOR_A_LIMIT)
        if not callable(rate):
            raise Mistake(f"is_O({rate!r}): give the rate as a function, such as lambda n: 1 / n")
        rates = [rate(scale) for scale in self.ladder.scales]
        if not all(is_finite(x) and x > 0 for x in (*rates, *self.ladder.scales)):
            raise Mistake(
                f"is_O needs positive scales and rates, and has {rates} at {self.ladder.scales}"
            )
        ladder = replace(self.ladder, rates=[float(x) for x in rates])
        plain = bounded_by(Slope(ladder, FOR_A_LIMIT), "is_O", (-math.inf, 0.0), options)
        resolution = plain.resolution or SLOPE_RESOLUTION
        # A dip and a rise can have a falling least-squares line, so the last step has a veto.
        last_step = Slope(ladder, 2, resolution + plain.allowance)
        return replace(plain, resolution=resolution, ladder=ladder, trend=last_step)

    def _monotone(self, relation: Relation, options: Options) -> Statement:
        self._require_scales(2)
        ends = (0.0, math.inf) if relation == "increases" else (-math.inf, 0.0)
        first, *others = (
            replace(bounded_by(_Step(after, before), relation, ends, options), ladder=self.ladder)
            for before, after in itertools.pairwise(self.ladder.quantities)
        )
        return replace(first, also=tuple(others))

    def _require_scales(self, fewest: int) -> None:
        if self._listed < fewest:
            raise Mistake(f"this needs {fewest} scales or more, and has {self._listed}; add some")
        if len(self.ladder.scales) < fewest:
            raise LeftOut(f"fewer than {fewest} scales are affordable: {self._beyond_reach}")


class _Step(Difference):
    def resolution_at(self, claimed: float, standard: float, evidence: Evidence | None) -> float:
        """A probability that has reached 0 or 1 stays level."""
        floor = standard / 20 if evidence and self.sides[0].kind == "probability" else 0.0
        return max(super().resolution_at(claimed, standard, evidence), floor)


def _require_monotone[Scale: (int, float)](scales: list[Scale]) -> None:
    if not all(map(is_finite, scales)) or sorted(set(scales)) not in (scales, scales[::-1]):
        raise Mistake(
            f"scales={scales}: they must be distinct numbers, in order towards the limit, as in "
            "[0.1, 0.01, 0.001]"
        )
