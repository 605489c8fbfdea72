"""The paper's predictions for your own loss and noise; see docs/explore.md.

The names load on first use, so that `sgd-verify --help` imports no NumPy.
"""

lazy from theorems.explore.exploration import explore
lazy from theorems.explore.outcome import Exploration
lazy from theorems.explore.picture import draw
lazy from theorems.explore.samples import load_samples
lazy from theorems.explore.table import show

__all__ = ["Exploration", "draw", "explore", "load_samples", "show"]
