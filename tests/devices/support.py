"""Runs programs under a chosen set of drivers and servers."""

import os
import subprocess
import time
from contextlib import contextmanager

DESKTOP_VARIABLES = {"DISPLAY", "WAYLAND_DISPLAY", "BLITZLLVM_DRIVER"}


def environment(variables):
    inherited = {name: text for name, text in os.environ.items() if name not in DESKTOP_VARIABLES}
    given = {name: str(value) for name, value in variables.items()}
    return inherited | {"BLITZLLVM_HEADLESS": "1"} | given


@contextmanager
def start(program, variables, *arguments):
    with subprocess.Popen(
        [program, *arguments],
        cwd=program.parent,
        env=environment(variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def run(program, variables, *arguments, status=0):
    """Return the lines that a program prints, and its stderr."""
    with start(program, variables, *arguments) as process:
        printed, errors = process.communicate(timeout=120)
    assert process.returncode == status, printed + errors
    return printed.splitlines(), errors


def eventually(probe):
    deadline = time.monotonic() + 60
    while not probe():
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.05)


def card_log(folder):
    return (folder / "card.log").read_text().splitlines()
