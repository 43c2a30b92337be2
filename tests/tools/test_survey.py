import subprocess
import sys
from pathlib import Path

import pytest

from harness import read_picture

ROOT = Path(__file__).parents[2]
PROGRAMS = {
    "game/Main.BB": 'Include "LIB\\part.bb"\n; Include "..\\typo one.bb"\nGreet\n',
    "game/lib/part.bb": 'Include "lib/deeper.bb"\nFunction Greet() : Hello : End Function\n',
    "game/lib/deeper.bb": 'Function Hello() : DeleteFile "save.dat" : End Function\n',
    "game/save.dat": "precious",
    "typo one.bb": "Prnt 1\n",
    "typo two.bb": "\nWrit 2\n",
    "fails.bb": 'RuntimeError "level " + Input() + " is broken"\n',
    "spins.bb": "Repeat : Delay 10 : Forever\n",
}


@pytest.fixture
def folder(tmp_path):
    for name, text in PROGRAMS.items():
        path = tmp_path / "programs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "programs"


def survey(stage, folder, *options):
    command = [sys.executable, "-m", "tools.survey", stage, folder, "--out", folder.parent / "out"]
    process = subprocess.run(
        [*command, *options], cwd=ROOT, capture_output=True, text=True, check=False
    )
    if "only run without network" in process.stderr:
        pytest.skip("user namespaces are not available")
    return process


def test_failures_of_one_kind_are_grouped_and_included_files_are_no_programs(folder):
    process = survey("check", folder)
    heading, first, second, total = process.stdout.splitlines()
    assert heading.startswith("2 x compiling: ")
    assert "typo one.bb:1:1" in first
    assert "typo two.bb:2:1" in second
    assert total == "3 of 5 programs passed"
    assert process.returncode == 1


def test_running_reports_errors_and_hangs_and_spares_the_originals(folder):
    process = survey("run", folder, "--match", "game|fails|spins", "--seconds", "2", "--input", "7")
    assert process.stdout.splitlines() == [
        "1 x running: level N is broken",
        "    fails.bb  fails.bb:1: error: level 7 is broken",
        "1 x running: out of time",
        "    spins.bb",
        "1 of 3 programs passed",
    ]
    assert (folder / "game/save.dat").read_text() == "precious"


def test_pictures_reach_the_contact_sheet_and_a_blank_one_is_reported(folder):
    (folder / "draws.bb").write_text("Graphics 64, 48 : Color 255, 0, 0 : Rect 0, 0, 32, 48 : Flip")
    (folder / "draws nothing.bb").write_text("Graphics 64, 48 : Flip")
    process = survey("run", folder, "--match", "draws")
    assert "one colour\n    draws nothing.bb\n1 of 2" in process.stdout
    sheet = read_picture(folder.parent / "out/sheet-01.png")
    assert (sheet == (255, 0, 0)).all(axis=2).sum() == pytest.approx(160 * 240, rel=0.1)
