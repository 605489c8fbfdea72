"""results.json, the one record of a run; see docs/results.md."""

from verify.results.record import FORMAT, STANDINGS, ClaimRecord, Results, Standing
from verify.results.storage import read_results, write_together

__all__ = [
    "FORMAT",
    "STANDINGS",
    "ClaimRecord",
    "Results",
    "Standing",
    "read_results",
    "write_together",
]
