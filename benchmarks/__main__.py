"""python -m benchmarks [kernel] [ways] [scaling] [oracles] [starts] [commands] [interrupts]"""

import subprocess
import sys

# A process each: a child's peak memory starts at its parent's, and JAX does not survive a fork.
for part in sys.argv[1:] or [
    "kernel",
    "ways",
    "scaling",
    "oracles",
    "starts",
    "commands",
    "interrupts",
]:
    subprocess.run(
        [sys.executable, "-c", f"from benchmarks.{part} import main; main()"], check=True
    )
