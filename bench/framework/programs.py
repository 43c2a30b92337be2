"""Building and running programs."""

import compileall
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import blitzc

BLITZC = Path(sys.executable).with_name("blitzc")
CLOCK = '.lib "libc.so.6"\nProcessorTime%() : "clock"\n'
# A load that is timed does all of its work.
SETTINGS = {"BLITZLLVM_HEADLESS": "1", "BLITZLLVM_TEXTURE_UPFRONT_MB": "100000"}


@dataclass(frozen=True)
class Finished:
    stdout: str
    stderr: str
    seconds: float
    cpu_seconds: float  # of all its threads and children
    peak_bytes: int  # resident; 0 unless it was asked for


def execute(
    *command: str | Path,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    watch_memory: bool = False,
) -> Finished:
    """Run a command, headless and with `env` added to its environment. It must succeed."""
    with tempfile.NamedTemporaryFile("r") as peak:
        # A child of this process would inherit its peak, so a small one has to stand between.
        watcher = ["time", "--format=%M", f"--output={peak.name}"] if watch_memory else []
        cpu_start, start = _cpu_seconds_of_children(), time.perf_counter()
        process = subprocess.run(
            [*watcher, *command],
            cwd=cwd,
            env={**os.environ, **SETTINGS, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="latin-1",
            check=False,
        )
        seconds = time.perf_counter() - start
        if process.returncode != 0:
            raise RuntimeError(f"{command[0]} ended with {process.returncode}:\n{process.stderr}")
        cpu_seconds = _cpu_seconds_of_children() - cpu_start
        peak_bytes = 1024 * int(peak.read() or 0)
        return Finished(process.stdout, process.stderr, seconds, cpu_seconds, peak_bytes)


def build_blitz(folder: Path, name: str, source: str, *flags: str) -> Path:
    """Return the executable of a Blitz program."""
    path = folder / f"{name}.bb"
    path.write_text(textwrap.dedent(source), encoding="latin-1")
    cache = {"BLITZLLVM_CACHE": str(folder / "cache")}
    execute(BLITZC, path, "-o", folder / name, *flags, env=cache)
    return folder / name


def timed_build(folder: Path, source: str, *flags: str, cold: bool = True) -> Finished:
    """Build folder/program, with an empty cache unless it is not to be `cold`."""
    if cold:
        shutil.rmtree(folder / "cache", ignore_errors=True)
    (folder / "program.bb").write_text(source)
    cache = {"BLITZLLVM_CACHE": str(folder / "cache")}
    return execute(BLITZC, "program.bb", "-o", "program", *flags, cwd=folder, env=cache)


def byte_compile_blitzc() -> None:
    """pip does this when it installs blitzc; a checkout may never have had it done."""
    compileall.compile_dir(Path(blitzc.__file__).parent, quiet=1)


def declare_clock(folder: Path) -> None:
    """Give the programs there `ProcessorTime()`, the microseconds of all their threads."""
    (folder / "userlibs").mkdir(exist_ok=True)
    (folder / "userlibs/clock.decls").write_text(CLOCK)


def build_c(folder: Path, name: str, source: str, *flags: str) -> Path:
    """Return the executable of a C program, compiled at -O2."""
    path = folder / f"{name}.c"
    path.write_text(textwrap.dedent(source))
    execute("gcc", "-O2", path, "-o", folder / name, "-lm", *flags)
    return folder / name


def _cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
