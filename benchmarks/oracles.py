"""The oracles, on an easy and a hard problem each."""

from benchmarks.timing import best_seconds, print_table
from verify import noises, oracles

LIGHT, HEAVY = noises.gaussian(1.0), noises.stable(1.5)
CALLS = {
    "exit, Gaussian, width 10": lambda: oracles.RunawayWalk(
        LIGHT, 0.5, 0.25, width=10
    ).exits_left(),
    "exit, stable, width 1,000": lambda: oracles.RunawayWalk(HEAVY, 2, 1, width=1000).exits_left(),
    "exit, stable, limit": lambda: oracles.RunawayWalk(HEAVY, 2, 1).exits_left(),
    "Spitzer's series, stable": lambda: oracles.p_down(HEAVY, 1.0),
}


def main() -> None:
    rows = ([name, f"{1e3 * best_seconds(call):.1f}", f"{call()}"] for name, call in CALLS.items())
    print_table(["oracle", "ms", "value"], rows)
