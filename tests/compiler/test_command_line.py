"""The flags, and what becomes of the output when something goes wrong."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import find_libpython
import llvmlite.binding as llvm
import pytest

from blitzc import driver
from blitzc.cli import main
from blitzc.platform import machine

BLITZC = Path(sys.executable).with_name("blitzc")


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.bb").write_text('Include "part.inc"\nPrint "six times seven is " + 6 * n\n')
    Path("part.inc").write_text("n = 7\n")


def output_of(*command, **options):
    return subprocess.check_output(command, text=True, timeout=60, **options)


def test_a_console_program_holds_no_python():
    assert main(["game.bb", "-o", "game"]) == 0
    assert output_of("./game", env={}) == "six times seven is 42\n"
    assert b"libpython" not in Path("game").read_bytes()


def test_a_python_command_starts_the_host_whatever_the_players_environment(blitz):
    executable = blitz.build("For i = 1 To 2 : Print CountGfxDrivers() : Next")
    Path("blitzrt.py").write_text("raise SystemExit(3)")
    variables = {"PYTHONPATH": ".", "PYTHONHOME": "/nowhere", "BLITZLLVM_HEADLESS": "1"}
    assert output_of(executable, env=variables) == "1\n1\n"


def test_running_takes_arguments_the_sources_folder_and_the_exit_status():
    Path("sub é").mkdir()
    Path("sub é/beside.txt").touch()
    Path("sub é/a b.bb").write_text(
        'Print CommandLine() + FileType("beside.txt")\nRuntimeError "no"'
    )
    process = subprocess.run(
        [BLITZC, "sub é/a b.bb", "--", "-o", "x"], capture_output=True, text=True, check=False
    )
    assert (process.returncode, process.stdout) == (1, "-o x1\n")
    assert "error: " in process.stderr
    assert sorted(path.name for path in Path("sub é").iterdir()) == ["a b.bb", "beside.txt"]


def test_checking_writes_nothing(capfd):
    assert main(["-c", "-q", "game.bb"]) == 0
    assert capfd.readouterr() == ("", "")
    assert len(list(Path().iterdir())) == 2


@pytest.mark.parametrize("flags", [[], ["-d"]])
def test_emitted_ir_is_valid(flags):
    assert main(["game.bb", "--emit-llvm", "-o", "game.ll", *flags]) == 0
    module = llvm.parse_assembly(Path("game.ll").read_text())
    module.verify()
    assert not module.get_function("bb_main").is_declaration


@pytest.mark.parametrize(
    ("flag", "lines"),
    [
        ("-k", ["ElseIf", "Mid", "Print"]),
        ("+k", ["ElseIf", "Mid$ ( string$,start[,count] )", "Print [string$]", "MilliSecs ( )"]),
    ],
)
def test_keywords_for_editors(flag, lines, capsys):
    assert main([flag]) == 0
    assert set(lines) <= set(capsys.readouterr().out.splitlines())


def test_commands_are_listed_name_first(capsys):
    assert main(["--list-commands"]) == 0
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert {"Mid", "LoadTexture", "End"} <= set(names)
    assert len(names) == len(set(names))


@pytest.mark.parametrize(("flag", "start"), [("-v", "blitzc 0."), ("-h", "usage: blitzc")])
def test_version_and_help_reach_a_pipe(flag, start):
    assert output_of(BLITZC, flag, env={}).startswith(start)


@pytest.mark.parametrize(
    "arguments", [[], ["--nonsense"], ["game.bb", "--emit-llvm"], ["game.bb", "-c", "--", "x"]]
)
def test_wrong_usage(arguments, capsys):
    assert main(arguments) == 2
    assert "usage: " in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.bb"], "cannot read missing.bb"),
        (["."], "cannot read ."),
        (["game.bb", "-o", "game.bb"], "names a source"),
        (["game.bb", "-o", "link"], "names a source"),
        (["game.bb", "-o", "other.BB"], "names a source"),
        (["game.bb", "--emit-llvm", "-o", "part.inc"], "names a source"),
        (["game.bb", "-o", "."], "names a folder"),
        (["game.bb", "-o", "nowhere/game"], "there is no folder nowhere"),
    ],
)
def test_refused_paths(arguments, words, capsys):
    Path("link").symlink_to("part.inc")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(arguments) == 1
    assert words in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_an_exe_that_is_built_for_linux_gets_a_note(capsys):
    assert main(["game.bb", "-o", "game.EXE"]) == 0
    assert "built for Linux; for Windows, add --target windows" in capsys.readouterr().err
    assert output_of("./game.EXE") == "six times seven is 42\n"


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["game.bb", "--target", "windows"], 1, "Windows cannot run here, so it needs -o"),
        (["3d.bb", "--target", "windows", "-o", "3d.exe"], 1, "Add --bundle"),
        (["game.bb", "--target", "amiga", "-o", "game"], 2, "invalid choice: 'amiga'"),
    ],
)
def test_refused_targets(arguments, status, words, capsys):
    Path("3d.bb").write_text("Graphics3D 8, 8")
    assert main(arguments) == status
    assert words in capsys.readouterr().err
    assert len(list(Path().iterdir())) == 3


def test_a_failed_link_leaves_the_older_output_whole(tmp_path_factory, monkeypatch, capsys):
    tools = tmp_path_factory.mktemp("tools")
    script = 'while [ "$1" != -o ]; do shift; done; echo half > "$2"; echo disk full >&2; exit 1'
    (tools / "cc").write_text(f"#!/bin/sh\n{script}\n")
    (tools / "cc").chmod(0o755)
    monkeypatch.setenv("PATH", str(tools))
    Path("game").write_text("older")
    assert main(["game.bb", "-o", "game"]) == 1
    assert "disk full" in capsys.readouterr().err
    assert Path("game").read_text() == "older"
    assert len(list(Path().iterdir())) == 3


def test_the_plain_linker_serves_too(blitz, monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "ld.gold" else which(name))
    assert blitz.lines("Print CountGfxDrivers()", debug=True) == ["1"]


def test_a_missing_linker_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setenv("PATH", os.devnull)
    assert main(["game.bb", "-o", "game"]) == 1
    assert "apt install gcc" in capsys.readouterr().err


def test_the_loaded_libpython_is_the_one_that_a_search_finds():
    assert Path(machine.shared_python()).samefile(find_libpython.find_libpython())


def test_a_missing_libpython_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr(machine, "loaded_python", lambda: None)
    monkeypatch.setattr(find_libpython, "find_libpython", lambda: None)
    assert main(["game.bb", "-o", "game"]) == 0
    Path("game.bb").write_text("Graphics 640, 480")
    assert main(["game.bb", "-o", "game"]) == 1
    assert "apt install libpython3." in capsys.readouterr().err


def test_a_fault_of_the_compiler_is_owned_up_to(monkeypatch, capsys):
    monkeypatch.setattr("blitzc.lowering.arithmetic.INTEGER_OPERATIONS", {})
    assert main(["game.bb", "-o", "game"]) == 1
    assert "blitzc itself failed at game.bb:2" in capsys.readouterr().err


def test_ctrl_c_ends_quietly(monkeypatch, capsys):
    def interrupt(*_arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(driver, "build", interrupt)
    assert main(["game.bb", "-o", "game"]) == 130
    assert capsys.readouterr().err == ""


def test_a_device_takes_the_output_and_a_full_one_is_an_error(capfd):
    Path("a.bb").write_text("Print 1")
    assert main(["a.bb", "-o", "/dev/null"]) == 0
    assert main(["a.bb", "-o", "/dev/full"]) == 1
    assert "No space left" in capfd.readouterr().err


def test_a_screenshot_of_a_program_that_is_run_goes_beside_its_source(monkeypatch):
    Path("sub").mkdir()
    Path("sub/a.bb").write_text("Graphics 32, 32, 0, 2")
    monkeypatch.setenv("BLITZLLVM_HEADLESS", "1")
    monkeypatch.setenv("BLITZLLVM_SCREENSHOT", "shot.png")
    subprocess.run([BLITZC, "sub/a.bb"], check=True)
    assert list(Path().rglob("*.png")) == [Path("sub/shot.png")]


@pytest.mark.parametrize("closing", [">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_build_needs_no_standard_streams(closing):
    Path("a.bb").write_text("Print 1")
    subprocess.run(["sh", "-c", f'"$0" a.bb -o a {closing}', BLITZC], check=True)
    assert subprocess.check_output(["./a"]) == b"1\n"


def test_an_output_that_cannot_be_written_is_named_as_it_was_given(capfd):
    Path("a.bb").write_text("Print 1")
    assert main(["a.bb", "-o", "/proc/a"]) == 1
    assert capfd.readouterr().err.startswith("blitzc: error: /proc/a: ")


@pytest.mark.parametrize("name", ["a" * 255, "я" * 127, "🎮" * 63], ids=["1", "2", "4"])
def test_an_output_may_have_the_longest_name(name):
    assert main(["game.bb", "-o", name]) == 0
    assert output_of(f"./{name}") == "six times seven is 42\n"


def test_checking_takes_an_output_and_leaves_it_unwritten():
    assert main(["game.bb", "-c", "-o", "a"]) == 0
    assert not Path("a").exists()
