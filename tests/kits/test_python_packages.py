"""Bundles carry the program's Python modules, and the packages that its project lists."""

import os
import shutil
import subprocess
from zipfile import ZipFile

import pytest

import systems
from blitzc import platform
from blitzc.bundle import layout, python_modules
from blitzc.cli import main
from blitzc.diagnostics import BuildError
from blitzc.kits import packages, pins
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


def test_modules_of_one_name_in_two_folders_must_be_copies(tmp_path):
    folders = [tmp_path / "a", tmp_path / "b"]
    for folder in folders:
        folder.mkdir()
        (folder / "tools.decls").write_text(f'.python "tools"\n{folder.name}()')
        (folder / "tools.py").write_text("import shared")
        (folder / "shared.py").write_text("")
    commands = read_userlibs(None, folders).values()
    assert len(python_modules.own_files(commands)) == 2
    (folders[1] / "shared.py").write_text("changed = True")
    with pytest.raises(BuildError, match="different Python modules named shared"):
        python_modules.own_files(commands)


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Puts a wheel into the only index there is. The kit has numpy 2.0."""
    (index := tmp_path / "index").mkdir()
    for variable in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(variable)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index))
    monkeypatch.setenv("BLITZLLVM_KITS", str(tmp_path / "kits"))
    monkeypatch.setattr(pins, "parts", lambda *_: {"numpy": [pins.Pin("numpy-2.0-.whl", "", 0)]})

    def publish(release, *requires, system="any"):
        name, version = release.split("-")
        fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        fields += (f"Requires-Dist: {each}" for each in requires)
        with ZipFile(index / f"{release}-py3-none-{system}.whl", "w") as wheel:
            wheel.writestr(f"{release}.dist-info/METADATA", "\n".join(fields))
            wheel.writestr(f"{release}.dist-info/WHEEL", "Wheel-Version: 1.0")
            wheel.writestr(f"{release}.dist-info/RECORD", "")

    return publish


def for_windows(*written):
    found = packages.installed_for(platform.target_named("windows"), written)
    return [f"{each.name}-{each.version}" for each in found]


@pytest.mark.runs_no_program
def test_requirements_are_those_of_the_bundles_system(publish):
    publish(
        "toy-1",
        "Toy.Penguin; sys_platform == 'linux'",
        "toy-backport; python_version < '3.12'",
        "toy_window<2; os_name == 'nt' and platform_machine == 'AMD64'",
        "toy-sound; extra == 'loud' and platform_system == 'Windows'",
        "toy-tests; extra == 'test'",
    )
    publish("toy_penguin-1", system="manylinux2014_x86_64")
    publish("toy_window-1", "toy", system="win_amd64")
    publish("toy_window-2", system="win_amd64")
    publish("toy_sound-1")
    assert for_windows("toy[loud]") == ["toy-1", "toy_sound-1", "toy_window-1"]


@pytest.mark.runs_no_program
def test_a_release_must_suit_the_kits_packages(publish):
    for release in (["numpy-2.0"], ["numpy-3.0"], ["toy-1", "numpy"], ["toy-2", "numpy>=3"]):
        publish(*release)
    assert for_windows("toy") == ["numpy-2.0", "toy-1"]
    with pytest.raises(BuildError, match=r"toy 2 needs numpy>=3, and blitzc has 2\.0"):
        for_windows("toy==2")
