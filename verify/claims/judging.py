"""Sampling one statement at one point until it is decided."""

import math
from dataclasses import dataclass

from verify.claims.evidence import Evidence
from verify.claims.findings import Origin, Parameters, PointRecord, Verdict
from verify.claims.statements import Statement
from verify.statistics.intervals import Interval
from verify.statistics.looks import Looks


@dataclass(frozen=True)
class Reading:
    statement: Statement
    interval: Interval
    trials: int
    verdict: Verdict

    @property
    def gap(self) -> float:
        """How far off the estimate is."""
        return self.statement.gap(self.interval.estimate, self.interval.estimate)


@dataclass(frozen=True)
class Judge:
    standard: float  # the profile's resolution for a probability
    looks: Looks
    false_alarm: float  # what one statement may spend, over all its looks
    false_support: float

    def decide(self, statement: Statement, evidence: Evidence, blur: float = math.inf) -> Reading:
        """Go on past a refutation until the radius is the resolution, or `blur` times the gap."""
        observables = statement.quantity.observables
        evidence.gather(observables, self.looks.sizes[0])
        while True:
            reading = self._read(statement, evidence)
            precise = reading.interval.radius <= max(self.resolution(statement), blur * reading.gap)
            settled = {"supported": True, "refuted": precise, "undecided": False}
            if settled[reading.verdict] or not 0 < reading.trials < self.looks.budget:
                return reading
            evidence.gather(observables, self.looks.after(reading.trials, self._growth(reading)))

    def challenge(self, statement: Statement, evidence: Evidence) -> Reading:
        """Whether the evidence so far refutes the statement."""
        interval = statement.quantity.interval(evidence, self.looks.share(self.false_alarm))
        verdict: Verdict = "refuted" if statement.gap(interval.low, interval.high) else "undecided"
        return Reading(
            statement, interval, evidence.trials(statement.quantity.observables), verdict
        )

    def _read(self, statement: Statement, evidence: Evidence) -> Reading:
        interval = statement.quantity.interval(evidence, self.looks.share(self.false_support))
        if statement.gap(interval.low, interval.high):
            strict = self.challenge(statement, evidence)
            if strict.verdict == "refuted":
                return strict
        low, high = statement.tolerated(self.standard)
        verdict: Verdict = (
            "supported" if low <= interval.low <= interval.high <= high else "undecided"
        )
        return Reading(
            statement, interval, evidence.trials(statement.quantity.observables), verdict
        )

    def _room(self, reading: Reading) -> float:
        """The distance from the estimate to the nearer end of what is tolerated."""
        ends = reading.statement.tolerated(self.standard)
        distances = (abs(reading.interval.estimate - end) for end in ends if math.isfinite(end))
        return max(min(distances, default=0.0), reading.gap / 2)

    def _growth(self, reading: Reading) -> float:
        """By how much to multiply the trials: a hopeful guess, since overshooting costs more."""
        radius = reading.interval.radius
        return (radius / (self._room(reading) + radius / 3)) ** 2 if 0 < radius < math.inf else 4.0

    def trials_needed(self, reading: Reading) -> float:
        """About how many trials would decide the statement, wherever the truth lies.

        That takes the two intervals together to be narrower than the resolution.
        """
        statement, resolution = reading.statement, self.resolution(reading.statement)
        if statement.quantity.kind != "probability":
            return reading.trials * max(2.0, (2.5 * reading.interval.radius / resolution) ** 2)
        from statsmodels.stats.proportion import samplesize_confint_proportion  # slow to import

        # A rare event may not have been seen yet, so plan from the claim and not the estimate.
        edges = (abs(edge) for edge in (statement.low, statement.high) if math.isfinite(edge))
        p = min(max(reading.interval.estimate, min(edges) + resolution), 1 - resolution)
        level = self.looks.share(self.false_support)
        return max(2.0 * reading.trials, samplesize_confint_proportion(p, resolution / 2.5, level))

    def resolution(self, statement: Statement) -> float:
        return max(statement.resolutions(self.standard))

    def record(self, reading: Reading, parameters: Parameters, origin: Origin) -> PointRecord:
        statement = reading.statement
        return PointRecord(
            parameters=parameters,
            origin=origin,
            label=statement.label,
            quantity=statement.quantity.kind,
            relation=statement.relation,
            claimed=statement.claimed,
            allowance=statement.allowance,
            resolution=self.resolution(statement),
            estimate=reading.interval.estimate,
            interval=(reading.interval.low, reading.interval.high),
            samples=reading.trials,
            verdict=reading.verdict,
        )
