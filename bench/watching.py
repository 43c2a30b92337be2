"""How soon an edit shows in a program under --watch.

The time runs from saving a changed function to the first line that its new body prints, and is the
best of five edits. The peer is a whole `blitzc -c` of the same program. The large program is that
of `builds`, with 25,000 Ifs in 500 functions; a quick run takes a fifth.
"""

import subprocess
import time
from pathlib import Path

from bench.builds import twin_programs
from bench.framework import Session, execute
from bench.framework.programs import BLITZC

EDITS = 5
LOOP = """
Repeat
    Frame
    Delay 5
Forever
Function Frame()
    Print "edit {}"
End Function
"""


def seconds_to_show(source: Path, rest: str) -> float:
    source.write_text(rest + LOOP.format(0))
    times = []
    with subprocess.Popen(
        [BLITZC, source, "--watch"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        assert process.stdout
        for edit in range(EDITS + 1):
            start = time.perf_counter()
            if edit:
                source.write_text(rest + LOOP.format(edit))
            if f"edit {edit}\n" not in process.stdout:
                raise RuntimeError("the program has ended")
            times.append(time.perf_counter() - start)
            time.sleep(0.5)  # as a person would
        process.terminate()
    return min(times[1:])


def run(session: Session) -> None:
    table, source = session.table("From saving to seeing"), session.folder / "game.bb"
    large, _ = twin_programs(100 if session.quick else 500, 50)
    for work, rest in (("A small program", ""), ("A large program", large)):
        seconds = seconds_to_show(source, rest)
        check = min(execute(BLITZC, source, "-c").seconds for _ in range(3))
        table.cost(work, seconds, check, against="blitzc -c", at_most=1.5, figures={"s": seconds})
