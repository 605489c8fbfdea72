"""`report` and `schema`: what is made from a record, with no run."""

import json
from pathlib import Path
from typing import Annotated

import typer

from verify.commands.suite import read_run, refuse
lazy from verify.report import documents
lazy from verify.results import Results, write_together


def report(
    results: Annotated[
        Path, typer.Argument(help="A run's results.json, or the folder that holds it.")
    ] = Path("reports/latest"),
    out: Annotated[
        Path | None, typer.Option(help="Where to write.", show_default="beside the results")
    ] = None,
) -> None:
    """Write index.html, coverage.md and errata.md from the results of an earlier run."""
    record = read_run(results)
    folder = out or (results if results.is_dir() else results.parent)
    try:
        write_together(folder, documents(record))
    except OSError as error:
        refuse(f"cannot write the report to {folder} ({error.strerror}); choose another with --out")
    typer.echo(f"Report: {folder / 'index.html'}")


def schema() -> None:
    """Print the JSON Schema of results.json."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    typer.echo(json.dumps(dialect | Results.model_json_schema(mode="serialization"), indent=1))
