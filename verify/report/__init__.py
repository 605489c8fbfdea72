"""Results for people. Everything here is made from results.json alone."""

from pathlib import Path

from verify.report.markdown import coverage
from verify.results import Results, write_together


def write_report(results: Results, folder: Path) -> None:
    files = {
        "results.json": results.model_dump_json(indent=1) + "\n",
        "coverage.md": coverage(results),
    }
    write_together(folder, files)
