"""A Windows executable's icon, version and manifest, as pefile reads them."""

import io
from xml.etree import ElementTree

import pefile
import pytest
from PIL import Image

from blitzc.cli import main as blitzc

PROJECT = 'name = "Квест"\nversion = "1.20.3-beta 4"\nicon = "icon.png"\n'


def build(folder):
    (folder / "blitz.toml").write_text(PROJECT, "utf-8")
    (folder / "main.bb").write_text("Print 1\n")
    return blitzc([str(folder), "--target", "windows", "-o", str(folder / "game.exe")])


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    folder = tmp_path_factory.mktemp("resources")
    Image.new("RGB", (40, 20), "red").save(folder / "icon.png")
    assert build(folder) == 0
    return pefile.PE(folder / "game.exe")


def resources(executable, kind):
    entries = executable.DIRECTORY_ENTRY_RESOURCE.entries
    [folder] = (entry for entry in entries if entry.id == pefile.RESOURCE_TYPE[kind])
    places = (entry.directory.entries[0].data.struct for entry in folder.directory.entries)
    return [executable.get_data(place.OffsetToData, place.Size) for place in places]


def test_the_version(executable):
    [fixed] = executable.VS_FIXEDFILEINFO
    assert (fixed.FileVersionMS, fixed.FileVersionLS) == (1 << 16 | 20, 3 << 16)
    texts = executable.FileInfo[0][0].StringTable[0].entries
    assert texts[b"ProductName"].decode() == "Квест"
    assert texts[b"ProductVersion"] == b"1.20.3-beta 4"


def test_the_icon_comes_in_the_usual_sizes_and_keeps_its_shape(executable):
    icons = [Image.open(io.BytesIO(icon)) for icon in resources(executable, "RT_ICON")]
    assert {16, 32, 48, 256} <= {icon.width for icon in icons}
    assert icons[-1].getpixel((128, 128)) == (255, 0, 0, 255)
    assert icons[-1].getpixel((128, 10))[3] == 0
    [group] = resources(executable, "RT_GROUP_ICON")
    assert len(group) == 6 + 14 * len(icons)


def test_it_knows_about_high_dpi(executable):
    [manifest] = resources(executable, "RT_MANIFEST")
    assert b">PerMonitorV2" in manifest
    assert ElementTree.fromstring(manifest)[0].tag.endswith("asm.v1}assemblyIdentity")


def test_an_icon_that_is_no_picture(tmp_path, capsys):
    (tmp_path / "icon.png").write_text("text")
    assert build(tmp_path) == 1
    assert "icon.png is no picture" in capsys.readouterr().err
    assert not (tmp_path / "game.exe").exists()
