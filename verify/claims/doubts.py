"""What can keep a check that nothing refuted from being supported. Each gives a message, or ""."""

import math
from collections.abc import Iterator, Sequence

from verify.claims.findings import DecoyRecord
from verify.claims.points import Point
from verify.claims.statements import Statement

LARGEST_ADVICE = 2**36  # trials


def undecided(points: Sequence[Point], effort: int) -> str:
    unsettled = [
        (p, reading) for p in points for reading in p.readings if reading.verdict == "undecided"
    ]
    if not unsettled:
        return ""
    if not any(reading.trials for _, reading in unsettled):
        return "the numerical error exceeds the resolution; compute the value more precisely"
    budget = max(point.judge.trials_needed(reading) for point, reading in unsettled) / effort
    advice = "no affordable budget would decide it: keep tiny claims out of the region, or use"
    if budget <= LARGEST_ADVICE:
        advice = f"budget={2 ** math.ceil(math.log2(budget)):_} would decide it, or"
    ran_out = f"the budget ran out at {len({id(point) for point, _ in unsettled})} point(s)"
    message = f"{ran_out}; {advice} a coarser resolution= or an oracle"
    if any(reading.statement.quantity.kind == "quantile" for _, reading in unsettled):
        message += ". If the law has a gap at that quantile, claim between() its two ends"
    return message


def too_few(points: Sequence[Point], uncounted: Sequence[Point], needed: int) -> str:
    if len(points) >= needed:
        return ""
    return (
        f"only {len(points)} of the {needed} points it needs could have failed "
        f"({len(uncounted)} could not); sharpen the claim or move the region"
    )


def idle_statements(points: Sequence[Point]) -> str:
    """One statement that says nothing must not hide behind another that does."""
    named = [(name, s in point.statements) for point in points for name, s in _named(point)]
    idle = {name for name, _ in named} - {name for name, counted in named if counted}
    return f"{', '.join(sorted(idle))} could not have failed at any point" if idle else ""


def _named(point: Point) -> Iterator[tuple[str, Statement]]:
    for place, statement in enumerate(point.stated, 1):
        yield statement.label or f"statement {place}", statement


def surviving(decoys: Sequence[DecoyRecord]) -> str:
    survivors = ", ".join(repr(decoy.name) for decoy in decoys if not decoy.refuted)
    return survivors and (
        f"it could not tell the claim from the decoy {survivors}; pin an example where they "
        "differ by more than the allowance, or raise the budget"
    )
