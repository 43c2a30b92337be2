"""Runs the benchmarks, prints their tables and writes out/bench/<name>.json for each.

It fails if a benchmark stops, or if a ratio is below its floor.
"""

import argparse
import importlib
import json
import os
import pkgutil
import platform
import sys
import tempfile
import time
import traceback
from dataclasses import asdict
from pathlib import Path

from bench.framework import Session

FOLDER = Path(__file__).parent
RESULTS = FOLDER.parent / "out" / "bench"


def benchmark_names() -> list[str]:
    names = (module.name for module in pkgutil.iter_modules([str(FOLDER)]))
    return sorted(name for name in names if name != "framework" and not name.startswith("_"))


def describe_machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    processor = next(models, platform.machine())
    return f"{processor}, {len(os.sched_getaffinity(0))} cores, Python {platform.python_version()}"


def run_benchmark(name: str, *, quick: bool) -> list[str]:
    """Return the work that was too slow."""
    start = time.perf_counter()
    with tempfile.TemporaryDirectory(prefix="blitzc-bench-") as folder:
        session = Session(quick=quick, folder=Path(folder))
        importlib.import_module(f"bench.{name}").run(session)
    seconds = time.perf_counter() - start
    for table in session.tables:
        print(f"\n{table.render()}")
    results = {
        "benchmark": name,
        "machine": describe_machine(),
        "quick": quick,
        "tables": [asdict(table) for table in session.tables],
    }
    RESULTS.mkdir(parents=True, exist_ok=True)
    path = RESULTS / f"{name}.json"
    path.write_text(json.dumps(results, indent=2) + "\n")
    print(f"\n{name} took {seconds:.0f} s and wrote {os.path.relpath(path)}", flush=True)
    return session.failures()


def main() -> int:
    known = benchmark_names()
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)}; by default all")
    parser.add_argument("--quick", action="store_true", help="less work, for rougher figures")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"no benchmark is called {unknown[0]}; there are {', '.join(known)}")

    print(describe_machine(), flush=True)
    broken, slow = [], []
    for name in arguments.names or known:
        try:
            slow += run_benchmark(name, quick=arguments.quick)
        except Exception:
            traceback.print_exc()
            broken.append(name)
    if broken:
        print(f"\nThese benchmarks stopped with an error: {', '.join(broken)}", file=sys.stderr)
    if slow:
        print(f"\nThese ratios are below their floors: {'; '.join(slow)}", file=sys.stderr)
    return 1 if broken or slow else 0


if __name__ == "__main__":
    sys.exit(main())
