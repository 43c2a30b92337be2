"""What a bundle tells its author: of media that it lacks, and of conditions on selling it."""

from pathlib import Path

import pytest

from blitzc.bundle.missing import missing_media
from blitzc.bundle.notices import write_notices
from blitzc.cli import main as blitzc
from blitzc.platform.bundling import Licences
from blitzc.source import Sources

BUNDLED = [Path("gfx/Ship.png"), Path("gfx/ёж.png")]


@pytest.fixture
def warnings_of(tmp_path):
    for name in [*BUNDLED, "sfx/bang.ogg", "levels.txt", "save.dat", "part.bb"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()

    def find(source):
        (tmp_path / "main.bb").write_text(source, "cp1251")
        return missing_media(Sources(tmp_path / "main.bb", "cp1251"), BUNDLED)

    return find


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        (r'LoadSound("SFX\Bang.ogg")', r'"SFX\Bang.ogg": add sfx to its media'),
        (r'Const SOUNDS$ = "sfx\"', "add sfx to its media"),
        ('f = ReadFile("levels.txt")', "add levels.txt to its media"),
        ('t = LoadTexture ("gfx/shpi.png", 2) : LoadImage "gfx/shpi.png"', "there is no such file"),
        ('LoadImage("ship.png")', "there is no such file"),
    ],
)
def test_a_file_that_the_media_lack(warnings_of, source, warning):
    [found] = warnings_of(f"\n{source}")
    assert "main.bb:2: " in found
    assert found.endswith(warning)


@pytest.mark.parametrize(
    "source",
    [
        r'LoadImage(".\GFX\ship.PNG") : LoadImage("gfx/ЁЖ.png")',
        r'LoadImage("gfx\" + name$) : LoadImage(folder$ + "ship.png") : LoadImage("x" + n)',
        'ChangeDir "gfx" : LoadImage("ship.png")',
        '; LoadImage("old.png")',
        'f = ReadFile("save.dat") : f = WriteFile("Save.dat")',
        'Include "part.bb"',
        'Print "sfx" : Print "." : Print "/" : Print "Done." : LoadFont("Arial")',
    ],
)
def test_what_is_no_missing_file(warnings_of, source):
    assert warnings_of(source) == []


def test_a_bundle_is_written_all_the_same(tmp_path, capsys):
    (tmp_path / "words.txt").touch()
    (tmp_path / "game.bb").write_text('Print ReadFile("words.txt")')
    assert blitzc([str(tmp_path / "game.bb"), "--bundle", "-o", str(tmp_path / "dist")]) == 0
    assert 'game.bb:1: the bundle lacks "words.txt"' in capsys.readouterr().err
    assert (tmp_path / "dist/game").is_file()


@pytest.mark.parametrize(
    ("file", "binds"),
    [
        ("_soundfile_data/libsndfile_x86_64.so", False),
        ("numpy.libs/libgfortran-1.so.5", False),
        ("pretty_midi/TimGM6mb.sf2", False),
        ("av.libs/libgmp-1.so.10", False),
        ("av.libs/libx264-1.so", True),
        ("av.libs/avcodec-62.dll", True),
        ("pillow_jxl/pillow_jxl.so", True),
    ],
)
def test_notices_begin_with_the_conditions_on_selling(tmp_path, file, binds):
    (tmp_path / "packages" / file).parent.mkdir(parents=True)
    (tmp_path / "packages" / file).touch()
    write_notices(tmp_path, Licences({}, {}, {}, []))
    beginning = (tmp_path / "NOTICES.txt").read_text().partition("\n\n")[0]
    assert beginning.startswith("These parts put conditions" if binds else "No part")
    assert (file in beginning) == binds
