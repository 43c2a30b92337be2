"""blitz.toml, and --new."""

import json
import os
import subprocess

import numpy as np
import pytest

from blitzc.cli import main as blitzc
from harness import read_picture

# As users have stored it. Every later release must read this.
FIRST_FORMAT = """\
main = "Quest.bb"
name = "Quest"
version = "1.2"
icon = "gfx/icon.png"
dialect = "classic"
encoding = "1251"
userlibs = ["libs"]
media = ["gfx"]
warnings = ["all"]
"""
# The first Cyrillic letter in 1251, a function of a userlib, and a variable that is never written.
QUEST = b'Print CodePoint("\xe0") + unset\nIf CommandLine() = "x" Then Cheer\n'


@pytest.fixture
def project(tmp_path, monkeypatch):
    for folder in ("gfx", "libs"):
        (tmp_path / folder).mkdir()
    (tmp_path / "gfx/icon.png").touch()
    (tmp_path / "libs/cheer.decls").write_text('.lib "cheer"\nCheer()\n')
    (tmp_path / "Quest.bb").write_bytes(QUEST)
    (tmp_path / "blitz.toml").write_text(FIRST_FORMAT)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", ["می\u200cروم", "灯台\u3000物語", "Quest\xa0II"])
def test_a_name_may_have_the_joiners_and_spaces_of_any_script(project, name):
    (project / "blitz.toml").write_text(FIRST_FORMAT.replace('"Quest"', f'"{name}"'), "utf-8")
    assert blitzc(["-c"]) == 0


def test_blitzc_needs_no_source(project, capfd):
    assert blitzc([]) == 0
    output, errors = capfd.readouterr()
    assert output == f"{0x430}\n"
    assert "Quest.bb:1:24: warning" in errors


def test_options_win(project, capfd):
    assert blitzc(["--encoding", "1252"]) == 0
    assert capfd.readouterr().out == f"{0xE0}\n"


def test_a_folder_or_its_source_may_be_named_from_elsewhere(project, capfd, monkeypatch):
    monkeypatch.chdir(project / "gfx")
    assert blitzc([".."]) == blitzc(["../Quest.bb"]) == 0
    assert capfd.readouterr().out == 2 * f"{0x430}\n"


def test_a_file_as_windows_saves_it(project, capfd):
    text = FIRST_FORMAT.replace('"gfx/icon.png"', r"'GFX\Icon.PNG'").replace("Quest.bb", "quest.BB")
    (project / "blitz.toml").unlink()
    (project / "Blitz.toml").write_text(text, "utf-8-sig", newline="\r\n")
    assert blitzc([]) == 0
    assert capfd.readouterr().out == f"{0x430}\n"


def test_another_program_in_the_folder_shares_only_the_language(project):
    (project / "editor.bb").write_bytes(QUEST)
    assert blitzc(["editor.bb", "--bundle", "-o", "tools"]) == 0
    assert not (project / "tools/gfx").exists()
    assert subprocess.check_output([project / "tools/editor"]) == b"1072\n"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (b'verison = "1"', "there is no key 'verison'; did you mean 'version'?"),
        (b'Name = "x"', "did you mean 'name'?"),
        (b"[window]", "the keys are main, name"),
        (b"version = 1.0", "'version' must be a text in quotes"),
        (b"media = [1]", "'media' must be a list of texts"),
        (b'compress-textures = "yes"', "'compress-textures' must be true or false"),
        (b"compress_textures = true", "did you mean 'compress-textures'?"),
        (b'media = ["sfx"]', "'media' names 'sfx', which does not exist"),
        (rb'icon = "gfx\icon.png"', "write paths with /"),
        (rb'icon = "gfx\title.png"', "write paths with /"),
        (b'main = "libs/cheer.decls"', "must name a file in the same folder"),
        (b'encoding = "klingon"', "'encoding' must be like utf-8"),
        (b'dialect = "c"', "'dialect' may only be classic"),
        (b"name = Quest", "line 1"),
        (b'name = "\xe0"', "is not UTF-8"),
        ('name = "x"'.encode("utf-16"), "UTF-16"),
        (b"#" * (2**20 + 1), "limit of 1 MB"),
        (b"a" + b""". b."c".'d'""" * 34 + b" = 1", "limit of 100 parts"),
        (b"media = " + b"[" * 5000, "nested too deeply"),
        (b"version = " + b"1" * 5000, "a number that is too long"),
        (b'packages = ["a' + b"==1 " * 60 + b'?"]', "'packages' takes names like"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named(project, capsys, text, problem):
    (project / "blitz.toml").write_bytes(text)
    assert blitzc(["-c"]) == 1
    errors = capsys.readouterr().err
    assert "blitz.toml" in errors
    assert problem in errors


def test_a_new_game_plays_without_a_warning(tmp_path, capfd):
    folder = tmp_path / 'Игра "1"'
    assert blitzc(["--new", str(folder)]) == 0
    assert blitzc([str(folder), "-o", str(tmp_path / "game")]) == 0
    settings = {"HEADLESS": "1", "FRAMES": "2", "SCREENSHOT": str(tmp_path / "shot.png")}
    variables = {f"BLITZLLVM_{name}": value for name, value in settings.items()}
    subprocess.run([tmp_path / "game"], env=os.environ | variables, check=True)
    assert capfd.readouterr().err == ""
    red, green, blue = np.moveaxis(read_picture(tmp_path / "shot.png"), -1, 0)
    assert (red > 2 * (green + blue) // 3 + 40).sum() > 2000  # the ball
    assert json.loads((folder / ".vscode/tasks.json").read_text())["command"] == "blitzc"


def test_a_new_game_replaces_nothing(project, capsys):
    assert blitzc(["--new", "."]) == 1
    assert "exists already" in capsys.readouterr().err
    assert (project / "blitz.toml").read_text() == FIRST_FORMAT


def test_a_bundle_has_a_place_a_name_and_the_media(project):
    (project / "Quest.bb").rename("main.bb")
    (project / "blitz.toml").write_text('name = "My Quest: II"\nmedia = "gfx"\nuserlibs = "libs"')
    assert blitzc(["--bundle"]) == 0
    assert (project / "dist/linux/gfx/icon.png").is_file()
    assert subprocess.check_output([project / "dist/linux/My Quest II"]) == b"224\n"
