"""python -m benchmarks [PART ...] [--seed N]"""

import argparse
import importlib
import os
import platform
import secrets

PARTS = ("api", "gestures", "arrival", "pages", "restore", "uploads", "memory", "load", "classes")

parser = argparse.ArgumentParser(prog="python run.py benchmark")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
parser.add_argument("--seed", type=int, default=secrets.randbelow(10_000), help="by default new data on each run")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"there is no part called {unknown.pop()}")

print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}, seed {options.seed}")
for part in options.parts or PARTS:
    importlib.import_module(f"benchmarks.{part}").run(options.seed)
