"""The `sgd-verify` command: the engine's commands, on this paper."""

from theorems import SECTIONS
from theorems.explore.command import explore
from theorems.reproduce.command import reproduce
from verify.commands import Suite, build_app

app = build_app(
    Suite("theorems", SECTIONS, sentinel="noise-scale"),
    "Check the claims of a paper on SGD near critical points, or claims of your own.",
)
app.command()(explore)
app.command()(reproduce)
