"""Bundles carry the program's Python modules, and the packages that its project lists."""

import os
import shutil
import subprocess

import pytest

import systems
from blitzc.bundle import layout, python_modules
from blitzc.cli import main
from blitzc.userlibs import read_userlibs

MODULE = """
import sqlite3, hashlib, lzma
import pymunk
from helpers.words import ANSWER

def report():
    [(product,)] = sqlite3.connect(":memory:").execute("SELECT 6 * 7")
    return f"{ANSWER} {product} {pymunk.moment_for_box(12, (1, 2))}"
"""


@pytest.fixture
def game(project):
    userlibs = project.source / "userlibs"
    (userlibs / "helpers").mkdir()
    (userlibs / "helpers/words.py").write_text('ANSWER = "answer"')
    (userlibs / "tools.py").write_text(MODULE)
    (userlibs / "unrelated.py").write_text("")
    (userlibs / "tools.decls").write_text('.python "tools"\nreport$()')
    return project


def test_a_bundle_runs_them(game):
    (game.source / "blitz.toml").write_text('packages = ["pymunk"]')
    game.bundle("Print Report()", "windows" if systems.on_windows() else "linux")
    shutil.rmtree(game.source)
    executable = game.dist / "game"
    if systems.on_windows():
        systems.current.wine.write_script(executable, game.dist / "game.exe")
    printed = subprocess.check_output([executable], env=os.environ, text=True)
    assert printed.split() == ["answer", "42", "5.0"]  # m (w^2 + h^2) / 12
    assert [file for file in game.files() if file.startswith("userlibs")] == [
        "userlibs/helpers/words.py",
        "userlibs/tools.py",
    ]
    notices = (game.dist / layout.RUNTIME / "NOTICES.txt").read_text()
    assert "MIT" in next(line for line in notices.splitlines() if line.startswith("  pymunk "))
    assert "packages/pymunk-" in notices.partition("The licences are in:")[2]


def test_a_package_that_is_not_listed_gets_a_warning(game, capsys):
    game.bundle("Print Report()", "linux")
    assert capsys.readouterr().err == (
        "blitzc: warning: the program imports pymunk; "
        "list its package under 'packages' in blitz.toml\n"
    )


def test_a_standard_module_that_bundles_lack_gets_a_warning(tmp_path):
    (tmp_path / "tools.decls").write_text('.python "tools"\nask()')
    (tmp_path / "tools.py").write_text("import json, tkinter.filedialog")
    commands = read_userlibs(None, [tmp_path]).values()
    warnings = python_modules.unprovided(commands, python_modules.own_files(commands), [])
    assert warnings == ["the program imports tkinter, which no bundle has"]


@pytest.mark.parametrize("written", ["--index-url=x", "a @ file:///a", "../a", "a; b"])
def test_only_names_and_versions_may_be_listed(game, capsys, written):
    (game.source / "blitz.toml").write_text(f'packages = ["{written}"]')
    assert main([str(game.source), "-c"]) == 1
    assert "'packages' takes names like numpy" in capsys.readouterr().err
