"""Commands that behave differently in the tss dialect."""

import numpy as np
import pytest
from PIL import ImageFont

import systems


@pytest.fixture(autouse=True)
def dialect(tmp_path):
    (tmp_path / "blitz.toml").write_text('dialect = "tss"\n')


def test_a_font_is_sized_by_its_em_and_aligned_by_its_capitals(blitz):
    outlines = ImageFont.load_default(40)
    (blitz.folder / "face.ttf").write_bytes(outlines.font_bytes)
    capitals, width = (
        -outlines.getbbox("T", "1", anchor="ls")[1],
        round(outlines.getlength("T", "1")),
    )
    source = """
        Graphics 180, 80, 0, 2 : SetFont LoadFont("face.ttf", 40)
        Text 0, 40, "T" : Text 90, 40, "T", 1, 1 : Text 180, 40, "T", 2, 2
        f = WriteFile("sizes") : WriteLine f, FontHeight() + " " + StringWidth("T") : CloseFile f
    """
    ink = blitz.picture(source).any(axis=2)
    assert (blitz.folder / "sizes").read_text().split() == [str(capitals), str(width)]
    corners = [np.argwhere(ink[:, x : x + 60]).min(axis=0) for x in (0, 60, 120)]
    assert [top for top, _ in corners] == [40, 40 - capitals // 2, 40 - capitals]
    assert [left - corners[0][1] for _, left in corners] == [0, 30 - width // 2, 60 - width]


def test_linux_has_the_folders_that_games_expect(blitz, monkeypatch):
    if systems.on_windows():
        pytest.skip("Windows has these variables")
    for name in "XDG_DATA_HOME", "TEMP", "APPDATA":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(blitz.folder))
    monkeypatch.setenv("TMPDIR", str(blitz.folder))
    source = r"""
        CreateDir GetEnv("AppData") + "\game" : CreateDir GetEnv("Temp") + "\passing"
        Print GetEnv("UserProfile") + GetEnv("Nothing")
    """
    assert blitz.lines(source) == [str(blitz.folder)]
    assert (blitz.folder / ".local/share/game").is_dir()
    assert (blitz.folder / "passing").is_dir()


def test_get_key_and_text_input_both_get_every_character(blitz):
    source = """
        Graphics 8, 8, 0, 2
        For frame = 1 To 6
            If frame = 5 Then KeyDown 1 : FlushKeys
            codes$ = codes + GetKey() + " " : typed$ = TextInput(typed) : Flip
        Next
        Print codes + typed
    """
    assert blitz.lines(source, keys="30@1,48@2,14@3,46@4,32@5") == ["97 98 8 99 0 0 ac"]
