"""Run the quick suite on fresh seeds, and compare the standings and the decoys' margins.

python -m tests.trust.flakes [RUNS [FOLDER]]

With a folder, the results are kept there, and those already there count.
"""

import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from verify.results import read_results


def gather(runs, folder):
    """A run on each core, since the workers of one run would each compile and import."""

    def run(out):
        if not (out / "results.json").exists():
            command = [sys.executable, "-m", "theorems", "run", "--workers", "1", "--out", out]
            environment = os.environ | {"SGD_VERIFY_THREADS": "1"}
            subprocess.run(command, capture_output=True, check=False, env=environment)
        return read_results(out)

    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        return list(pool.map(run, (folder / str(index) for index in range(runs))))


def failures(runs):
    checks = ((run.seed, check) for run in runs for check in run.checks)
    return [
        f"seed {seed}: {c.name} {c.verdict} {c.message}" for seed, c in checks if not c.as_declared
    ]


def narrowest_margins(runs, count=10):
    margins = defaultdict(list)
    for check in (check for run in runs for check in run.checks):
        for decoy in check.decoys:
            margins[check.name, decoy.name].append(decoy.margin)
    return sorted((min(seen), *names) for names, seen in margins.items())[:count]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[2] if len(sys.argv) > 2 else scratch)
        runs = gather(int(sys.argv[1]) if len(sys.argv) > 1 else 30, folder)
    standings = Counter(tuple(claim.standing for claim in run.claims) for run in runs)
    print(f"{max(standings.values())} of {len(runs)} runs have the same standings")
    print(*failures(runs) or ["every check was decided as declared"], sep="\n")
    for margin, check, decoy in narrowest_margins(runs):
        print(f"| {check} | {decoy} | {margin:.1f} |")
    sys.exit(bool(failures(runs)))
