"""How a program gets its encoding, and how sources and terminals are read."""

import os
import pty
import subprocess
import tty

import pytest

import systems
from blitzc.cli import main as blitzc


@pytest.fixture
def check(tmp_path, capsys):
    def check(source, *options):
        (tmp_path / "main.bb").write_bytes(source)
        return blitzc([str(tmp_path / "main.bb"), "-c", *options]), capsys.readouterr().err

    return check


def test_the_mark_declares_utf8_unless_the_option_says_otherwise(run, tmp_path):
    source = '\ufeffPrint CharLen("Größe")'
    assert run(source, "utf-8", declared=False) == ["5"]
    systems.current.build(tmp_path / "main.bb", tmp_path / "main", "--encoding", "1252")
    assert subprocess.check_output(tmp_path / "main") == b"7\n"


def test_utf8_is_not_guessed_but_gets_one_warning(run, tmp_path, capsys):
    (tmp_path / "more.bb").write_text('; "ü"\nPrint CharLen("ü")\nPrint Len("ö")')
    assert run('Include "more.bb"', "utf-8", declared=False) == ["2", "2"]
    errors = capsys.readouterr().err
    assert errors.count("warning") == 1
    assert "more.bb:2:15: warning" in errors and "--encoding utf-8" in errors


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ('Print "ü"'.encode("cp1252"), []),
        ('Print "u" ; "ü"'.encode(), []),
        ('Print "ü"'.encode("utf-8-sig"), []),
        ('Print "ü"'.encode(), ["--encoding", "windows-1252"]),
        ('Print "ü"'.encode(), ["--encoding", "UTF8"]),
    ],
)
def test_no_warning(check, source, options):
    assert check(source, *options) == (0, "")


@pytest.mark.parametrize("name", ["utf-16", "klingon", "rot13", "", "37"])
def test_an_unknown_encoding_is_refused(check, name):
    status, errors = check(b"", "--encoding", name)
    assert status == 2 and f"'{name}' is no encoding" in errors


def test_an_error_shows_its_line_in_the_encoding(check):
    _, errors = check('Print "表" )'.encode("cp932"), "--encoding", "Shift-JIS")
    assert errors.splitlines()[1:] == ['Print "表" )', " " * 11 + "^"]


def test_every_line_end_ends_a_line(run, check):
    source = 'Print 1\n; "note\rPrint 2\r\r\nPrint Len("a\rb")\rPrint 4\r\n'
    assert run(source, "cp1252") == ["1", "2", "3", "4"]
    assert "main.bb:6:" in check(source.encode() + b")")[1]


def test_a_terminal_shows_and_types_the_letters(run, tmp_path):
    assert run('Print Len(Input("Имя"))', "cp1251") == ["Имя0"]
    ours, theirs = pty.openpty()
    tty.setcbreak(theirs)  # without the echo
    os.write(ours, "Ян\n".encode())
    subprocess.run(tmp_path / "main", stdin=theirs, stdout=theirs, check=True, timeout=60)
    shown = b""
    while not shown.endswith(b"2\r\n"):
        shown += os.read(ours, 100)
    os.close(ours)
    os.close(theirs)
    assert shown.decode() == "Имя2\r\n"
