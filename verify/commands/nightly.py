"""`nightly`, `bisect`, `compare`, `accept` and `forget`; see docs/nightly.md."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from verify.commands.options import Claims, Scheduler, Workers, in_parallel
from verify.commands.suite import Suite, read_run, refuse, run_pytest
lazy from verify.history import bisecting, comparing, summary
lazy from verify.history.bisecting import last_good_commit, traceable
lazy from verify.history.journal import Plan
lazy from verify.history.probing import Probe
lazy from verify.history.runner import NightRunner
lazy from verify.history.store import BASELINE, History, HistoryError, opened
lazy from verify.results import Unreadable, write_together

Folder = Annotated[Path, typer.Option("--history", help="The folder that holds the history.")]
ResultsPath = Annotated[Path, typer.Argument(help="A results.json, or the folder that holds one.")]
HISTORY = Path("reports/history")
CUT_SHORT = 2, 3  # pytest's statuses for an interruption and a crash


def nightly(
    context: typer.Context,
    claims: Claims = None,
    folder: Folder = HISTORY,
    out: Annotated[Path, typer.Option(help="Where to write the report.")] = Path("reports/latest"),
    baseline: Annotated[
        Path | None,
        typer.Option(help="The reference while the history has none.", show_default="bundled"),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="The night's seed.", show_default="fresh")
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Run the nightly profile, compare it with the history and add it. Resumes if cut short."""
    suite: Suite = context.obj
    arguments, bundled = _selection(suite, claims or [])
    with _history(folder) as history:
        if bundled and not history.is_unsettled and (kept := history.follow(bundled)):
            typer.echo(f"The bundled claims have a new baseline. The old one is now {kept}.")
        file = folder / BASELINE if history.baseline else baseline or bundled
        reference = history.baseline or (read_run(file) if file else None)
        if baseline and history.baseline:
            typer.echo(f"--baseline {baseline} is not used, since the history has {file}.")
        runner = NightRunner(history, reference, str(file))
        write_together(out, {})  # a folder that cannot be written is refused before the run
        if not history.is_unsettled:
            plan, news = runner.begin(arguments, [suite.root], seed)
            typer.echo(news)
            with suite.making_way_for(suite.paths_among(claims or [])):
                _run(history, plan, workers)
            runner.record(plan, out)
        comparison = history.settle(runner.reference)
    typer.echo(f"\n{summary.plain(comparison)}\nReport: {out}")
    if comparison.regressions:
        _advise(history, suite.paths_among(claims or []))
        raise typer.Exit(1)


def _advise(history: History, paths: Sequence[str]) -> None:
    def command(*words: str) -> str:
        return shlex.join(["sgd-verify", *words, "--history", str(history.folder)])

    latest, night = history.latest_night()
    regressions = traceable(night.comparison.regressions)
    if regressions and latest.commit and last_good_commit(history, regressions):
        typer.echo(f"To find the commit that caused it: {command('bisect', *paths)}")
    if not latest.problems:  # `accept` refuses an incomplete night
        typer.echo(f"If the change is meant, accept it: {command('accept')}")


def bisect(
    context: typer.Context,
    claims: Claims = None,
    folder: Folder = HISTORY,
    good: Annotated[
        str | None,
        typer.Option(metavar="COMMIT", help="One that held.", show_default="the last good night's"),
    ] = None,
    bad: Annotated[
        str | None,
        typer.Option(metavar="COMMIT", help="One that regressed.", show_default="the night's"),
    ] = None,
) -> None:
    """Find the commit that caused the latest night's regressions. It changes no file."""
    suite: Suite = context.obj
    paths = suite.paths_among(claims or [])
    ids = [name for name in claims or [] if name not in paths]
    # Whole folders, since another commit may not have tonight's claims.
    arguments = [str(Path(path).resolve()) for path in paths] or _selection(suite, [])[0]
    with _refusing(folder):
        history = History(_existing(folder))
        latest, night = history.latest_night()
        if not (regressions := bisecting.traceable(night.comparison.regressions, ids)):
            regressed = ", ".join(night.comparison.regressed_claims) or "none"
            refuse(
                f"nothing to trace; the claims that regressed on night {night.night}: {regressed}"
            )
        good, bad = good or bisecting.last_good_commit(history, regressions), bad or latest.commit
        if not (good and bad):
            refuse(f"the history in {folder} names no commits; give them with --good and --bad")
        found = bisecting.first_bad_commit(Probe.of(history, regressions, arguments), good, bad)
    typer.echo(f"\nThe first bad commit is {found}" if found else "\nNo single commit was found.")
    raise typer.Exit(0 if found else 1)


def _selection(suite: Suite, names: Sequence[str]) -> tuple[list[str], Path | None]:
    """pytest's arguments and, for the suite's own claims, the baseline that comes with them."""
    if suite.paths_among(names):
        return suite.pytest_arguments(names), None
    if names and suite.sentinel:
        arguments = suite.pytest_arguments([*names, suite.sentinel])
    else:
        arguments = [*suite.pytest_arguments(names), *map(str, suite.sentinels)]
    in_wheel, in_checkout = (
        suite.root / "baseline.json",
        suite.root.parent / "reports/baseline.json",
    )
    return arguments, next(filter(Path.exists, (in_wheel, in_checkout)), None)


def _run(history: History, plan: Plan, workers: int | None) -> None:
    journal = history.journal
    journal.results.unlink(missing_ok=True)
    status = run_pytest([*journal.pytest_arguments(plan), *in_parallel(workers)])
    if status > 1 or not journal.results.exists():
        remedy = "the same command resumes" if status in CUT_SHORT else "mend what is named above"
        typer.echo(f"The night did not finish, and is not in the history; {remedy}.")
        raise typer.Exit(max(status, 2))


def compare(
    context: typer.Context,
    old: ResultsPath,
    new: ResultsPath,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
) -> None:
    """Say what regressed between two runs, and what else differs."""
    before, after = read_run(old), read_run(new)
    if not after.history and all(claim.id != context.obj.sentinel for claim in after.claims):
        # Only nights run the sentinel claim, so its absence from another run is no regression.
        before.claims = [claim for claim in before.claims if claim.id != context.obj.sentinel]
    comparison = comparing.compare(before, after, str(old))
    typer.echo(summary.markdown(comparison) if markdown else summary.plain(comparison))
    raise typer.Exit(1 if comparison.regressions else 0)


def accept(
    claims: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CLAIM]...", help="Claim ids.", show_default="all"),
    ] = None,
    folder: Folder = HISTORY,
) -> None:
    """Make the latest night the baseline, for all claims or for some."""
    with _history(_existing(folder)) as history:
        latest, record = history.latest_night()
        if latest.problems:
            refuse(f"the latest night is incomplete ({latest.problems[0]}); run another")
        runs = [latest, history.baseline or latest]
        known = list(dict.fromkeys(claim.id for run in runs for claim in run.claims))
        _require_known(claims or [], known, f"claim of the history in {folder}")
        history.accept(claims or known)
    scope = ", ".join(claims or ["all that it ran"])
    typer.echo(f"Night {record.night} is now the baseline for {scope}.")


def forget(
    names: Annotated[list[str], typer.Argument(metavar="CLAIM...", help="Claims or checks.")],
    folder: Folder = HISTORY,
) -> None:
    """Drop remembered counterexamples, once a claim no longer speaks of them."""
    with _history(_existing(folder)) as history:
        checks = history.counterexamples.checks
        known = [*checks, *(name.partition("::")[0] for name in checks)]
        _require_known(names, known, f"claim or check with counterexamples in {folder}")
        typer.echo(f"Counterexamples forgotten: {history.forget(names)}")


def _require_known(names: Sequence[str], known: Sequence[str], what: str) -> None:
    if unknown := [name for name in names if name not in known]:
        refuse(f"{unknown[0]!r} is no {what}; there are: {', '.join(known) or 'none'}")


def _existing(folder: Path) -> Path:
    if not folder.is_dir():
        refuse(f"there is no history in {folder}; name its folder with --history")
    return folder


@contextmanager
def _history(folder: Path) -> Iterator[History]:
    with _refusing(folder), opened(folder) as history:
        yield history


@contextmanager
def _refusing(folder: Path) -> Iterator[None]:
    try:
        yield
    except HistoryError as error:
        refuse(str(error))
    except Unreadable as error:
        refuse(f"{error}. Nothing was overwritten: restore that file, or move it away")
    except OSError as error:
        refuse(f"cannot write {error.filename or folder} ({error.strerror}); mend that and rerun")
