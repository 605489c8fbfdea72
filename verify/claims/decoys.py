"""Refuting each decoy where it is most telling."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from verify.claims.findings import DecoyRecord
from verify.claims.judging import Reading
from verify.claims.points import Point
from verify.claims.statements import Statement
from verify.errors import Mistake

BUDGETS_A_DECOY = 2  # extra trials, over all its points


@dataclass
class _Candidate:
    """One decoy at one point."""

    point: Point
    claim: Statement
    decoy: Statement

    @cached_property
    def reading(self) -> Reading:
        return self._read(self.point.judge.looks.sizes[0])

    def _read(self, trials: int) -> Reading:
        with self.point.named_in_errors():
            self.point.evidence.gather(self.decoy.quantity.observables, trials)
            return self.point.judge.challenge(self.decoy, self.point.evidence)

    def sample_more(self) -> int:
        before = self.reading.trials
        self.reading = self._read(self.point.judge.looks.after(before, 2.0))
        return self.reading.trials - before

    @property
    def can_grow(self) -> bool:
        """Not if the decoy holds throughout the interval: no number of trials would refute it."""
        return 0 < self.reading.trials < self.point.judge.looks.budget and self.margin(hope=1) > 0

    def margin(self, hope: float = 0.0) -> float:
        """The gap over the radius that the whole budget would leave, with `hope` radii added."""
        estimate, low, high = self.reading.interval
        if not self.reading.trials:
            radius = self.reading.interval.radius
            return min(self.reading.gap / radius if radius else 1e6 * bool(self.reading.gap), 1e6)
        down, up = estimate - hope * (estimate - low), estimate + hope * (high - estimate)
        gap = max(self.decoy.gap(down, down), self.decoy.gap(up, up)) if hope else self.reading.gap
        scale = math.sqrt(self.point.judge.looks.budget / self.reading.trials)
        margin = scale * gap / max(self.reading.interval.radius, 1e-300)
        return 1e6 if math.isnan(margin) else min(margin, 1e6)

    @property
    def is_the_claim(self) -> bool:
        claim, decoy = self.claim, self.decoy
        return decoy.quantity is claim.quantity and (decoy.low, decoy.high) == (
            claim.low,
            claim.high,
        )


def refute_decoys(points: Sequence[Point], names: Sequence[str]) -> list[DecoyRecord]:
    def candidates(name: str) -> list[_Candidate]:
        pairs = ((point, each) for point in points for each in point.statements)
        return [_Candidate(p, each, each.decoys[name]) for p, each in pairs if name in each.decoys]

    return [_refute(name, candidates(name)) for name in names]


def _refute(name: str, candidates: list[_Candidate]) -> DecoyRecord:
    if not candidates:
        return DecoyRecord(name=name, refuted=False)
    if all(candidate.is_the_claim for candidate in candidates):
        raise Mistake(f"the decoy {name!r} equals the claim at every point; make it a near miss")
    allowed = BUDGETS_A_DECOY * candidates[0].point.judge.looks.budget
    while not (refuted := [each for each in candidates if each.reading.verdict == "refuted"]):
        growing = [each for each in candidates if each.can_grow]
        if not growing or allowed <= 0:
            break
        # Hoping for a third of the radius, about 2.5 standard errors, gives rough estimates a turn.
        allowed -= max(growing, key=lambda each: each.margin(hope=1 / 3)).sample_more()
    best = max(refuted or candidates, key=_Candidate.margin if refuted else _closeness)
    point = best.point.judge.record(best.reading, best.point.parameters, best.point.origin)
    return DecoyRecord(name=name, refuted=bool(refuted), margin=best.margin(), point=point)


def _closeness(candidate: _Candidate) -> tuple[int, float]:
    return candidate.reading.trials, candidate.margin()
