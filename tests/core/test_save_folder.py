import os
import subprocess

import pytest

import systems

SAVE = """
    folder$ = SaveFolder("{name}") : Print folder
    file = WriteFile(folder + "save.txt") : WriteLine file, "kept" : CloseFile file
    Print ReadLine(ReadFile(SaveFolder(Upper("{name}")) + "save.txt"))
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    if systems.on_windows():
        pytest.skip("Windows has no XDG_DATA_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "Жанна"))
    return tmp_path / "Жанна"


def test_it_is_the_systems_place(blitz, monkeypatch):
    monkeypatch.delenv("XDG_DATA_HOME")
    place = "/AppData/Roaming" if systems.on_windows() else f"{blitz.folder}/.local/share"
    executable = blitz.build(SAVE.format(name="My Game"))
    variables = os.environ | {"HOME": str(blitz.folder)}
    folder, line = subprocess.check_output([executable], env=variables, text=True).splitlines()
    assert folder.endswith(f"{place}/My Game/")
    assert line == "kept"


def test_any_alphabet_and_either_slash_will_do(blitz, home):
    assert blitz.lines(SAVE.format(name="Studio\\Café"))[1] == "kept"
    assert [path.relative_to(home).as_posix() for path in sorted(home.rglob("*"))] == [
        *("Studio", "Studio/Café", "Studio/Café/save.txt"),
    ]


def test_a_folder_that_cannot_be_made_is_the_current_one(blitz, home):
    home.touch()
    process = blitz.run(SAVE.format(name="Game"))
    assert process.stdout == "\nkept\n"
    assert "SaveFolder cannot make" in process.stderr


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("", "the name must have 1 to 100 characters, not 0"),
        ("Quest: II", "the name cannot hold < > :"),
        ("..", '".." is no name for a folder'),
        ("/game", '"/game" is no name for a folder'),
        ("Aux", '"Aux" is no name for a folder'),
    ],
)
def test_a_bad_name_is_explained(blitz, name, words):
    assert f"SaveFolder: {words}" in blitz.error(f'Print SaveFolder("{name}")')
