"""python -m benchmarks [kernel] [scaling] [oracles] [commands] [interrupts]"""

import importlib
import sys

for part in sys.argv[1:] or ["kernel", "scaling", "oracles", "commands", "interrupts"]:
    importlib.import_module(f"benchmarks.{part}").main()
