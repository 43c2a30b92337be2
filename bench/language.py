"""How fast compiled Blitz runs, against the same programs in C at -O2.

The pairs are in bench/programs. Each prints a checksum, and the two must agree. The time is that
of the whole process, the best of several runs. Each Blitz program is built a second time with a
Gosub before and after its work, which should change nothing.
"""

import statistics
from functools import partial
from pathlib import Path

from bench.framework import Session, best_times, build_blitz, build_c, execute

PROGRAMS = Path(__file__).with_name("programs")
TITLES = {
    "sieve": "Sieve",
    "recursion": "Recursion",
    "floats": "Float loops",
    "strings": "String building and splitting",
    "types": "Type lists",
    "banks": "Bank access",
    "grid": "2D arrays",
    "select": "Select",
    "doubles": "Double loops",
    "longs": "Long loops",
}
LIMITS = {"doubles": 1.15, "longs": 1.15}
WITH_GOSUB = "Gosub count\n{}\nGosub count\nEnd\n.count\ncounted = counted + 1\nReturn\n"


def run(session: Session) -> None:
    table = session.table("Compiled programs")
    folder, scale = session.folder, "1" if session.quick else "4"
    ratios, gosub_ratios = [], []
    for name, title in TITLES.items():
        source = (PROGRAMS / f"{name}.bb").read_text()
        twin = (PROGRAMS / f"{name}.c").read_text()
        executables = {
            "blitz": build_blitz(folder, name, source),
            "gosub": build_blitz(folder, f"{name}_gosub", WITH_GOSUB.format(source)),
            "c": build_c(folder, f"{name}_c", twin, f"-I{PROGRAMS}"),
        }
        runs = {key: partial(execute, path, scale) for key, path in executables.items()}
        checksums = {key: work().stdout for key, work in runs.items()}
        if len(set(checksums.values())) != 1:
            raise RuntimeError(f"the checksums of {name} differ: {checksums}")

        times = best_times(runs, seconds=0, rounds=2 if session.quick else 5)
        ratios.append(times["blitz"] / times["c"])
        gosub_ratios.append(times["gosub"] / times["blitz"])
        figures = {"ms": times["blitz"] * 1000, "ms with a Gosub": times["gosub"] * 1000}
        limit = LIMITS.get(name, 2)
        table.cost(
            title, times["blitz"], times["c"], against="gcc -O2", at_most=limit, figures=figures
        )
    mean, gosub_mean = map(statistics.geometric_mean, (ratios, gosub_ratios))
    table.cost("Geometric mean", mean, 1, against="gcc -O2", at_most=1.15)
    table.cost("Geometric mean with a Gosub", gosub_mean, 1, against="without")
