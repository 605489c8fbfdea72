"""A new process that imports, compiles and simulates once, on one core."""

import subprocess
import sys

from benchmarks.kernel import one_core
from benchmarks.timing import best_seconds, print_table

PROGRAMS = {
    "NumPy": """
import numpy as np
rng, x = np.random.Generator(np.random.SFC64(0)), np.ones(1000)
for _ in range(STEPS):
    x += 1e-6 * (rng.standard_normal(1000) - (x * x * x - x))
""",
    "Numba": """
import numba, numpy as np
@numba.njit
def loop(rng, x):
    for _ in range(STEPS):
        for i in range(len(x)):
            x[i] += 1e-6 * (rng.standard_normal() - (x[i] ** 3 - x[i]))
loop(np.random.Generator(np.random.SFC64(0)), np.ones(1000))
""",
    "`simulate`": """
from verify import landscapes, noises, simulate
simulate(landscapes.double_well(), noises.gaussian(1), eps=1e-6, x0=1, steps=STEPS, paths=1000)
""",
}


def _seconds(program: str, steps: int) -> str:
    command = [sys.executable, "-c", program.replace("STEPS", str(steps))]
    return f"{best_seconds(lambda: subprocess.run(command, check=True), 1):.2f}"


def main() -> None:
    with one_core():
        rows = (
            [f"1,000 paths of {steps:,} steps", *(_seconds(p, steps) for p in PROGRAMS.values())]
            for steps in (10**3, 10**5, 2 * 10**6)
        )
        print_table(["seconds from a cold start", *PROGRAMS], rows)
