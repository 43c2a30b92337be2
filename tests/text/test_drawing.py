"""Letters on the screen."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from blitzrt.fonts.faces import find_face, find_face_with
from blitzrt.fonts.font import Font, Style


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("cp1252", "Größe€"), ("cp1251", "Жaя"), ("utf-8", "öЖΩ"), ("cp932", "ЖaΩ"), ("gbk", "яΩ")],
)
def test_the_declared_letters_are_drawn(run, tmp_path, encoding, text):
    source = f"""
        Graphics 64, 13 : Text 0, 0, "{text}" : SaveBuffer GraphicsBuffer(), "text.bmp"
        Print StringWidth("{text}")
    """
    assert run(source, encoding) == [str(8 * len(text))]
    courier = Font.named("courier", Style(12))
    expected = np.hstack([np.asarray(courier.draw(letter)) for letter in text])
    with Image.open(tmp_path / "text.bmp") as picture:
        drawn = np.asarray(picture.convert("L"))[:, : expected.shape[1]]
    np.testing.assert_array_equal(drawn != 0, expected != 0)


@pytest.mark.parametrize("face", ["Arial", "Verdana", "Times New Roman", "Noto Sans", "C059"])
def test_letters_share_a_baseline(face):
    for height in range(10, 29):
        font = Font.named(face, Style(height))
        assert len({font.draw(letter).getbbox()[3] for letter in "xtoóeéHÄñâ"}) == 1, height


@pytest.mark.parametrize(
    ("face", "above", "below"), [("Verdana", 2059, 430), ("TAHOMA", 2049, 423)]
)
def test_a_stand_in_has_the_line_of_the_original(face, above, below):
    """The originals have 2,048 units to the em."""
    height = round((above + below) / 16)
    assert Font.named(face, Style(height)).metrics[:2] == (128, height)
    assert Font.named(face, Style(-128)).metrics.baseline == pytest.approx(above / 16, abs=1)


@pytest.mark.parametrize("face", ["Arial", "Verdana", "Times New Roman"])
@pytest.mark.parametrize("em", [11, 13, 18, 27])
def test_a_letter_stands_where_it_does_in_a_whole_line(face, em):
    font, outlines = Font.named(face, Style(-em)), find_face(face, False, False).file
    outlines = ImageFont.truetype(outlines, em, layout_engine=ImageFont.Layout.BASIC)
    letters = "HAVWXYxyzvwkaóéñ,;\"'~^*"
    line = Image.new("1", (60 * em, 3 * em))
    ImageDraw.Draw(line).text((0, 2 * em), "  " + "  ".join(letters), 1, outlines, anchor="ls")
    gap, left, offsets = outlines.getlength("  ", "1"), 0, set()
    for letter in letters:
        left += gap
        start, left = round(left), left + outlines.getlength(letter, "1")
        in_line = line.crop((start - 2, 0, round(left) + 2, line.height)).getbbox()
        alone = font.draw(letter).getbbox()
        assert alone[0] == max(in_line[0] - 2, 0), letter
        offsets.add(in_line[3] - alone[3])
    assert len(offsets) == 1


@pytest.mark.parametrize("mark", "。、「」《・\N{IDEOGRAPHIC SPACE}")
def test_east_asian_punctuation_is_as_wide_as_an_ideograph(mark):
    if find_face_with("日") == find_face_with("a"):
        pytest.skip("needs a font for Chinese or Japanese")
    assert Font.named("Arial", Style(-24)).draw(mark).width == 24


def test_a_debug_build_notes_a_font_file_that_it_cannot_load(blitz):
    (blitz.folder / "bad.ttf").write_text("no font")
    source = 'LoadFont "fonts\\gone.ttf" : LoadFont "bad.ttf" : LoadFont "No Such Face"'
    assert blitz.run(source).stderr == ""
    gone, bad = blitz.run(source, debug=True).stderr.splitlines()
    assert '"fonts/gone.ttf": there is no such file' in gone.replace("\\", "/")
    assert '"bad.ttf": it is no TrueType or OpenType font' in bad


def test_slips_with_fonts_and_folders(blitz):
    source = """
        SetFont LoadFont("Arial", 30) : gone = LoadFont("Arial", 9) : FreeFont gone
        FreeFont gone
        SetFont gone
        folder = ReadDir(".") : CloseDir folder : CloseDir folder
        Print FontHeight()
    """
    for debug in (False, True):
        process = blitz.run(source, debug=debug)
        assert (process.returncode, process.stdout) == (0, "30\n")
        assert process.stderr.count("warning") == 3 * debug
