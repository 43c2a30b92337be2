"""How fast blitzc builds.

The large program is 25,000 If statements in 500 functions, and its peer is `gcc -O2 -c` on the same
program in C; both are run, and must print the same checksum. It is built with an empty cache, again
after a line is added to one function, and with -d and an empty cache. A quick run takes a fifth.

The small program is ten lines of 3D, built with an empty cache. Its peer is the least that any such
compiler must do: start Python, import llvmlite, and link an empty C program.

Growth is the time for one function of 9,000 lines over that for 2,250; 4 would be linear.

Bundles are of the small program, once their kits are in the cache.
"""

import random
import sys
from functools import partial
from pathlib import Path

from bench.framework import Session, best_times, execute
from bench.framework.programs import BLITZC, byte_compile_blitzc, timed_build
from blitzc.kits import store

GLOBALS = 16
SMALL_PROGRAM = """\
Graphics3D 640, 480
camera = CreateCamera()
light = CreateLight()
cube = CreateCube()
PositionEntity cube, 0, 0, 5
While Not KeyHit(1)
    TurnEntity cube, 0.5, 1, 0
    RenderWorld
    Flip
Wend
"""


def twin_programs(functions: int, statements: int) -> tuple[str, str]:
    """Return one program in Blitz and in C."""
    chance = random.Random(1)
    shared = [f"g{index}" for index in range(GLOBALS)]
    names = [*shared, "a", "b", "c", "d"]
    blitz, c = [f"Global {', '.join(shared)}"], [f"#include <stdio.h>\nint {', '.join(shared)};"]
    for function in range(functions):
        blitz.append(f"Function F{function}(a, b)")
        c.append(f"int F{function}(int a, int b) {{ int c = 0, d = 0;")
        for _ in range(statements):
            p, q, r, s = chance.sample(names, 4)
            m, n = chance.randrange(1, 100), chance.randrange(3, 10)
            then, otherwise = f"{q} = {r} + {p} * {n}", f"{s} = {s} - {m}"
            blitz.append(f"If {p} > {q} + {m} Then {then} Else {otherwise}")
            c.append(f"if ({p} > {q} + {m}) {then}; else {otherwise};")
        blitz.append("Return a + b + c + d\nEnd Function")
        c.append("return a + b + c + d; }")
    calls = [f"sum = F{function}(sum, g0)" for function in range(functions)]
    blitz += [*calls, "Print sum"]
    c += [
        "int main(void) { int sum = 0;",
        *(f"{call};" for call in calls),
        'printf("%d\\n", sum); }',
    ]
    return "\n".join(blitz), "\n".join(c)


def bundle_times(folder: Path, seconds: float) -> tuple[float, float]:
    """Return those for Linux and for Windows."""
    (folder / "small.bb").write_text(SMALL_PROGRAM)
    caches = {"BLITZLLVM_CACHE": str(folder / "cache"), "BLITZLLVM_KITS": str(store.folder())}

    def bundle(target: str) -> None:
        flags = "--bundle", "--target", target, "-o", target
        execute(BLITZC, "small.bb", *flags, cwd=folder, env=caches)

    times = best_times(
        {name: partial(bundle, name) for name in ("linux", "windows")}, seconds=seconds
    )
    return times["linux"], times["windows"]


def run(session: Session) -> None:
    table, folder = session.table("Building"), session.folder
    byte_compile_blitzc()
    share = 5 if session.quick else 1

    blitz, c = twin_programs(500 // share, 50)
    (folder / "twin.c").write_text(c)
    gcc = execute("gcc", "-O2", "-fwrapv", "-c", "twin.c", cwd=folder).seconds
    execute("gcc", "twin.o", "-o", "twin", cwd=folder)
    expected = execute(folder / "twin").stdout
    edited = blitz.replace("Function F7(a, b)", "Function F7(a, b)\nIf a = 123456789 Then b = 0")
    for title, source, flags, cold, target in (
        ("cold", blitz, (), True, 0.6),
        ("after an edit", edited, (), False, 0.12),
        ("-d", blitz, ("-d",), True, 0.25),
    ):
        seconds = timed_build(folder, source, *flags, cold=cold).seconds
        if execute(folder / "program").stdout != expected:
            raise RuntimeError(f"the checksums differ ({title})")
        work = f"{25_000 // share:,} Ifs, {title}"
        table.cost(work, seconds, gcc, against="gcc -O2 -c", at_most=target, figures={"s": seconds})

    (folder / "empty.c").write_text("int main(void) {}")
    execute("gcc", "-c", "empty.c", cwd=folder)
    times = best_times(
        {
            "ours": lambda: timed_build(folder, SMALL_PROGRAM),
            "import": lambda: execute(sys.executable, "-c", "import llvmlite.binding"),
            "link": lambda: execute("gcc", "empty.o", "-o", "empty", cwd=folder),
        },
        seconds=1 if session.quick else 5,
    )
    ours, floor = times["ours"], times["import"] + times["link"]
    against = "import and link"
    table.cost("Ten lines of 3D", ours, floor, against=against, at_most=2, figures={"s": ours})

    linux, windows = bundle_times(folder, seconds=1 if session.quick else 20)
    work, against = "A bundle for Windows", "one for Linux"
    table.cost(work, windows, linux, against=against, at_most=1.5, figures={"s": windows})

    sources = (twin_programs(1, lines // share)[0] for lines in (2_250, 9_000))
    short, long = (timed_build(folder, source).seconds for source in sources)
    work = f"One function of {9_000 // share:,} lines"
    table.cost(work, long, short, against="a quarter of it", figures={"s": long})
