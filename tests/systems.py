"""The system that the tests' programs are built for: this one, or with --windows that one."""

import os
import subprocess
import textwrap
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import pytest

import blitznative
from blitzc.cli import main as blitzc
from tools import wine


class Linux:
    maths_library = "libm.so.6"

    def build(self, source, executable, *options):
        """Return the status of blitzc."""
        return blitzc([str(source), "-o", str(executable), *map(str, options)])

    def build_library(self, source, library):
        """`source` is C, in a file or a string. `library` gets the system's suffix."""
        text = source.read_text() if isinstance(source, Path) else source
        options = ["-shared", "-fPIC", f"-I{blitznative.INCLUDE}", "-o", f"{library}.so"]
        subprocess.run(["cc", *options, "-xc", "-"], input=text, text=True, check=True)

    def build_with_kernels(self, source, executable):
        """`source` is a file of C."""
        linking = [f"-L{blitznative.LIB}", f"-Wl,-rpath,{blitznative.LIB}", "-lblitzkernels"]
        command = ["cc", "-O1", f"-I{blitznative.INCLUDE}", source, *linking, "-o", executable]
        subprocess.run(command, check=True)

    def give_console(self, executable):
        """Let Ctrl-C reach a graphical program, as it would if that were started from a console."""

    def status_after(self, signal):
        """Return that of a program that has ended itself because of this signal."""
        return -signal

    def shown(self, path):
        """Return an absolute path as a Blitz command gives it."""
        return str(path).replace("/", "\\")

    @contextmanager
    def patched_host(self, code, folder):
        """Make programs run this Python as their host starts."""
        self.build_library(Path(__file__).with_name("patcher.c"), folder / "patcher")
        library = folder / "patcher.so"
        with pytest.MonkeyPatch.context() as environment:
            # After a sanitizer's library, which must come first.
            environment.setenv("LD_PRELOAD", f"{os.environ.get('LD_PRELOAD', '')} {library}")
            environment.setenv("HOST_PATCH", textwrap.dedent(code))
            yield


class Windows:
    maths_library = "ucrtbase.dll"
    STATUS_CONTROL_C_EXIT = 0xC000013A
    SUBSYSTEM_OFFSET, CONSOLE_SUBSYSTEM = 92, 3

    def __init__(self, exit_stack):
        self.exit_stack = exit_stack

    @cached_property
    def wine(self):
        return self.exit_stack.enter_context(wine.started(DESKTOP))

    def build(self, source, executable, *options):
        return self.wine.build([source, *options], executable)

    def build_library(self, source, library):
        text = source.read_text() if isinstance(source, Path) else source
        imported = [self.runtime] if '#include "blitz/' in text else []
        wine.compile_text(text, Path(f"{library}.dll"), imported)

    def build_with_kernels(self, source, executable):
        self.wine.build_c(source, executable, [wine.kernels()])

    @cached_property
    def runtime(self):
        """A DLL names the file that it imports from, and the harness calls each one so."""
        source = self.wine.prefix / "program.bb"
        source.write_text("DottedIP 0")  # a program that could need the host exports the runtime
        assert self.build(source, source.with_suffix("")) == 0
        return source.with_suffix(".exe")

    def give_console(self, executable):
        image = bytearray(executable.with_suffix(".exe").read_bytes())
        image[image.index(b"PE\0\0") + self.SUBSYSTEM_OFFSET] = self.CONSOLE_SUBSYSTEM
        executable.with_suffix(".exe").write_bytes(image)

    def status_after(self, signal):
        return (self.STATUS_CONTROL_C_EXIT if signal.name == "SIGINT" else 128 + signal) % 256

    def shown(self, path):
        return str(wine.windows_path(Path(path)))

    @contextmanager
    def patched_host(self, code, folder):
        from blitzc.bundle.layout import PACKAGES

        assert self.wine.installation
        start = self.wine.bundle / PACKAGES / "blitzrt/__init__.py"  # goes before its bytecode
        start.write_text(textwrap.dedent(code))
        try:
            yield
        finally:
            start.unlink()


DESKTOP = "800x400"
current = Linux()


def on_windows():
    return isinstance(current, Windows)
