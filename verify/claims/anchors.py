"""Anchors: fixed points of a check, measured on fresh noise so that two runs can be compared.

Their sample size is set before sampling and no verdict rests on them, so they show a shift
whether or not the claim still holds.
"""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from verify.claims.claim import Body, Check, as_parameters
from verify.claims.drawing import Region, key
from verify.claims.evidence import Evidence
from verify.claims.findings import ANCHOR_LEVEL, AnchorRecord, Parameters
from verify.claims.points import Subject
from verify.claims.profiles import PROFILES, Run
from verify.claims.statements import Statement
from verify.errors import require_count
from verify.statistics.shifts import Count, detectable

POINTS = {"quick": 1, "nightly": 3}
TRIALS, LONG_TRIALS = 2**13, 2**8  # times the profile's effort
STATEMENTS = 8  # at one point
CANDIDATES = 40
# Holm's test of up to 10,000 anchors at 1e-6 rejects any p-value below this.
SURE_ALARM = 1e-10


@dataclass(frozen=True)
class _Declared:
    points: list[Parameters]
    trials: int


def anchored_at(points: Sequence[Mapping[str, Any]], *, trials: int) -> Callable[[Body], Body]:
    """Choose a check's anchors and their trials yourself. It goes below `@claim.check`."""
    declared = _Declared(
        [as_parameters(point) for point in points], require_count("trials", trials, 128, 2**30)
    )

    def decorate(function: Body) -> Body:
        vars(function)["anchors"] = declared
        return function

    return decorate


def measure_anchors(subject: Subject, kept: Sequence[Parameters] = ()) -> list[AnchorRecord]:
    """At the points `kept` from earlier runs, then at those of a draw with a fixed seed."""
    check, profile = subject.check, subject.run.profile
    if declared := vars(check.function).get("anchors"):
        return [a for point in declared.points for a in _measure(subject, point, declared.trials)]
    trials = min(check.budget, LONG_TRIALS if check.long_trials else TRIALS) * profile.effort
    measured = (_try(subject, point, trials) for point in _candidates(check, kept))
    return [a for at in itertools.islice(filter(None, measured), POINTS[profile.name]) for a in at]


def _candidates(check: Check, kept: Sequence[Parameters]) -> Iterator[Parameters]:
    def drawn() -> Iterator[Parameters]:
        region = iter(Region(check.region, Run(seed=0).entropy(check.name), wanted=3))
        simplest = list(itertools.islice(region, 1))  # often degenerate, so it comes last
        yield from itertools.islice(region, CANDIDATES)
        yield from simplest

    seen = set()
    for point in itertools.chain(kept, check.examples[:1], drawn()):
        if key(point) not in seen and set(point) == set(check.region):
            seen.add(key(point))
            yield point


def _try(subject: Subject, parameters: Parameters, trials: int) -> list[AnchorRecord]:
    # The check's author did not choose this point, and may since have moved the region away.
    with suppress(Exception):
        return _measure(subject, parameters, trials)
    return []


def _measure(subject: Subject, parameters: Parameters, trials: int) -> list[AnchorRecord]:
    # Only what the quick profile affords, so that anchors are cheap and the same in all profiles.
    quick = replace(subject, run=replace(subject.run, profile=PROFILES["quick"]))
    point = quick.at(parameters, "pinned")
    sampled = [s for s in point.statements if s.quantity.observables][:STATEMENTS] if point else []
    observables = [each for statement in sampled for each in statement.quantity.observables]
    run = subject.run
    evidence = Evidence(observables, run.entropy(subject.name, parameters, "anchor", trials))
    evidence.gather(observables, trials)
    standard = run.profile.long_resolution if subject.check.long_trials else run.profile.resolution
    return [_record(statement, evidence, parameters, standard) for statement in sampled]


def _record(
    statement: Statement, evidence: Evidence, parameters: Parameters, standard: float
) -> AnchorRecord:
    quantity = statement.quantity
    estimate, low, high = quantity.interval(evidence, ANCHOR_LEVEL)
    trials = evidence.trials(quantity.observables)
    if quantity.kind == "probability":
        detects = detectable(Count(round(estimate * trials), trials), SURE_ALARM)
    else:  # two intervals must part: two radii, and 1.3 standard errors for the power
        detects = 2.3 * max(high - estimate, estimate - low) if low < high else 0.0
    return AnchorRecord(
        parameters=parameters,
        label=statement.label,
        quantity=quantity.kind,
        allowance=statement.allowance,
        resolution=max(statement.resolutions(standard)),
        estimate=estimate,
        interval=(low, high),
        samples=trials,
        detects=float(f"{detects:.3g}"),
    )
