"""`list` and `show`: what is declared. Only a run says what stands."""

import inspect
from typing import Annotated

import typer

from verify.commands.suite import Suite


def list_claims(context: typer.Context) -> None:
    """List the claims, with the number of checks that each has."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    suite: Suite = context.obj
    for section in suite.sections:
        columns = Column(section, no_wrap=True), Column("checks", justify="right"), "statement"
        table = Table(*columns, box=None, pad_edge=False)
        for claim in suite.select(section):
            table.add_row(Text(claim.id), str(len(claim.checks)), Text(claim.statement))
        Console().print(table, "")


def show(context: typer.Context, claim: Annotated[str, typer.Argument(help="Its id.")]) -> None:
    """Show a claim: its statement, the reading taken, and what each check tests."""
    from rich.console import Console
    from rich.padding import Padding
    from rich.text import Text

    suite: Suite = context.obj
    console = Console(markup=False, highlight=False)
    for each in suite.select(claim):
        console.print(f"{each.id}: {each.title}", style="bold")
        erratum = (
            each.erratum and f"({each.erratum.kind}) {each.erratum.summary} {each.erratum.reach}"
        )
        facts = {
            "Reading": each.reading,
            "Declared erratum": erratum,
            "Rests on": ", ".join(each.rests_on),
        }
        console.print(each.statement, *(f"{k}: {v}" for k, v in facts.items() if v), sep="\n")
        console.print(f"Source: {suite.claims[each.id][1]}\n", soft_wrap=True)
        for check in each.checks:
            console.print(
                check.name + " (as printed: must be refuted)" * check.printed, style="bold"
            )
            console.print(
                Padding(Text(inspect.getdoc(check.function) or ""), (0, 0, 1, 2), expand=False)
            )
        if not each.checks:
            console.print("No checks yet, so it is not covered.")
