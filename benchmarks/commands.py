"""The wall time and peak memory of each command, in a new process."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import print_table

COMMANDS = [
    "--help",
    "list",
    "show cor-2.11-ii",
    "run escape",
    "run convergence",
    "run sticking",
    "run",
    "report reports/latest",
    "reproduce",
    "explore --loss x^4/4-x^2/2 --noise stable(1.5) --eps 1e-3",
]


def _row(words: str, folder: str, **environment: str) -> list[str]:
    command = [Path(sys.executable).with_name("sgd-verify"), *words.split()]
    started = time.perf_counter()
    child = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, env=os.environ | environment
    )
    _, status, usage = os.wait4(child.pid, 0)
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    name = (
        f"`{words}`"
        + ", with an empty compile cache" * bool(environment)
        + " FAILED" * bool(status)
    )
    return [name, f"{seconds:.2f}", f"{cpu / seconds:.1f}", f"{usage.ru_maxrss / 1024:.0f}"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = [_row(words, folder) for words in COMMANDS]
        rows.append(_row("run", folder, NUMBA_CACHE_DIR=f"{folder}/cache"))
    print_table(["`sgd-verify`", "seconds", "cores busy", "MB, largest process"], rows)
