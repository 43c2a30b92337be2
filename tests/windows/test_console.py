"""A program in a console, which Wine makes of a terminal."""

import os
import pty
import select
import signal
import subprocess
import termios
import tty
from contextlib import contextmanager

import systems


class Console:
    def __init__(self, process, terminal):
        self.process, self.terminal, self.shown = process, terminal, b""

    def await_text(self, text):
        while text.encode() not in self.shown:
            assert select.select([self.terminal], [], [], 60)[0], self.shown
            self.shown += os.read(self.terminal, 1000)

    def type(self, text):
        os.write(self.terminal, text.encode())


@contextmanager
def in_a_console(folder, source, encoding):
    (folder / "main.bb").write_bytes(source.encode(encoding))
    assert systems.current.build(folder / "main.bb", folder / "main", "--encoding", encoding) == 0
    ours, theirs = pty.openpty()
    settings = termios.tcgetattr(theirs)
    settings[tty.IFLAG] &= ~termios.ICRNL  # which Wine would do too late for our first Enter
    termios.tcsetattr(theirs, termios.TCSANOW, settings)
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(["setsid", "--ctty", "./main"], cwd=folder, **streams) as process:
        try:
            yield Console(process, ours)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_it_shows_and_types_the_letters(tmp_path):
    source = 'name$ = Input("Имя?") : Print Len(name) + name + Input("Ещё?") + "!" : Input'
    with in_a_console(tmp_path, source, "cp1251") as console:
        console.await_text("Имя?")
        console.type("Ян\r")
        console.await_text("Ещё?")
        console.type("ёж\r")
        console.await_text("2Янёж!")
        console.type("\r")
        assert console.process.wait(60) == 0


def test_ctrl_c_in_input(tmp_path):
    source = 'log1 = WriteFile("log.txt") : WriteLine log1, "kept" : WriteLine log1, Input("Name?")'
    with in_a_console(tmp_path, source, "cp1252") as console:
        console.await_text("Name?")
        console.type("half")
        console.await_text("half")
        console.type("\x03")
        assert console.process.wait(60) == systems.current.status_after(signal.SIGINT)
    assert (tmp_path / "log.txt").read_bytes() == b"kept\r\n"
