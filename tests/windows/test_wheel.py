"""blitzc itself on Windows, from the wheel that the project builds."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from tools.windows_wheel import build_wheel
from tools.wine import windows_path

from blitzc.kits import downloads, pins, store
from conversation import Conversation, file_of
from harness import read_picture

# pip evaluates markers for the machine that it runs on.
ONLY_ON_WINDOWS = ["colorama", "ziglang", "tinysoundfont", "pretty-midi"]
NAME = "жизнь.bb"
CUBE = """
Graphics3D 64, 48
camera = CreateCamera()
cube = CreateCube() : PositionEntity cube, 0, 0, 3 : EntityFX cube, 1 : EntityColor cube, 0, 200, 0
RenderWorld : Flip
"""


@pytest.fixture(scope="module")
def scripts(wine, tmp_path_factory):
    """The folder of a Python's scripts, after pip has installed the wheel there."""
    folder = tmp_path_factory.mktemp("wheel")
    wheel = build_wheel(folder, pins.PYTHON)
    platform = ["--only-binary=:all:", "--platform=win_amd64", f"--python-version={pins.PYTHON}"]
    download = [sys.executable, "-m", "pip", "download", "-q", "-d", folder, *platform]
    subprocess.run([*download, wheel], check=True)
    subprocess.run([*download, *ONLY_ON_WINDOWS], check=True)
    python = shutil.copytree(downloads.python("windows", "x86_64"), folder / "python")
    (python / "DLLs/_wmi.pyd").unlink()  # which crashes Wine 8
    [pip] = folder.glob("pip-*.whl")
    shutil.unpack_archive(pip, python / "Lib/site-packages", "zip")
    install = ["-m", "pip", "install", "--no-compile", "--no-index", "--find-links=.", wheel.name]
    status, output = run(wine, folder, python / "python.exe", *install)
    assert status == 0, output
    return python / "Scripts"


def run(wine, folder, *command, **settings):
    """Return the status and the output. Wine's desktop may inherit a pipe, and hold it open."""
    variables = {f"BLITZLLVM_{name.upper()}": value for name, value in settings.items()}
    wine.write_script(folder / "run", command[0])
    with (folder / "output").open("w+") as output:
        status = subprocess.call(
            ["./run", *command[1:]],
            cwd=folder,
            env=os.environ | variables,
            stdout=output,
            stderr=output,
            timeout=900,
        )
        output.seek(0)
        return status, output.read()


def test_it_runs_and_debugs(wine, scripts, tmp_path):
    (tmp_path / NAME).write_text("Divide 0\nFunction Divide(n)\nPrint 1 / n\nEnd Function\n")
    status, output = run(wine, tmp_path, scripts / "blitzc.exe", "-d", NAME)
    assert status == 1
    assert output == f"{NAME}:3: error: Integer divide by zero\n{NAME}:1: called Divide\n"


def test_a_source_names_files_in_its_own_encoding(wine, scripts, tmp_path):
    (tmp_path / "größe.bb").write_text("Print 42\n")
    (tmp_path / "main.bb").write_text('Include "größe.bb"\n', "cp1252")
    assert run(wine, tmp_path, scripts / "blitzc.exe", "main.bb") == (0, "42\n")


def test_it_builds_a_program_that_draws(wine, scripts, tmp_path):
    (tmp_path / "cube.bb").write_text(CUBE)
    assert run(wine, tmp_path, scripts / "blitzc.exe", "cube.bb", "-o", "cube.exe") == (0, "")
    assert run(wine, tmp_path, tmp_path / "cube.exe", screenshot="shot.png")[0] == 0
    assert read_picture(tmp_path / "shot.png")[24, 32].tolist() == [0, 200, 0]


def test_an_editor_calls_a_copy_of_blitzcc(wine, scripts, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "userlibs").mkdir()
    (tmp_path / "userlibs/cheer.decls").write_text('.lib "cheer"\nCheer()\n')
    (tmp_path / "main.bb").write_text("Cheer\nPrint Sinn(1)\n")
    blitzcc = Path(shutil.copy(scripts / "blitzcc.exe", tmp_path / "bin"))
    _, output = run(wine, tmp_path, blitzcc, "-q", "-c", "main.bb")
    assert '\\main.bb":2:7:2:7:there is no function' in output


def test_it_bundles(wine, scripts, tmp_path):
    wine.prepare()
    (tmp_path / "cube.bb").write_text(CUBE)
    bundle = [scripts / "blitzc.exe", "-q", "cube.bb", "--bundle", "-o", "dist"]
    assert run(wine, tmp_path, *bundle, kits=str(windows_path(store.folder()))) == (0, "")
    assert run(wine, tmp_path, tmp_path / "dist/cube.exe", screenshot="shot.png")[0] == 0
    assert read_picture(tmp_path / "shot.png")[24, 32].tolist() == [0, 200, 0]


def test_it_formats(wine, scripts, tmp_path):
    (source := tmp_path / NAME).write_bytes(b"if a then\r\nprint  1\r\nendif\r\n")
    format_all = [scripts / "blitzc.exe", "--format", "."]
    assert run(wine, tmp_path, *format_all, "--check") == (1, f"{NAME}\n")
    assert run(wine, tmp_path, *format_all) == (0, "")
    assert source.read_bytes() == b"If a Then\r\n\tPrint 1\r\nEndIf\r\n"


def test_it_prints_names_that_its_code_page_lacks(wine, scripts, tmp_path):
    status, output = run(wine, tmp_path, scripts / "blitzc.exe", "--new", "жизнь")
    assert (status, output.partition(".")[0]) == (0, "Wrote a game into жизнь")
    (tmp_path / NAME).write_text("Flipp")
    assert run(wine, tmp_path, scripts / "blitzc.exe", "-c", NAME)[1].startswith(f"{NAME}:1:1:")


def test_it_serves_an_editor(wine, scripts, tmp_path):
    main = f'Include "Parts\\{NAME}"\r\nPrint Add(1)\r\n'
    part = "Function Add(n)\r\nReturn Sinn(n)\r\nEnd Function\r\n"
    (tmp_path / "parts").mkdir()
    (tmp_path / "main.bb").write_bytes(main.encode("utf-8-sig"))
    (tmp_path / "parts" / NAME).write_bytes(part.encode())
    folder = f"file:///z%3A{quote(str(tmp_path))}"  # as VS Code spells it
    uri = f"{folder}/parts/{quote(NAME)}"
    with Conversation(wine.command(scripts / "blitzc.exe", "--lsp")) as server:
        server.ask("initialize", {"capabilities": {}})
        in_main = server.open(f"{folder}/main.bb", main)
        assert "'Sinn'" in server.problems(uri)[0]
        document = server.open(uri, part)
        assert "'Sinn'" in server.problems(uri)[0]
        server.tell("textDocument/didClose", in_main)
        on_add = document | {"position": {"line": 0, "character": 10}}
        changes = server.ask("textDocument/rename", on_add | {"newName": "Sum"})["changes"]
        assert set(map(file_of, changes)) == {file_of(uri), file_of(f"{folder}/main.bb")}
        tabs = {"options": {"tabSize": 4, "insertSpaces": False}}
        [edit] = server.ask("textDocument/formatting", document | tabs)
        assert edit["newText"] == "\tReturn Sinn(n)"
        server.ask("shutdown")
        assert server.end() == (0, b"")


EDITS_ITSELF = """
Include "edited.bb"
Global count = 41
file = WriteFile("edited.bb")
WriteLine file, "Function Answer() : Local room[500], more[500], most[500]"
WriteLine file, "room[count] = count + 1 : more[count] = Floor(count Mod 2.0)"
WriteLine file, "most[count] = 2 ^ more[41]"
WriteLine file, "Return room[41] * more[41] * most[41] / 2 : End Function"
CloseFile file
Repeat : Delay 20 : Until Answer()
Print Answer()
"""


def test_it_applies_an_edit_to_the_running_program(wine, scripts, tmp_path):
    (tmp_path / "edited.bb").write_text("Function Answer()\nEnd Function\n")
    (tmp_path / "main.bb").write_text(EDITS_ITSELF)
    status, output = run(wine, tmp_path, scripts / "blitzc.exe", "-q", "main.bb", "--watch")
    # The two streams come through pipes of their own, and so in either order.
    assert (status, sorted(output.splitlines())) == (0, ["42", "blitzc: updated Answer"])
