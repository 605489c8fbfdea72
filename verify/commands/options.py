"""Arguments that several commands take."""

from enum import StrEnum
from typing import Annotated

import typer


class ProfileName(StrEnum):
    quick = "quick"
    nightly = "nightly"


Claims = Annotated[
    list[str] | None,
    typer.Argument(metavar="[CLAIM]...", help="Claim ids, sections, or paths to your own claims."),
]
Profile = Annotated[ProfileName, typer.Option(help="How hard to look.")]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Processes to use.", show_default="one a core")
]


def in_parallel(workers: int | None) -> list[str]:
    return ["-n", "0" if workers == 1 else str(workers or "auto"), "--maxschedchunk=1"]
