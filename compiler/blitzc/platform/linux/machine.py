"""Running the compiler on Linux."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from blitzc.diagnostics import BuildError
from blitzc.platform import linux
from blitzc.platform.target import Target

assert sys.platform == "linux"

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# Exit statuses, as a shell reports an end by these signals.
INTERRUPTED_STATUS = 128 + signal.SIGINT
BROKEN_PIPE_STATUS = 128 + signal.SIGPIPE
STREAM_ENCODING: str | None = None  # the locale's
# For multiprocessing. A forked worker has LLVM loaded already.
WORKER_START_METHOD = "fork"


def native_target() -> Target:
    return linux.target(os.uname().machine)


def core_count() -> int:
    return len(os.sched_getaffinity(0))


def loaded_python() -> str | None:
    """Return the library that this interpreter runs from, if any, without the time of a search."""
    name = f"libpython3.{sys.version_info.minor}{sys.abiflags}.so.1.0"
    with suppress(OSError):
        for line in os.fsdecode(Path("/proc/self/maps").read_bytes()).splitlines():
            if line.endswith(f"/{name}"):
                return line[line.index("/") :]
    return None


def shared_python() -> str:
    """Return the path of the library that a program's host is to load."""
    if loaded := loaded_python():
        return loaded
    from find_libpython import find_libpython

    if libpython := find_libpython():
        return str(libpython)
    raise BuildError(
        "this program needs Python's shared library, which was not found\n"
        f"On Debian or Ubuntu: apt install libpython3.{sys.version_info.minor}"
    )


def end_with_parent() -> None:
    """Let neither Ctrl-C nor a killed build leave this worker behind."""
    import ctypes

    set_parent_death_signal = 1
    ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)
    for number in ENDING_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)


def run_program(
    executable: Path,
    command: list[Path | str],
    folder: Path,
    *,
    apart: bool = False,
    meanwhile: Callable[["subprocess.Popen[bytes]"], None] = lambda _: None,
) -> int:
    """Return its exit status. Signals are passed on, since it may still have files to write.

    Apart, it does not get our standard streams."""
    stream = subprocess.DEVNULL if apart else None
    early: list[int] = []
    pass_on: Callable[[int], None] = early.append  # the program runs before Popen returns
    handlers = {
        number: signal.signal(number, lambda received, _: pass_on(received))
        for number in ENDING_SIGNALS
    }
    try:
        with subprocess.Popen(
            command, executable=executable, cwd=folder, stdin=stream, stdout=stream, stderr=stream
        ) as process:
            pass_on = process.send_signal
            for number in early:
                pass_on(number)
            meanwhile(process)
            status = process.wait()
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    return status if status >= 0 else 128 - status
