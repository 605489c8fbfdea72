"""python -m benchmarks [kernel] [scaling] [oracles] [commands]"""

import importlib
import sys

for part in sys.argv[1:] or ["kernel", "scaling", "oracles", "commands"]:
    importlib.import_module(f"benchmarks.{part}").main()
