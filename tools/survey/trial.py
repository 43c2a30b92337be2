"""Takes one program as far as it is asked to go."""

import io
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import redirect_stderr, suppress
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from tools.wine import Wine

BLITZC = Path(sys.executable).with_name("blitzc")
WITHOUT_NETWORK = ["unshare", "--map-root-user", "--net"]
ERROR_LINE = re.compile(r"^(?:.*?: )?error: (.*)", re.MULTILINE)
BUILD_SECONDS = 1800
GRACE_SECONDS = 5  # for a program that was told to end to save its screenshot
KEPT_OUTPUT_BYTES = 1 << 16
# A program's own functions win over commands.
STEADY_CLOCK = {
    b"MilliSecs": b"Global survey_clock\nFunction MilliSecs()\n"
    b"survey_clock = survey_clock + 7 : Return 100000 + survey_clock\nEnd Function",
    b"WaitTimer": b"Function WaitTimer(timer) : Return 1 : End Function",
}
BUILDING_FOR_WINDOWS = threading.Lock()


@dataclass(frozen=True)
class Plan:
    stage: str
    root: Path
    out: Path
    compiler_flags: list[str]
    settings: dict[str, str]
    stdin: str
    seconds: float
    steady_clock: bool = False
    windows: Wine | None = None


@dataclass
class Outcome:
    program: Path
    cause: str = ""  # empty if all went well
    detail: str = ""
    screenshot: Path | None = None


@dataclass(frozen=True)
class Ending:
    status: int | None  # None if it ran out of time
    errors: str


def try_program(plan: Plan, program: Path) -> Outcome:
    source = plan.root / program
    name = "--".join(program.with_suffix("").parts)
    log = plan.out / "logs" / f"{name}.txt"
    outcome = Outcome(program)
    with tempfile.TemporaryDirectory(prefix="survey-") as temporary:
        # Beside the source, where a program that asks for its own folder expects to be.
        executable = source.with_name(f"{source.stem}.survey")
        action = ["-c"] if plan.stage == "check" else ["-o", str(executable)]
        command = [str(BLITZC), *plan.compiler_flags, *action, f"./{source.name}"]
        if plan.steady_clock and plan.stage == "run":
            steady_the_clock(source)
        if plan.windows and plan.stage != "check":
            ending = build_for_windows(plan.windows, [*plan.compiler_flags, source], executable)
        else:
            ending = execute(command, source.parent, {}, "", BUILD_SECONDS, log)
        judge(outcome, "compiling", ending)
        if plan.stage == "run" and not outcome.cause:
            screenshot = plan.out / "screenshots" / f"{name}.png"
            screenshot.unlink(missing_ok=True)
            variables = {**plan.settings, "BLITZLLVM_SCREENSHOT": str(screenshot)}
            variables["TMPDIR"] = temporary
            # With Wine the whole survey is cut off already.
            command = [*([] if plan.windows else WITHOUT_NETWORK), str(executable)]
            ending = execute(command, source.parent, variables, plan.stdin, plan.seconds, log)
            judge(outcome, "running", ending)
            if screenshot.exists():
                outcome.screenshot = screenshot
                if not outcome.cause and is_blank(screenshot):
                    outcome.cause = "running: the last picture is of one colour"
        if plan.stage != "check":
            executable.unlink(missing_ok=True)
    return outcome


def steady_the_clock(source: Path) -> None:
    text = source.read_bytes().partition(b"\x1a")[0]
    for name, function in STEADY_CLOCK.items():
        if not re.search(rb"(?i)function\s+%s\b" % name, text):
            text += b"\n" + function
    source.write_bytes(text)


def build_for_windows(windows: Wine, arguments: list[str | Path], script: Path) -> Ending:
    with BUILDING_FOR_WINDOWS, redirect_stderr(io.StringIO()) as errors:
        return Ending(windows.build(arguments, script), errors.getvalue())


def execute(
    command: list[str], folder: Path, variables: dict[str, str], stdin: str, limit: float, log: Path
) -> Ending:
    """Run a command, end whatever it has started, and keep the last of its stderr in the log."""
    with tempfile.TemporaryFile() as errors:
        with subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            start_new_session=True,
        ) as process:
            status = None
            try:
                process.communicate(os.fsencode(stdin), timeout=limit)
                status = process.returncode
            except subprocess.TimeoutExpired:
                process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(GRACE_SECONDS)
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        errors.seek(max(0, errors.seek(0, os.SEEK_END) - KEPT_OUTPUT_BYTES))
        text = errors.read().decode(errors="replace")
    log.write_text(text, encoding="utf-8")
    return Ending(status, text)


def judge(outcome: Outcome, activity: str, ending: Ending) -> None:
    if ending.status == 0:
        return
    if ending.status is None:
        cause = "out of time"
    elif ending.status < 0:
        cause = f"killed by {signal.Signals(-ending.status).name}"
    elif error := ERROR_LINE.search(ending.errors):
        cause, outcome.detail = generalise(error[1]), error[0]
    else:
        cause = f"exit status {ending.status}"
        outcome.detail = ending.errors.strip().rpartition("\n")[2]
    outcome.cause = f"{activity}: {cause}"


def generalise(message: str) -> str:
    """Take out of a message what differs between programs that fail for one reason."""
    message = re.sub(r"[;,] (did you mean|perhaps) .*", "", message)
    message = re.sub(r"""(?<!\w)('[^']*'|"[^"]*")""", "'...'", message)
    return re.sub(r"(?<![\w.:])-?\d+\b", "N", message)


def is_blank(screenshot: Path) -> bool:
    with Image.open(screenshot) as image:
        return image.getcolors(maxcolors=1) is not None
