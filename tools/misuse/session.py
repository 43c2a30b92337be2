"""Runs the program without a network, sends it cases, and judges what it says."""

import os
import re
import select
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tools.misuse.cases import Call, Case, Command
from tools.misuse.program import BEGIN_CASE, USE_RESULTS, Program
from tools.survey.trial import WITHOUT_NETWORK

PATIENCE_SECONDS = 60  # for a step that waits; survivor.c limits those that compute
# Each leaves a few frames on Python's stack, which holds a thousand.
HOST_ERRORS_PER_PROCESS = 150
ERRORS_PER_PROCESS = 1000  # and any error leaves its frames on the program's
FAULT = re.compile(r"Memory access|a fault in blitzc|Stack overflow|divide by zero|out of memory")
# A string or a bank may hold 2 GB, which is more than the process is allowed.
MAY_EXHAUST_MEMORY = ("banks", "strings")
# Lines that continue a message, or tell the callers under -d, are indented or begin with a place.
WORDED = re.compile(r"(\S+:\d+: )?(error|warning|note): .*", re.DOTALL)
FOREIGN = re.compile(r"Traceback|Warning:|panicked|Sanitizer|runtime error:")


class Outcome(NamedTuple):
    error: str = ""  # what stopped the first call that failed
    finding: str = ""  # what must never happen
    warning: str = ""  # of the first slip, which a debug build gives once for each command


def fault_in(said: str, step: Call | int) -> str:
    """Return what is wrong with all that a step wrote to stderr, if anything."""
    if not isinstance(step, Call):
        return said if FAULT.search(said) or FOREIGN.search(said) else ""
    if step.command.name in ("DebugLog", "RuntimeError", "RuntimeStats") or not said:
        return ""
    if step.command.group in MAY_EXHAUST_MEMORY and "out of memory" in said:
        return ""
    return said if FAULT.search(said) or FOREIGN.search(said) or not WORDED.match(said) else ""


class Session:
    def __init__(self, commands: list[Command], folder: Path, flags: list[str]) -> None:
        self._program = Program(commands)
        self._folder = folder
        self._executable = self._program.build(folder, flags)
        self._process: subprocess.Popen[bytes] | None = None
        self._host_errors = self._errors = 0
        # All that ExecFile could find to start.
        (folder / "bin").mkdir()
        if font_finder := shutil.which("fc-match"):
            (folder / "bin/fc-match").symlink_to(font_finder)

    def run(self, case: Case) -> Outcome:
        if self._host_errors >= HOST_ERRORS_PER_PROCESS or self._errors >= ERRORS_PER_PROCESS:
            self.stop()
        error, warning, worked = "", "", False
        in_core = all(call.command.kind == "CORE" for call in case)
        steps: list[Call | int] = [BEGIN_CASE, *case, USE_RESULTS]
        for step in steps:
            if step == USE_RESULTS and (in_core or not worked):
                break
            said = self._take(step)
            if finding := fault_in(said, step):
                self.stop()
                return Outcome(error, finding)
            if isinstance(step, Call):
                failed = "error: " in said
                error, worked = error or (said if failed else ""), worked or not failed
                warning = warning or (said if "warning: " in said else "")
                self._errors += failed
                self._host_errors += failed and step.command.kind == "PYTHON"
        return Outcome(error, warning=warning)

    def stop(self) -> None:
        if self._process:
            with suppress(BrokenPipeError), self._process:
                self._process.kill()
        self._process, self._host_errors, self._errors = None, 0, 0

    def _start(self) -> subprocess.Popen[bytes]:
        variables = {
            "PATH": str(self._folder / "bin"),
            "BLITZLLVM_HEADLESS": "1",
            "no_proxy": "*",
            "XDG_DATA_HOME": str(self._folder / "saves"),
            # Threads' stacks count towards the cap on memory.
            "LP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }
        return subprocess.Popen(
            [*WITHOUT_NETWORK, self._executable],
            executable=shutil.which(WITHOUT_NETWORK[0]),
            cwd=self._folder,
            env=os.environ | variables,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )

    def _take(self, step: Call | int) -> str:
        if not self._process:
            self._process = self._start()
            if said := answer(self._process):
                raise RuntimeError(f"the program does not start: {said}")
        assert self._process.stdin
        with suppress(BrokenPipeError):  # the answer tells why
            self._process.stdin.write(self._program.order(step))
        return answer(self._process)


def answer(process: subprocess.Popen[bytes]) -> str:
    assert process.stderr
    said = b""
    while not said.endswith(b"\0"):
        if not select.select([process.stderr], [], [], PATIENCE_SECONDS)[0]:
            said += b"\na fault in blitzc: it hangs\0"
        elif more := process.stderr.read(1 << 16):
            said += more
        else:
            status = process.wait()
            ending = signal.strsignal(-status) if status < 0 else f"status {status}"
            said += f"\na fault in blitzc: it ended, with {ending}\0".encode()
    return said[:-1].decode(errors="replace")


@contextmanager
def session(commands: list[Command], folder: Path, flags: list[str]) -> Iterator[Session]:
    running = Session(commands, folder, flags)
    try:
        yield running
    finally:
        running.stop()
