"""Arguments that several commands take."""

import os
from enum import StrEnum
from typing import Annotated

import typer

from verify.commands.suite import refuse
lazy from verify.simulator import cluster


class ProfileName(StrEnum):
    """The values of `--profile`."""

    quick = "quick"
    nightly = "nightly"


def _use_cluster(address: str | None) -> None:
    if address:
        try:
            cluster.connect(address)
        except cluster.ClusterError as error:
            refuse(str(error))
        os.environ[cluster.ADDRESS] = address


Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", callback=_use_cluster, help="Simulate on this Dask cluster."),
]
Claims = Annotated[
    list[str] | None,
    typer.Argument(metavar="[CLAIM]...", help="Claim ids, sections, or paths to your own claims."),
]
Profile = Annotated[ProfileName, typer.Option(help="How hard to look.")]
Seconds = Annotated[
    float | None,
    typer.Option(min=0, help="After this long, end all checks as undecided.", show_default="none"),
]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Processes to use.", show_default="one per core")
]


def in_parallel(workers: int | None) -> list[str]:
    """The pytest arguments for this many processes, or for one per core."""
    return ["-n", "0" if workers == 1 else str(workers or "auto"), "--maxschedchunk=1"]
