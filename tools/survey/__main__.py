"""The survey's command line."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from tools import wine
from tools.survey.comparison import compare_pictures
from tools.survey.programs import find_programs
from tools.survey.report import summarise, write_contact_sheets
from tools.survey.trial import WITHOUT_NETWORK, Plan, try_program


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev survey", description="Try every Blitz program under a folder."
    )
    add = parser.add_argument
    add("stage", choices=["check", "build", "run"], help="how far to take each program")
    add("folder", type=Path)
    add("--match", type=re.compile, default="", help="only paths that hold this regular expression")
    add("--out", type=Path, default=Path("out/survey"), help="where the results go")
    add("--jobs", type=int, default=os.cpu_count(), help="programs at a time")
    add("--debug", action="store_true", help="build with -d")
    add("--userlibs", type=Path, help="a folder of .decls files")
    add("--frames", default="30", help="end each program after this many Flips")
    add("--keys", default="", help="keys to hold, as in BLITZLLVM_KEYS")
    add("--input", default="1", help="the answer to each Input")
    add("--seconds", type=float, default=20, help="the time that each program may run")
    add("--windows", action="store_true", help="build for Windows, and run under Wine")
    add("--steady-clock", action="store_true", help="make time the same in every run")
    add("--compare", type=Path, help="the results of another run, whose pictures must be alike")
    add("--isolated", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not arguments.folder.is_dir():
        parser.error(f"{arguments.folder} is not a folder")
    if arguments.jobs < 1:
        parser.error("--jobs must be 1 or more")
    return arguments


def require_isolation() -> None:
    try:
        subprocess.run([*WITHOUT_NETWORK, "true"], check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"Programs only run without network, and `{' '.join(WITHOUT_NETWORK)}` fails here")


def make_plan(arguments: argparse.Namespace, root: Path, windows: wine.Wine | None) -> Plan:
    flags = ["-d"] if arguments.debug else []
    if arguments.userlibs:
        flags += ["--userlibs", str(arguments.userlibs.resolve())]
    return Plan(
        stage=arguments.stage,
        root=root,
        out=arguments.out.resolve(),
        compiler_flags=flags,
        settings={
            "BLITZLLVM_HEADLESS": "1",
            "BLITZLLVM_FRAMES": arguments.frames,
            "BLITZLLVM_KEYS": arguments.keys,
        },
        stdin=f"{arguments.input}\n" * 100,
        seconds=arguments.seconds,
        steady_clock=arguments.steady_clock,
        windows=windows,
    )


def not_copied(folder: str, names: list[str]) -> list[str]:
    """A link could lead a program back to the original files, or to any others."""
    return [name for name in names if name == ".git" or Path(folder, name).is_symlink()]


def main() -> int:
    arguments = parse_arguments()
    if arguments.stage == "run":
        require_isolation()
    if arguments.windows and not arguments.isolated:
        # Wine's server opens the sockets, so it must be cut off too: once all has been fetched.
        with wine.started() as fetching:
            fetching.prepare()
        again = [sys.executable, "-m", "tools.survey", *sys.argv[1:], "--isolated"]
        return subprocess.call([*WITHOUT_NETWORK, *again])
    with (
        tempfile.TemporaryDirectory(prefix="survey-") as scratch,
        wine.started() if arguments.windows else nullcontext() as windows,
    ):
        root = arguments.folder.resolve()
        if arguments.stage != "check":
            root = shutil.copytree(root, Path(scratch, root.name), ignore=not_copied)
        plan = make_plan(arguments, root, windows)
        for part in ("logs", "screenshots"):
            (plan.out / part).mkdir(parents=True, exist_ok=True)
        programs = [path for path in find_programs(root) if arguments.match.search(str(path))]
        outcomes = []
        with ThreadPoolExecutor(arguments.jobs) as pool:
            for outcome in pool.map(partial(try_program, plan), programs):
                outcomes.append(outcome)
                if sys.stderr.isatty():
                    print(f"{len(outcomes)} of {len(programs)}", end="\r", file=sys.stderr)
    if arguments.compare:
        compare_pictures(outcomes, arguments.compare / "screenshots")
    report = summarise(outcomes).encode(errors="backslashreplace")
    (plan.out / "report.txt").write_bytes(report)
    write_contact_sheets(outcomes, plan.out)
    sys.stdout.buffer.write(report)
    return any(outcome.cause for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
