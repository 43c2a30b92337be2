"""The protocol of Blitz3D's editors, which read stdout and stderr through one pipe."""

import os
import re
import subprocess
import sys

import pytest

from blitzc.blitzcc import main

COMMAND = [sys.executable, "-c", "import blitzc.__main__ as commands; commands.for_editors()"]


@pytest.fixture
def blitzcc(tmp_path):
    (tmp_path / "home/userlibs").mkdir(parents=True)
    (tmp_path / "home/userlibs/cheer.decls").write_text('.lib "cheer"\nCheer%(times%)\n')

    def run(*arguments, **variables):
        text = subprocess.run(
            [*COMMAND, *arguments],
            cwd=tmp_path,
            env={**os.environ, "blitzpath": str(tmp_path / "home"), **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        ).stdout.decode()
        return text.split("\r\n")

    return run


def test_an_editor_starts(blitzcc):
    assert blitzcc("-q") == [""]
    versions = "\n".join(blitzcc("-v")).lower()
    for part in ("linker", "runtime"):
        major, minor = re.search(rf"{part} version:(\d+)\.(\d+)", versions).groups()
        assert 100 * int(major) + int(minor) == 1108
    assert {"Repeat", "Cheer ( times )"} <= set(blitzcc("+k"))


def test_an_error_has_its_file_line_and_column(blitzcc, tmp_path):
    (tmp_path / "main.bb").write_text('Include "part two.bb"\n')
    (tmp_path / "part two.bb").write_text("\nPrint Sinn(1)\nPrint Coss(1)\n")
    *progress, error, _ = blitzcc("-q", "-c", "main.bb")
    assert all(line.endswith("...") for line in progress)
    assert error.startswith(f'"{tmp_path}/part two.bb":2:7:2:7:there is no function')


@pytest.mark.runs_no_program
def test_a_fault_of_the_compiler_is_one_line(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr("blitzc.lowering.arithmetic.INTEGER_OPERATIONS", {})
    (tmp_path / "a.bb").write_text("Print a + b")
    assert main(["+q", "-o", str(tmp_path / "a"), str(tmp_path / "a.bb")]) == 1
    (line,) = capfd.readouterr().out.splitlines()
    assert line.startswith("blitzc itself failed at")


def test_a_warning_does_not_pass_for_an_error(blitzcc, tmp_path):
    (tmp_path / "main.bb").write_text('Print "Größe" + Cheer(1)\n')
    assert all(line.endswith("...") for line in blitzcc("-q", "-o", "game", "main.bb")[:-1])
    assert (tmp_path / "game").is_file()


def test_a_program_gets_all_that_follows_its_source(blitzcc, tmp_path):
    (tmp_path / "main.bb").write_text("Print CommandLine()\n")
    assert blitzcc("-q", "-d", "main.bb", "-c", "a b")[-2:] == ["Executing...", '-c "a b"\n']


def test_a_program_stays_off_the_pipe_that_blitzide_closes(blitzcc, tmp_path):
    (tmp_path / "main.bb").write_text('Print "hello" : WriteLine WriteFile("ran"), 1\n')
    assert blitzcc("-q", "main.bb", blitzide="1")[-2:] == ["Executing...", ""]
    assert (tmp_path / "ran").is_file()
