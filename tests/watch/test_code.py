"""--watch: edits of the source reach the running program."""

import json
import time
from types import SimpleNamespace

import pytest

from blitzc import backend, driver, platform
from blitzc.diagnostics import BuildError, Diagnostics
from blitzc.source import Sources
from blitzc.watch.files import WatchedFiles
from blitzc.watch.patches import Running, Version, reason_to_restart
from blitzc.watch.session import Session

pytestmark = pytest.mark.runs_no_program  # windows/test_wheel.py has blitzc itself on Windows

GAME = """
    Type Ship
        Field speed
    End Type
    Const BONUS = 100
    Global ticks, ship.Ship = New Ship
    Dim names$(3)
    ship\\speed = 7 : names(1) = "Ada"
    Print "start"
    Repeat
        ticks = ticks + 1
        Print Status(ticks)
        Delay 20
    Until FileType("quit")
    Print 1 / (ticks - ticks)

    Function Status$(n)
        Return "old " + n
    End Function

    Function Share(parts)
        Return BONUS / parts
    End Function
"""
both_builds = pytest.mark.parametrize("options", [(), ("-d",)], ids=["release", "debug"])


@both_builds
def test_a_body_changes_and_the_state_stays(watched, options):
    watched.start(GAME, *options)
    watched.until("old 3")
    watched.edit('"old " + n', 'Upper(names(1)) + ship\\speed + " " + Share(4) + " " + ticks')
    assert int(watched.until("ADA7 25 ").split()[-1]) > 3
    watched.edit("BONUS = 100", "BONUS = 200")
    watched.until("ADA7 50 ")

    # A new function, with a command of each kind that the program did not use before.
    added = """
Function Added$(x#)
    Local big[500]
    big[Int(x)] = Floor(x ^ 2 Mod 5)
    Return big[Int(x)] + " " + CharLen("abc") + " " + (Len(SystemProperty("os")) > 0)
End Function
Function Share("""
    watched.edit("Function Share(", added)
    watched.edit("Upper(names(1))", 'Added(3) + " "')
    watched.until("4 3 1 7 50")
    watched.edit("Added(3)", "Added(4)")
    watched.until("1 3 1 7 50")
    assert watched.seen.count("start") == 1
    assert "blitzc: updated Share" in watched.seen


@both_builds
def test_errors_name_the_lines_as_they_are_now(watched, options):
    watched.start(GAME, *options)
    watched.until("old 1")
    watched.edit("Type Ship", "; one\n; two\nType Ship")
    watched.edit('Return "old " + n', "n = 0\n\nReturn Share(n)")
    assert watched.until("error") == "main.bb:25: error: Integer divide by zero"
    assert watched.until("called") == "main.bb:21: called Share"
    assert watched.until("called") == "main.bb:13: called Status"
    assert watched.process.wait(60) == 1


def test_a_fault_in_new_code_is_explained(watched):
    watched.start(GAME)
    watched.until("old 1")
    watched.edit('Return "old " + n', "none.Ship = After ship\nReturn none\\speed")
    assert watched.until("error").startswith(
        "main.bb:18: error: Memory access violation: an object"
    )


def test_what_cannot_be_applied_restarts_with_the_reason(watched):
    watched.start(GAME)
    for old, new, reason in [
        ("Field speed", "Field speed, fuel", "the fields of Type Ship have changed"),
        ("names$(3)", "names$(4)", "the Dim of names has changed"),
        ("Delay 20", "Delay 21", "the main program has changed"),
    ]:
        watched.until("start")
        watched.edit(old, new)
        assert reason in watched.until("restarting")
    watched.until("start")
    watched.save('encoding = "utf-8"', "blitz.toml")
    watched.until("restarting")
    watched.until("start")
    watched.save("", "quit")
    assert watched.process.wait(60) == 1


def test_declarations_may_come_and_change(watched):
    (watched.folder / "userlibs").mkdir()
    watched.start(GAME)
    watched.until("old 1")
    watched.edit('"old " + n', '"is " + Work(9)')
    watched.until("goes on as it was")
    watched.save('.python "math"\nWork#(x#) : "sqrt"', "userlibs/a.decls")
    watched.until("is 3.0")
    watched.edit('Work#(x#) : "sqrt"', 'Work%(x%) : "factorial"', "userlibs/a.decls")
    watched.until("is 362880")
    assert not watched.restarts


def test_a_project_may_change_its_folder_of_declarations(watched):
    for folder, function in (("first", "sqrt"), ("second", "fabs")):
        (watched.folder / folder).mkdir()
        watched.save(f'.python "math"\nWork#(x#) : "{function}"', f"{folder}/a.decls")
    watched.save('userlibs = ["first"]', "blitz.toml")
    watched.start(GAME.replace('"old " + n', '"is " + Work(9)'))
    watched.until("is 3.0")
    watched.edit("first", "second", "blitz.toml")
    watched.until("is 9.0")


def test_what_the_runtime_learns_at_the_start_restarts(watched):
    watched.start(GAME)
    watched.until("old 1")
    watched.edit("Return BONUS", "Flip : Return BONUS")
    assert watched.until("restarting").endswith("whether the program opens a window")


def version_of(source, text=None, dialect=None):
    if text:
        source.write_text(text)
    sources = Sources(source, dialect=dialect)
    program = driver.analyse(sources, Diagnostics(), fingerprints=True)
    return Version(program, sources, driver.Options(platform.target_named(None), watch=True))


def printing(*numbers):
    return "F\n" + "".join(
        f"Function {name}()\nPrint {number}\nEnd Function\n"
        for name, number in zip("FG", numbers, strict=False)
    )


def test_a_failure_of_the_compiler_loses_no_edit(tmp_path, monkeypatch):
    source = tmp_path / "main.bb"
    running = Running(version_of(source, printing(1)), set())
    monkeypatch.setattr(backend, "object_code", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        running.patch_to(version_of(source, printing(2)))
    monkeypatch.setattr(backend, "object_code", lambda _: (b"", None))
    assert running.patch_to(version_of(source)).functions == ["F"]


@pytest.fixture
def session(tmp_path):
    """One whose program is built, and does not run."""
    source, files = tmp_path / "main.bb", WatchedFiles()
    first = version_of(source, printing(1, 1))
    files.add([source])
    return Session(lambda _: version_of(source), files, first, tmp_path / "runs")


def test_a_patch_that_met_a_full_disk_goes_with_the_next(session, tmp_path):
    mailbox = session.run.mailbox
    (mailbox / "1.object").symlink_to("/dev/full")
    (tmp_path / "main.bb").write_text(printing(22, 1))
    with pytest.raises(OSError, match="No space"):
        session.answer_changes()
    (mailbox / "1.object").unlink()
    (tmp_path / "main.bb").write_text(printing(22, 33))
    session.answer_changes()
    sent = [json.loads((mailbox / f"{n}.json").read_text())["functions"] for n in (1, 2)]
    assert sent == [["F"], ["G"]]


def test_a_restart_that_failed_is_made_at_the_next_save(session, tmp_path, monkeypatch, capsys):
    def fail(*_):
        raise BuildError("linking failed")

    (session.run.mailbox / "restart").write_text("F does not return")
    with monkeypatch.context() as patch, pytest.raises(BuildError):
        patch.setattr(driver, "build", fail)
        session.answer_changes()
    assert list((tmp_path / "runs").iterdir()) == [session.run.folder]
    assert session.answer_changes() is None
    (tmp_path / "main.bb").write_text(printing(22, 1))
    assert session.answer_changes().executable.is_file()
    assert capsys.readouterr().err.count("restarting, since F does not return") == 2


def test_the_time_of_compiling_is_no_edit(tmp_path):
    first = version_of(tmp_path / "main.bb", "Print __DATE__ + __TIME__", "tss")
    time.sleep(1.1)
    assert reason_to_restart(first, version_of(tmp_path / "main.bb", None, "tss")) is None


def test_ctrl_c_is_not_lost_in_a_restart():
    def play(*_):
        session.run = None  # as if another had been built meanwhile
        return platform.machine.INTERRUPTED_STATUS

    session = Session.__new__(Session)
    session.run = SimpleNamespace(play=play)
    assert session.play([]) == platform.machine.INTERRUPTED_STATUS


def test_a_function_that_holds_the_main_loop_restarts(watched):
    watched.start('Play\nFunction Play()\nRepeat : Print "old" : Delay 50 : Forever\nEnd Function')
    watched.until("old")
    watched.edit("old", "new")
    assert watched.until("restarting").endswith("Play is running, and does not return")
    watched.until("new")


def test_the_program_plays_on_through_mistakes_and_half_written_files(watched):
    whole = 'Function Frame()\nPrint "first"\nDelay 20\nEnd Function\n'
    watched.save(whole, "frame.bb")
    watched.start('Include "frame.bb"\nRepeat : Frame : Forever')
    watched.until("first")
    for text, message in [
        (whole[:25], "frame.bb:1:1: error"),
        ("", "frame.bb is empty"),
        (whole.replace("Print", "Prnit"), "frame.bb:2:1: error"),
    ]:
        with (watched.folder / "frame.bb").open("r+") as file:  # in place, as some editors save
            file.write(text)
            file.truncate()
        watched.until(message)
        watched.until("first")
    (watched.folder / "frame.bb").unlink()
    watched.until("there is no file")
    watched.save(whole.replace("first", "second"), "frame.bb")
    watched.until("second")
    assert not watched.restarts
