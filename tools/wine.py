"""Builds programs for Windows and runs them under Wine, for tests, benchmarks and surveys.

    with wine.started() as windows:
        windows.build(["game.bb"], Path("game"))  # game.exe, and a script called game that runs it
        subprocess.run(["./game"])

`python -m tools.wine game.exe [arguments]` runs one that is built already.

Wine's server opens the sockets of every program. So to keep one off the network, call `started`
inside the network namespace: `unshare` around the program alone does nothing.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PureWindowsPath
from unittest.mock import patch

import blitznative
from blitzc import cli, installation, platform
from blitzc.commands import Commands
from blitzc.installation import Installation
from blitzc.kits import downloads, native, store
from blitzc.platform import Toolchain
from blitzc.platform.windows import linking
from tools.xvfb import xvfb

TARGET = platform.target_named("windows")
# Debian keeps them off the PATH, behind scripts that ask for the 32-bit Wine.
SEARCH_PATH = f"/usr/lib/wine:{os.environ.get('PATH', '')}"
OVERRIDES = [
    "ucrtbase=n,b",  # Wine 8 lacks crealf, which numpy calls, so it gets the C library of Windows
    "d3d12=d",  # which cannot compile wgpu's shaders, and would be passed over with a note
    "winedbg.exe=d",  # or a crash would wait for a user
    "mscoree,mshtml=d",  # or it would fetch Mono and Gecko
    "winemenubuilder.exe,winebrowser.exe=d",  # which reach into the user's own desktop
]
# Wine 8 lacks this part of Windows 10, which wgpu imports.
BCRYPTPRIMITIVES = """
#define _CRT_RAND_S
#include <stdlib.h>
int ProcessPrng(char *bytes, size_t count) {
    for (unsigned number; count && rand_s(&number) == 0;) bytes[--count] = number;
    return !count;
}
"""
# Windows lives as long as this program, and so does its desktop. The processes behind both inherit
# the streams of the first that needs them, and would keep a test's pipes open.
KEEPER = """
#include <stdio.h>
#include <windows.h>
int main(void) {
    GetProcAddress(LoadLibraryA("user32"), "GetDesktopWindow")();
    return puts("ready") < 0 || fflush(stdout) || getchar() != EOF;
}
"""
# Wine 8 cannot describe a file that it has inherited, and then Python does not start.
SCRIPT = """#!/bin/bash
[[ -f /dev/stdin ]] && exec < <(/bin/cat)
[[ -f /dev/stdout ]] && exec > >(/bin/cat)
[[ -f /dev/stderr ]] && exec 2> >(/bin/cat >&2)
exec {command} "$@"
"""


def program(name: str) -> str | None:
    return shutil.which(f"{name}64", path=SEARCH_PATH) or shutil.which(name, path=SEARCH_PATH)


def is_installed() -> bool:
    return bool(program("wine") and shutil.which("Xvfb"))


def windows_path(path: Path) -> PureWindowsPath:
    return PureWindowsPath("Z:", path.absolute())


def kernels() -> Path:
    return native.libraries(TARGET) / "libblitzkernels.dll"


def compile_c(sources: Sequence[Path], output: Path, libraries: Sequence[Path] = ()) -> None:
    """Write a DLL that exports everything, or with another suffix an executable."""
    tools = Toolchain(Path(), downloads.zig(), native.c_library(TARGET))
    with tempfile.TemporaryDirectory() as folder:
        objects = [Path(folder, f"{index}.obj") for index in range(len(sources))]
        for source, compiled in zip(sources, objects, strict=True):
            options = ["-O2", "-g0", f"-I{blitznative.INCLUDE}", "-c"]
            native.run_zig_cc([*options, source, "-o", compiled], TARGET, Path(folder))
        if output.suffix.lower() == ".dll":
            linking.link_library([*objects, *libraries], output, tools)
        else:
            options = ["-subsystem:console", "-entry:mainCRTStartup"]
            linking.run_lld(
                [*options, tools.c_library / "crt2.obj", *objects, *libraries], output, tools
            )


def compile_text(source: str, output: Path, libraries: Sequence[Path] = ()) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "source.c").write_text(source)
        compile_c([Path(folder, "source.c")], output, libraries)


class Wine:
    """A running Windows with a prefix and a desktop of its own."""

    def __init__(self, prefix: Path, display: str) -> None:
        self.prefix, self.display = prefix, display
        self.loader = str(program("wine"))
        self.variables = {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
            "WINEDLLOVERRIDES": ";".join(OVERRIDES),
            "DISPLAY": display,  # without which Wine has no Vulkan, even for a headless program
            "LC_ALL": "C.UTF-8",
            "TMPDIR": str(prefix),  # where Debian's Wine looks for its server
        }

    def command(self, *words: str | Path) -> list[str]:
        """Return what runs a Windows program here, whatever the environment."""
        assignments = (f"{name}={value}" for name, value in self.variables.items())
        return [str(shutil.which("env")), *assignments, self.loader, *map(str, words)]

    def write_script(self, script: Path, executable: Path) -> None:
        script.write_text(SCRIPT.format(command=shlex.join(self.command(executable))))
        script.chmod(0o755)

    def build(self, arguments: Sequence[str | Path], script: Path) -> int:
        """Return the status of blitzc, which is given these arguments and an output."""
        executable = script.absolute().with_name(f"{script.name}.exe")
        # A bundle for each program would take too long, so they share the host of one.
        with (
            patch.object(cli, "check_target"),
            patch.object(installation, "this_installation", lambda: self.installation),
        ):
            status = cli.main([*map(str, arguments), "--target", "windows", "-o", str(executable)])
        if status == 0:
            self.write_script(script, executable)
        return status

    def build_c(self, source: Path, script: Path, libraries: Sequence[Path] = ()) -> None:
        """The libraries are copied beside it."""
        executable = script.absolute().with_name(f"{script.name}.exe")
        compile_c([source], executable, libraries)
        for library in libraries:
            shutil.copy(library, script.parent)
        self.write_script(script, executable)

    @property
    def bundle(self) -> Path:
        return self.prefix / "bundle"

    @cached_property
    def installation(self) -> Installation:
        """A host with every part that a bundle can have."""
        from blitzc.bundle import from_kit, host, needs

        suffixes = {suffix for part in needs.host_parts().values() for suffix in part.suffixes}
        everything = needs.needs_of(Commands().values(), suffixes, TARGET.system)
        everything.extras.add("standard library")
        for part in needs.host_parts().values():
            if part.dlls:  # which no command need ask for
                everything.packages.update(part.packages)
        *places, fingerprint = host.copy_host(self.bundle, everything, [], from_kit.Kit(TARGET))
        paths = [windows_path(self.bundle / place).as_posix() for place in places]
        return Installation._make([*paths, fingerprint])

    def prepare(self) -> Installation:
        """Fetch and compile all that a build needs."""
        native.libraries(TARGET)
        return self.installation

    def end(self) -> None:
        for option in ("--kill", "--wait"):
            command = [str(program("wineserver")), option]
            subprocess.run(command, env=os.environ | self.variables, check=False)


@contextmanager
def running(prefix: Path, desktop: str) -> Iterator[Wine]:
    with xvfb(desktop) as display:
        wine = Wine(prefix, display)
        with subprocess.Popen(
            wine.command(prefix / "keeper.exe"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as keeper:
            try:
                if not keeper.stdout or not keeper.stdout.readline():
                    raise OSError(f"{wine.loader} did not start")
                yield wine
            finally:
                wine.end()


def template() -> Path:
    """Return a prefix that is set up once, and kept among the kits."""

    def fill(prefix: Path) -> None:
        compile_text(KEEPER, prefix / "keeper.exe")
        with running(prefix, "640x480") as wine:
            subprocess.run(wine.command("winecfg", "-v", "win10"), check=True)
        system = prefix / "drive_c/windows/system32"
        python = downloads.python(TARGET.system, TARGET.architecture)
        shutil.copyfile(python / "ucrtbase.dll", system / "ucrtbase.dll")
        if not (shim := system / "bcryptprimitives.dll").exists():
            compile_text(BCRYPTPRIMITIVES, shim)

    version = subprocess.check_output([str(program("wine")), "--version"], text=True)
    return store.entry("wine-prefix", f"{version} {KEEPER} {BCRYPTPRIMITIVES}", fill)


@contextmanager
def started(desktop: str = "1280x1024") -> Iterator[Wine]:
    """Several may run at once. They share only what is installed on drive C, which is large."""
    if not is_installed():
        raise OSError("this needs Wine and Xvfb: apt-get install wine64 xvfb")
    kept = template()
    with tempfile.TemporaryDirectory(prefix="blitzc-wine-") as folder:
        prefix = Path(folder, "prefix")
        left_out = shutil.ignore_patterns("drive_c", "wine-*")
        shutil.copytree(kept, prefix, symlinks=True, ignore=left_out)
        shutil.copytree(kept / "drive_c/users", prefix / "drive_c/users", symlinks=True)
        for installed in (kept / "drive_c").iterdir():
            if installed.name != "users":
                (prefix / "drive_c" / installed.name).symlink_to(installed)
        with running(prefix, desktop) as wine:
            yield wine


if __name__ == "__main__":
    with started() as windows:
        sys.exit(subprocess.call(windows.command(*sys.argv[1:])))
