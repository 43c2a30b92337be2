"""What a program exchanges with the process around it."""

import os
import subprocess
import time
from datetime import UTC, datetime, timedelta

import pytest

from blitzc.cli import main as blitzc
from harness import Blitz

# The first line of stdin picks what to do.
ACTIONS = """
    Select Input()
    Case "arguments" : Print CommandLine()
    Case "clock" : Print CurrentDate() + " " + CurrentTime()
    Case "ask" : For i = 1 To 4 : Print "<" + Input("? ") + ">" : Next
    Case "unclosed" : WriteLine WriteFile("log.txt"), "kept" : RuntimeError "stop"
    Case "full" : f = WriteFile("/dev/full") : WriteLine f, "lost" : CloseFile f
    Case "log" : DebugLog "logged" : Stop : Print "went on"
    Case "start" : SetEnv "PASSED", "on" : ExecFile Input()
    Case "Mid" : Mid "abc", 0
    Case "Instr" : Instr "abc", "a", -1
    Case "Left" : Left "abc", -1
    Case "Right" : Right "abc", -1
    Case "LSet" : LSet "abc", -1
    Case "RSet" : RSet "abc", -1
    Case "String" : String "abc", 2147483647
    Case "CreateBank" : CreateBank -1
    Case "ResizeBank" : ResizeBank CreateBank(), 2147483647
    Case "CreateTimer" : CreateTimer 0
    Case "CopyStream" : CopyStream WriteFile("a"), WriteFile("b"), 0
    Case "ReadLine" : ReadLine ReadFile("absent")
    Case "BankSize" : BankSize CreateTimer(1)
    Case "WaitTimer" : WaitTimer 12
    Case "FreeTimer" : timer = CreateTimer(1) : FreeTimer timer : WaitTimer timer
    Case "CloseDir" : folder = ReadDir(".") : CloseDir folder : NextFile folder
    Case "CloseFile" : f = WriteFile("closed") : CloseFile f : CloseFile f
    End Select
"""


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    return Blitz(tmp_path_factory.mktemp("process")).build(ACTIONS)


@pytest.fixture
def act(executable, tmp_path):
    def run(stdin, *arguments, **variables):
        return subprocess.run(
            [executable, *arguments],
            cwd=tmp_path,
            env={**os.environ, "BLITZLLVM_HEADLESS": "1", **variables},
            input=stdin,
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )

    return run


def test_the_command_line_keeps_arguments_apart(act):
    assert act("arguments").stdout == "\n"
    assert act("arguments", "-x", "my level", "").stdout == '-x "my level" ""\n'


def test_a_program_that_blitzc_runs_finds_its_own_folder_beside_the_source(tmp_path, capfd):
    (tmp_path / "game.bb").write_text('Print SystemProperty("appdir") : Print CurrentDir()')
    assert blitzc([str(tmp_path / "game.bb")]) == 0
    assert capfd.readouterr().out.splitlines() == [f"{tmp_path}/".replace("/", "\\")] * 2


def test_date_and_time_are_local(act):
    shown = datetime.strptime(act("clock", TZ="EST-5").stdout, "%d %b %Y %H:%M:%S\n")
    expected = datetime.now(UTC) + timedelta(hours=5)
    assert abs(shown.replace(tzinfo=UTC) - expected) < timedelta(minutes=1)


def test_input_takes_any_line_end_and_outlasts_stdin(act):
    assert act("ask\none\r\n\nlast").stdout == "? <one>\n? <>\n? <last>\n? <>\n"


def test_an_unclosed_file_survives_an_error(act, tmp_path):
    assert act("unclosed").returncode == 1
    assert (tmp_path / "log.txt").read_bytes() == b"kept\r\n"


def test_a_full_disk_is_noted(act):
    assert "No space left" in act("full").stderr


def test_debug_log_and_stop_act_only_under_debug(act, blitz):
    release, debug = act("log"), blitz.run(ACTIONS, debug=True, stdin="log")
    assert release.stdout == debug.stdout == "went on\n"
    assert release.stderr == ""
    assert debug.stderr.startswith("logged\n")
    assert debug.stderr.endswith("program.bb:7: note: Stop\n")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("Mid", "Mid: the position must be 1 or more, but is 0"),
        ("Instr", "Instr: the position must be 1 or more, but is -1"),
        ("Left", "Left: the count must not be negative"),
        ("Right", "Right: the count must not be negative"),
        ("LSet", "LSet: the count must not be negative"),
        ("RSet", "RSet: the count must not be negative"),
        ("String", "string"),
        ("CreateBank", "CreateBank: the size must be from 0 to"),
        ("ResizeBank", "ResizeBank: the size must be from 0 to"),
        ("FreeTimer", "WaitTimer: timer does not exist: it has been freed"),
        ("CloseDir", "NextFile: folder does not exist: it has been freed"),
        ("CreateTimer", "CreateTimer: the rate must be 1 or more"),
        ("CopyStream", "CopyStream: the buffer size must be from 1 to"),
        ("ReadLine", "ReadLine: stream does not exist: its handle is 0"),
        ("BankSize", "BankSize: bank does not exist: the handle is that of a timer"),
        ("WaitTimer", "WaitTimer: timer does not exist: 12 is not a handle"),
        ("CloseFile", "CloseFile: stream does not exist: it has been freed"),
    ],
)
def test_bad_arguments_are_errors_even_in_release(act, command, message):
    process = act(command)
    assert process.returncode == 1
    assert message in process.stderr


@pytest.mark.parametrize("name", ["BLITZLLVM_FRAMES", "BLITZLLVM_TEXTURE_BUDGET_MB"])
@pytest.mark.parametrize("value", ["ten", "-1", "1.5", "99999999999"])
def test_a_setting_that_is_no_count_is_named(act, name, value):
    process = act("arguments", **{name: value})
    assert (process.returncode, process.stdout) == (1, "")
    assert f"{name} must be a whole number" in process.stderr


def write_script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def test_exec_file_passes_words_and_uses_no_shell(act, tmp_path):
    write_script(tmp_path / "My Tools/editor", 'printf "<%s>" "$PASSED" "$@"')
    process = act('start\n"my tools\\EDITOR.exe" "two words" $HOME;x >out')
    assert process.stdout == "<on><two words><$HOME;x><>out>"
    assert not (tmp_path / "out").exists()


def test_exec_file_does_not_wait(executable, tmp_path):
    write_script(tmp_path / "slow", "while [ ! -e go ]; do sleep 0.05; done; touch done")
    try:
        subprocess.run([executable], cwd=tmp_path, input=b"start\nslow", timeout=30, check=True)
    finally:
        (tmp_path / "go").touch()
    deadline = time.monotonic() + 30
    while not (tmp_path / "done").exists():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("command", "opened"),
    [
        ("readme.TXT", "{}/ReadMe.txt"),
        ("notepad readme.txt", "{}/ReadMe.txt"),
        ("http://game.invalid/?a=1&b=2", "http://game.invalid/?a=1&b=2"),
        ("setup.exe", ""),
    ],
)
def test_exec_file_hands_documents_to_the_desktop(act, tmp_path, command, opened):
    write_script(tmp_path / "bin/xdg-open", 'printf %s "$@"')
    for name in ("ReadMe.txt", "setup.exe"):
        (tmp_path / name).touch(0o755)
    process = act(f"start\n{command}", PATH=str(tmp_path / "bin"), BLITZLLVM_HEADLESS="Off")
    assert process.stdout == opened.format(tmp_path)
    assert ("no Linux program" in process.stderr) == (not opened)


def test_exec_file_opens_nothing_when_headless(act, tmp_path):
    write_script(tmp_path / "bin/xdg-open", "echo opened")
    variables = {"PATH": str(tmp_path / "bin"), "BLITZLLVM_HEADLESS": "", "BLITZ_HEADLESS": "yes"}
    process = act("start\nbin", **variables)
    assert process.stdout == ""
    assert "headless" in process.stderr
