"""`sgd-verify reproduce`."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Option
lazy from filelock import FileLock, Timeout

from verify.commands import refuse
from verify.commands.options import Scheduler
lazy from theorems.reproduce.band_tables import describe
lazy from theorems.reproduce.checkpoints import CheckpointError, Checkpoints
lazy from theorems.reproduce.reproduction import Reproduction

ITEMS = ("fig-1", "fig-2", "fig-3", "fig-4", "cor-2.11-ii", "tab-1", "tab-2", "tab-3")


class Format(StrEnum):
    """The values of `--format`."""

    png = "png"
    svg = "svg"


def reproduce(
    items: Annotated[
        list[str] | None,
        typer.Argument(metavar="ITEM", help=f"Any of {', '.join(ITEMS)}; by default all."),
    ] = None,
    out: Annotated[Path, Option(help="The folder to write to.")] = Path("reports/latest/paper"),
    picture_format: Annotated[Format, Option("--format", help="Of the figures.")] = Format.png,
    seed: Annotated[int, Option(min=0, help="The simulations' seed.")] = 0,
    full: Annotated[
        bool, Option("--full", help="Every cell of Tables 2 and 3: about a CPU-hour, resumable.")
    ] = False,
    checkpoints: Annotated[
        Path | None, Option(help="Where --full saves its state.", show_default="OUT/checkpoints")
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """Redraw the paper's figures and recompute its tables."""
    if unknown := [item for item in items or () if item not in ITEMS]:
        refuse(f"{unknown[0]!r} is no figure or table; choose from {', '.join(ITEMS)}")
    if checkpoints and not full:
        refuse(f"--checkpoints {checkpoints}: only --full keeps checkpoints; add --full")

    keeping = _keeping(checkpoints or out / "checkpoints") if full else nullcontext()
    try:
        out.mkdir(parents=True, exist_ok=True)
        with keeping as kept:
            reproduction = Reproduction(
                list(dict.fromkeys(items or ITEMS)), out, seed, picture_format, kept
            )
            for file in reproduction.run():
                print(f"Wrote {file}", flush=True)  # print, which the progress bar makes room for
    except OSError as error:
        refuse(f"cannot use {error.filename or out}: {error.strerror}; pass another folder")
    for cell in reproduction.left_out:
        typer.echo(f"Left out, for --full to compute: {describe(cell)}")


@contextmanager
def _keeping(folder: Path) -> Iterator[Checkpoints]:
    """The checkpoints in this folder, for this process alone."""
    try:
        with FileLock(folder / "lock", blocking=False):
            yield Checkpoints(folder)
    except Timeout:
        refuse(f"another run is using {folder}; wait for it, or pass another --checkpoints")
    except CheckpointError as error:
        refuse(str(error))
    except KeyboardInterrupt:
        typer.echo(f"Stopped. The same command resumes from {folder}.", err=True)
        raise
