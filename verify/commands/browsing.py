"""`list` and `show`: what is declared. Only a run says what stands."""

import inspect
import io
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from typing import Annotated

import typer
lazy import pytest
lazy from rich.console import Console
lazy from rich.padding import Padding
lazy from rich.table import Column, Table
lazy from rich.text import Text

from verify.commands.options import Claims
from verify.commands.suite import Suite, refuse, run_pytest
lazy from verify.claims import Check, Claim
lazy from verify.report.mathematics import plain

NO_TESTS = 5  # pytest's status, also for claims that have no checks yet


def list_claims(context: typer.Context, claims: Claims = None) -> None:
    """List the claims, with the number of checks that each has."""
    suite: Suite = context.obj
    chosen = _declared(suite, claims or suite.sections)
    for section in dict.fromkeys(claim.section for claim in chosen):
        names = Column(Text(section or "claim"), no_wrap=True)
        table = Table(
            names, Column("checks", justify="right"), "statement", box=None, pad_edge=False
        )
        for claim in (claim for claim in chosen if claim.section == section):
            table.add_row(Text(claim.id), str(len(claim.checks)), Text(plain(claim.statement)))
        Console().print(table, "")


def show(
    context: typer.Context,
    claims: Annotated[
        list[str], typer.Argument(metavar="CLAIM...", help="Ids, sections, or paths to your own.")
    ],
) -> None:
    """Show a claim: its statement, the reading taken, and what each check tests."""
    console = Console(markup=False, highlight=False, emoji=False)
    for claim in _declared(context.obj, claims):
        console.print(plain(": ".join(filter(None, [claim.id, claim.title]))), style="bold")
        console.print(*map(plain, _facts(claim)), sep="\n")
        for file in dict.fromkeys(_file(check) for check in claim.checks):
            console.print(f"Source: {file}", soft_wrap=True)
        console.print("" if claim.checks else "No checks yet, so it is not covered.\n")
        for check in claim.checks:
            console.print(check.name + _role(check), style="bold")
            about = Text(plain("\n".join(_about(check))))
            console.print(Padding(about, (0, 0, 1, 2), expand=False))


def _facts(claim: Claim) -> list[str]:
    erratum = claim.erratum
    facts = {
        "Reading": claim.reading,
        "Declared erratum": erratum and f"({erratum.kind}) {erratum.summary} {erratum.reach}",
        "Finding": claim.finding,
        "Caveat": claim.caveat,
        "Rests on": ", ".join(claim.rests_on),
    }
    return [claim.statement, *(f"{name}: {fact}" for name, fact in facts.items() if fact)]


def _file(check: Check) -> str:
    return inspect.getfile(inspect.unwrap(check.function))


def _role(check: Check) -> str:
    if check.simulator:
        return " (of the simulator: no evidence for the claim)"
    return " (as printed: must be refuted)" if check.printed else ""


def _about(check: Check) -> Iterator[str]:
    if consequence := inspect.getdoc(check.function):
        yield consequence
    if check.controls:
        must = "hold" if check.printed else "fail"
        yield f"Controls. The statement must {must} with: {'; '.join(check.controls)}."


def _declared(suite: Suite, names: Sequence[str]) -> list[Claim]:
    """The bundled claims of these ids and sections or, beside a path, the user's."""
    paths = suite.paths_among(names)
    if not paths:
        return list(dict.fromkeys(claim for name in names for claim in suite.select(name)))
    collector, output = _Collector(), io.StringIO()
    with suite.making_way_for(paths), redirect_stdout(output):
        status = run_pytest([*paths, "--collect-only", "-qq", "-pno:cacheprovider"], [collector])
    if status not in (0, NO_TESTS):
        refuse(f"cannot read the claims; mend what pytest names:\n{output.getvalue().strip()}")
    if not collector.claims:
        refuse(f"no claim was found in {', '.join(paths)}; from a folder, only test_*.py is read")
    ids = [name for name in names if name not in paths]
    if unknown := [name for name in ids if name not in collector.claims]:
        refuse(f"no claim has the id {unknown[0]!r}; there are: {', '.join(collector.claims)}")
    return [collector.claims[name] for name in ids or collector.claims]


class _Collector:
    """A plugin that keeps the claims, so that a user's files are imported as a run imports them."""

    def __init__(self) -> None:
        self.claims: dict[str, Claim] = {}

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if checker := session.config.pluginmanager.get_plugin("sgd-verify-checker"):
            self.claims = checker.claims
