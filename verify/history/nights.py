"""What is kept of each night, and what the nights add up to."""

import datetime
import itertools
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, Self

from pydantic import JsonValue

from verify.claims.findings import CheckRecord, Parameters, Record
from verify.history.comparing import has_run
from verify.results import FORMAT, ClaimRecord, Results, Standing
from verify.results.nights import Change, ClaimHistory, Covered, Extent, Spell

MOST_WORDS = 24  # of one parameter: free text would otherwise grow without end
MOST_REGRESSIONS = 200  # kept of one night; each claim's `regressed` is always kept


class ClaimNight(Record):
    standing: Standing
    regressed: bool
    covered: dict[str, Covered]


class Night(Record):
    format: Literal[1]
    date: datetime.date
    seed: int
    commit: str
    regressions: list[Change]
    claims: dict[str, ClaimNight]

    @classmethod
    def of(cls, results: Results, date: datetime.date, regressions: Sequence[Change]) -> Self:
        moved = {change.claim for change in regressions}
        claims = {
            claim.id: ClaimNight(
                standing=claim.standing,
                regressed=claim.id in moved,
                covered={check.name: _covered(check) for check in claim.checks if check.points},
            )
            for claim in results.claims
            if any(map(has_run, claim.checks))
        }
        return cls(
            format=FORMAT,
            date=date,
            seed=results.seed,
            commit=results.commit,
            regressions=list(regressions[:MOST_REGRESSIONS]),
            claims=claims,
        )


class Counterexamples(Record):
    format: Literal[1]
    checks: dict[str, list[Parameters]]
    """By the check's name, oldest first."""

    def with_those_of(self, results: Results) -> Self:
        checks = {name: list(points) for name, points in self.checks.items()}
        for check in results.checks:
            for point in _confirmed(check):
                if point not in checks.setdefault(check.name, []):
                    checks[check.name].append(point)
        return self.model_copy(update={"checks": checks})


def _confirmed(check: CheckRecord) -> list[Parameters]:
    found = check.counterexample
    return [found.parameters, found.worst.parameters] if found else []


def history_of(claim: ClaimRecord, nights: Sequence[Night], known: Counterexamples) -> ClaimHistory:
    dated = [(night.date, night.claims[claim.id]) for night in nights if claim.id in night.claims]
    names = [check.name for check in claim.checks]
    covered = {n: [its.covered[n] for _, its in dated if n in its.covered] for n in names}
    return ClaimHistory(
        spells=list(_spells(dated)),
        covered={name: _together(parts) for name, parts in covered.items() if parts},
        counterexamples=sum(len(known.checks.get(name, [])) for name in names),
    )


def _spells(dated: Iterable[tuple[datetime.date, ClaimNight]]) -> Iterator[Spell]:
    outcomes = itertools.groupby(dated, key=lambda each: (each[1].standing, each[1].regressed))
    for (standing, regressed), group in outcomes:
        days = [day for day, _ in group]
        yield Spell(
            standing=standing, regressed=regressed, first=days[0], last=days[-1], nights=len(days)
        )


def _covered(check: CheckRecord) -> Covered:
    named = (each for point in check.points for each in point.parameters.items())
    leaves = (leaf for name, value in named for leaf in _leaves(name, value))
    return Covered(points=check.points_counted, parameters=_extents(leaves))


def _together(parts: Sequence[Covered]) -> Covered:
    named = (each for part in parts for each in part.parameters.items())
    leaves = ((name, x) for name, extent in named for x in (*(extent.numbers or ()), *extent.words))
    return Covered(points=sum(part.points for part in parts), parameters=_extents(leaves))


def _leaves(name: str, value: JsonValue) -> Iterator[tuple[str, float | str]]:
    """A dict's words name its numbers, so that each noise family has ranges of its own."""
    if isinstance(value, dict):
        kind = ", ".join(word for word in value.values() if isinstance(word, str))
        for field, inner in value.items():
            owner = f"{name}[{kind}]" if kind and not isinstance(inner, str) else name
            yield from _leaves(f"{owner}.{field}", inner)
    elif isinstance(value, list):
        yield from (leaf for item in value for leaf in _leaves(f"{name}[]", item))
    elif isinstance(value, bool) or value is None:
        yield name, json.dumps(value)
    else:
        yield name, value


def _extents(leaves: Iterable[tuple[str, float | str]]) -> dict[str, Extent]:
    values = defaultdict(set)
    for name, value in leaves:
        values[name].add(value)
    return {name: _extent(values[name]) for name in sorted(values)}


def _extent(values: set[float | str]) -> Extent:
    words = sorted(value for value in values if isinstance(value, str))
    numbers = [value for value in values if not isinstance(value, str)]
    ends = (min(numbers), max(numbers)) if numbers else None
    return Extent(numbers=ends, words=words[:MOST_WORDS])
