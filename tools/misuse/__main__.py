"""The sweep's command line."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from tools.misuse.cases import Case, declared_commands, random_case, single_cases
from tools.misuse.session import Session, session

CALLS_PER_RANDOM_CASE = 40
SHOWN_LENGTH = 1500


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m tools.misuse", description="Call every command badly."
    )
    add = parser.add_argument
    add("--match", type=re.compile, default="", help="only commands whose group.Name holds this")
    add("--debug", action="store_true", help="build with -d")
    add("--random", type=int, metavar="COUNT", help="make random series of calls instead")
    add("--seed", type=int, default=0, help="of the first series")
    add("--errors", action="store_true", help="show the worded errors too")
    return parser.parse_args()


def shortened(running: Session, case: Case) -> Case:
    """Leave out every call that the finding does not need."""
    for place in reversed(range(len(case))):
        rest = case[:place] + case[place + 1 :]
        if rest and running.run(rest).finding:
            case = rest
    return case


def main() -> int:
    arguments = parse_arguments()
    commands = declared_commands()
    chosen = [each for each in commands if arguments.match.search(f"{each.group}.{each.name}")]
    if arguments.random:
        seeds = range(arguments.seed, arguments.seed + arguments.random)
        cases = [random_case(chosen, seed, CALLS_PER_RANDOM_CASE) for seed in seeds]
    else:
        cases = list(single_cases(chosen))
    errors = findings = 0
    flags = ["-d"] if arguments.debug else []
    with (
        tempfile.TemporaryDirectory(prefix="misuse-") as scratch,
        session(commands, Path(scratch), flags) as running,
    ):
        for case in cases:
            error, finding, _ = running.run(case)
            errors, findings = errors + bool(error), findings + bool(finding)
            if finding or (error and arguments.errors):
                calls = " : ".join(map(str, shortened(running, case) if finding else case))
                print(f"{calls}\n    {(finding or error).strip()[:SHOWN_LENGTH]}", flush=True)
    print(f"{len(cases)} cases: {errors} stopped by a worded error, {findings} findings")
    return findings > 0


if __name__ == "__main__":
    sys.exit(main())
