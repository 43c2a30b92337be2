"""Running the compiler on Windows."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from blitzc.platform import windows
from blitzc.platform.target import Target

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM)
INTERRUPTED_STATUS = 0xC000013A - (1 << 32)  # STATUS_CONTROL_C_EXIT
BROKEN_PIPE_STATUS = 141  # as on Linux
# Of pipes and files, for which Python would take the code page, and fail on the letters it lacks.
STREAM_ENCODING: str | None = "utf-8"
WORKER_START_METHOD = "spawn"
NEW_CONSOLE = 0x10  # CREATE_NEW_CONSOLE
MOST_WORKERS = 61  # that a process can wait for


def native_target() -> Target:
    return windows.target()


def core_count() -> int:
    return min(os.cpu_count() or 1, MOST_WORKERS)


def shared_python() -> str:
    """Return the path of the library that a program's host is to load."""
    return str(Path(sys.base_prefix, f"python3{sys.version_info.minor}.dll"))


def end_with_parent() -> None:
    """Let neither Ctrl-C nor a killed build leave this worker behind."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


def run_program(
    executable: Path,
    command: list[Path | str],
    folder: Path,
    *,
    apart: bool = False,
    meanwhile: Callable[["subprocess.Popen[bytes]"], None] = lambda _: None,
) -> int:
    """Return its exit status. The console tells it of Ctrl-C, and it may have files to write.

    Apart, it does not get our standard streams, and a console program gets a console."""
    streams: dict[str, Any] = {"stdin": sys.stdin, "stdout": sys.stdout, "stderr": sys.stderr}
    if apart:
        streams = {"creationflags": NEW_CONSOLE}
    earlier = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        with subprocess.Popen(command, executable=executable, cwd=folder, **streams) as process:
            meanwhile(process)
            status = process.wait()
    finally:
        signal.signal(signal.SIGINT, earlier)
    return status - (1 << 32) if status >> 31 else status
