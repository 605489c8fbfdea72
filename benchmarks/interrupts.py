"""How soon Ctrl-C ends a run, and what the plugin costs a project that has no claims."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import best_seconds, print_table

COMMAND = Path(sys.executable).with_name("sgd-verify")
MOMENTS = 0.3, 1, 2, 3, 5, 8


def _seconds_to_stop(words: str, after: float, cold: bool) -> float:
    with tempfile.TemporaryDirectory() as folder:
        child = subprocess.Popen(
            [COMMAND, *words.split()],
            cwd=folder,
            env=os.environ | ({"NUMBA_CACHE_DIR": f"{folder}/cache"} if cold else {}),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            # A job that a shell runs in the background ignores SIGINT, and so would its children.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        time.sleep(after)
        os.killpg(child.pid, signal.SIGINT)
        pressed = time.perf_counter()
        child.wait()
        return time.perf_counter() - pressed


def _plugin_seconds() -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test_plain.py").write_text("def test_plain():\n    assert 1 + 1 == 2\n")

        def run(*options: str) -> float:
            command = [sys.executable, "-m", "pytest", *options]
            return best_seconds(
                lambda: subprocess.run(command, cwd=folder, capture_output=True), 10
            )

        return run() - run("-p", "no:sgd_verify")


def main() -> None:
    runs = ("run", False), ("run", True), ("nightly", False), ("reproduce", False)
    rows = (
        [f"`{words}`" + ", compiling" * cold]
        + [f"{_seconds_to_stop(words, after, cold):.1f}" for after in MOMENTS]
        for words, cold in runs
    )
    print_table(["seconds to stop, if interrupted after", *(f"{s} s" for s in MOMENTS)], rows)
    print(f"\nThe plugin adds {1e3 * _plugin_seconds():.0f} ms to a project without claims.")
