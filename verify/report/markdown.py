"""coverage.md and errata.md, for a code host."""

import re
from collections.abc import Iterable, Iterator

from verify.claims.findings import CheckRecord
from verify.report import wording
from verify.report.ledger import Ledger
from verify.results import ClaimRecord, Results


def text(words: str) -> str:
    """Words that stay words in Markdown, on one line, anywhere but at its start."""
    return re.sub(r"([\\`*_\[\]<>|&~$#!@]|:(?=//)|(?<=www)\.)", r"\\\1", " ".join(words.split()))


def fenced(language: str, code: str) -> str:
    """A block whose fence is longer than any that the code could close it with."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code.strip()}\n{fence}"


def coverage(results: Results) -> str:
    return "\n\n".join(_coverage(Ledger(results))) + "\n"


def errata(results: Results) -> str:
    return "\n\n".join(_errata(Ledger(results))) + "\n"


def _table(heading: str, rows: Iterable[Iterable[str]]) -> str:
    rule = "|---" * (heading.count("|") + 1) + "|"
    lines = (f"| {' | '.join(map(text, cells))} |" for cells in rows)
    return "\n".join([f"| {heading} |", rule, *lines])


def _provenance(results: Results) -> Iterator[str]:
    yield from (f"**Warning:** {text(problem)}" for problem in results.problems)
    yield f"{wording.false_alarm(results)} To repeat the run:"
    yield fenced("sh", wording.command(results))


def _coverage(ledger: Ledger) -> Iterator[str]:
    results = ledger.results
    yield "# Claim coverage"
    yield f"**{results.covered} of {len(results.claims)} covered**: {wording.standings(results)}."
    if weight := wording.weight_of_errata(results):
        yield f"Of the [errata](errata.md), {text(weight)}."
    yield (
        "A claim is covered when all its checks ran, ended as declared, and refuted all their "
        f"decoys (near misses). Supported means {wording.STANDING_MEANS['supported']}."
    )
    yield from _provenance(results)
    for heading, claims in ledger.sections.items():
        yield f"## {text(heading)}"
        columns = "claim | says | standing | covered | grades | points | decoys refuted"
        yield _table(columns, map(_row, claims))
    yield "## Grades"
    yield _table("grade | rests on", wording.GRADE_MEANS.items())


def _row(claim: ClaimRecord) -> list[str]:
    shown = claim.standing == "erratum" and claim.erratum
    return [
        claim.id,
        claim.statement,
        f"erratum ({shown.kind})" if shown else claim.standing,
        "yes" if claim.covered else f"no: {claim.why_not_covered}",
        ", ".join(wording.grades(claim.checks)),
        str(sum(check.points_counted for check in claim.checks)),
        wording.decoys(claim.checks),
    ]


def _errata(ledger: Ledger) -> Iterator[str]:
    results = ledger.results
    yield "# Errata"
    yield from _overview(ledger) if results.errata else ["This run established no erratum."]
    if unshown := [c.id for c in results.claims if c.erratum and c.standing != "erratum"]:
        yield f"Declared, but not established by this run: {text(', '.join(unshown))}."
    if refuted := [claim.id for claim in results.with_standing("refuted")]:
        yield f"**Refuted, with no correction that stands:** {text(', '.join(refuted))}."
    yield from _provenance(results)
    for heading, claims in ledger.errata.items():
        yield f"## {text(heading)}"
        for claim in claims:
            yield from _erratum(claim, ledger)


def _overview(ledger: Ledger) -> Iterator[str]:
    errata = [claim for claims in ledger.errata.values() for claim in claims]
    weight = wording.weight_of_errata(ledger.results)
    count = wording.counted(len(errata), "erratum", "errata")
    yield f"**{count}**, in order of consequence{weight and ': '}{text(weight)}."
    yield f"In each, {wording.STANDING_MEANS['erratum']}."
    rows = ((ledger.title(c.id), c.erratum.kind, c.erratum.summary) for c in errata if c.erratum)
    yield _table("where | kind | what is amiss", rows)


def _erratum(claim: ClaimRecord, ledger: Ledger) -> Iterator[str]:
    yield f"### {text(f'{claim.title} ({claim.id})' if claim.title else claim.id)}"
    yield from _facts({"Statement": claim.statement, "Reading": claim.reading})
    if erratum := claim.erratum:
        kind = f"{erratum.kind.capitalize()} ({wording.KIND_MEANS[erratum.kind]})"
        yield from _facts({kind: erratum.summary})
        for name, latex in (("Printed", erratum.printed), ("Corrected", erratum.corrected)):
            yield from (f"**{name}:**", fenced("math", latex)) if latex else ()
        yield from _facts({"Reach": erratum.reach})
    yield from _facts({"Resting on it": ", ".join(map(ledger.title, ledger.downstream(claim.id)))})
    for check in claim.checks:
        yield from _refutation(check)


def _facts(facts: dict[str, str]) -> Iterator[str]:
    return (f"**{name}:** {text(words)}" for name, words in facts.items() if words)


def _refutation(check: CheckRecord) -> Iterator[str]:
    for name, point in wording.counterexamples(check).items():
        yield from _facts(
            {name: f"at {wording.parameters(point.parameters)}; {wording.comparison(point)}."}
        )
    if check.counterexample and check.replay:
        yield fenced("sh", check.replay)
