"""What a run prints: the summary, and the account of one check."""

from collections.abc import Iterator

from verify.claims.findings import CheckRecord, PointRecord
from verify.report import wording
from verify.results import Results


def summary(results: Results) -> Iterator[str]:
    total = wording.counted(len(results.claims), "claim")
    yield f"{results.covered} of {total} covered: {wording.standings(results)}"
    yield from results.problems
    if results.errata:
        weight = wording.weight_of_errata(results)
        yield from ("", f"Errata: {weight}." if weight else "Errata:")
        yield from _errata(results)
    if failed := [c for c in results.checks if not c.as_declared and c.verdict != "not-run"]:
        yield from ("", "Not as declared:")
        yield from (f"  {check.name}: {wording.headline(check)}" for check in failed)
    if bare := [c.id for c in results.with_standing("supported") if not c.covered]:
        yield from ("", f"Supported, but not covered for want of decoys: {', '.join(bare)}")
    yield from ("", wording.false_alarm(results))


def _errata(results: Results) -> Iterator[str]:
    """A line each, and the counterexample of the gravest."""
    width = max(len(claim.id) for claim in results.errata)
    for index, claim in enumerate(results.errata):
        erratum = claim.erratum
        said = f"{erratum.kind:<10}  {erratum.summary}" if erratum else claim.statement
        yield f"  {claim.id:<{width}}  {said}"
        if index == 0:
            printed = next(check for check in claim.checks if check.printed)
            yield from (f"      {line}" for line in _counterexamples(printed))


def account(check: CheckRecord) -> Iterator[str]:
    """Why a check failed, and how to see that again."""
    yield f"{check.name}: {wording.headline(check)}"
    if check.counterexample:
        yield from (f"  {line}" for line in _counterexamples(check))
    elif check.trouble:
        yield from (f"  {line}" for line in _at("at", check.trouble))
    for decoy in check.decoys:
        if not decoy.refuted and decoy.point:
            yield from (f"  {line}" for line in _at(f"{decoy.name!r} came closest at", decoy.point))
    yield f"  replay: {check.replay}"


def replayed(check: CheckRecord) -> Iterator[str]:
    yield f"{check.name}: {wording.headline(check)}"
    for point in check.points[:1]:
        yield f"  at {wording.parameters(point.parameters)}"
    yield from (f"  {point.verdict}: {wording.comparison(point)}" for point in check.points)


def _counterexamples(check: CheckRecord) -> Iterator[str]:
    if simplest := check.counterexample:
        alone = simplest.parameters == simplest.worst.parameters
        yield from _at("at" if alone else "simplest:", simplest)
        if not alone:
            yield from _at("worst:", simplest.worst)


def _at(heading: str, point: PointRecord) -> Iterator[str]:
    yield f"{heading} {wording.parameters(point.parameters)}"
    yield f"  {wording.comparison(point)}"
