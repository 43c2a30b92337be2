"""Fonts, Text and the console on the screen."""

import shutil

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image, ImageDraw, ImageFont

from blitzrt.fonts.faces import find_face
from blitzrt.fonts.font import Font, Style

WHITE = 0xFFFFFF


def ink(font, text):
    return np.hstack([np.asarray(font.draw(character)) for character in text]) != 0


def trimmed(pixels):
    return np.asarray((image := Image.fromarray(pixels != 0)).crop(image.getbbox()))


@pytest.fixture(scope="module")
def courier():
    return Font.named("courier", Style(12))


def test_the_default_font_has_blitz3ds_cell(blitz):
    assert blitz.lines("""
        Print FontWidth() + " " + FontHeight() + " " + StringWidth("Wil" + Chr(233) + Chr(9))
        font = LoadFont("Arial", 30) : SetFont font
        Write FontHeight() + " " + StringHeight("") + " "
        Print (StringWidth("W") > 2 * StringWidth("i"))
        FreeFont font : FreeFont 0 : Print FontHeight()
        SetFont LoadFont("Arial", 30) : Graphics 8, 8 : Print FontHeight()
    """) == ["8 13 40", "30 30 1", "13", "13"]


def test_text_is_placed_clipped_and_coloured(draw, courier):
    plain, centred, clipped, black, western, far = draw(
        'Text 2, 3, "Hg"',
        'Origin 1, 1 : Text 15, 11, "Hg", True, True',
        'Viewport 0, 0, 9, 24 : Text -3, -4, "Hg"',
        'Color 0, 0, 0 : Text 2, 3, "Hg"',
        "Text 0, 0, Chr(128) + Chr(196)",
        'Text 2147483647, 0, "Hg" : Text -2147483647, 2147483647, "Hg"',
    )
    letters = ink(courier, "Hg")
    assert_array_equal(plain[3:16, 2:18], letters * WHITE)
    assert np.count_nonzero(plain) == letters.sum() > 30
    assert_array_equal(centred[6:19, 8:24] != 0, letters)
    assert_array_equal(clipped[:9, :9] != 0, letters[4:, 3:12])
    assert not clipped[:, 9:].any()
    assert_array_equal(black, (plain != 0) * 0x10)
    assert_array_equal(western[:13, :16] != 0, ink(courier, "€Ä"))
    assert not far.any()


@pytest.mark.parametrize(("setting", "codec"), [("1251", "cp1251"), ("UTF-8",) * 2, ("932",) * 2])
def test_code_pages(draw, courier, setting, codec):
    text = " + ".join(f"Chr({byte})" for byte in "Жaя".encode(codec))
    (picture,) = draw(f"Text 0, 0, {text}", code_page=setting)
    assert_array_equal(picture[:13, :24] != 0, ink(courier, "Жaя"))


@pytest.mark.parametrize(
    ("source", "settings", "message"),
    [
        ("Text 0, 0, 1", {"code_page": "utf-16"}, "BLITZLLVM_CODE_PAGE must be"),
        ('LoadFont "Arial", 5000', {}, "at most 2048 pixels"),
    ],
)
def test_errors(blitz, source, settings, message):
    assert message in blitz.error(source, **settings)


def test_a_font_file(draw, tmp_path):
    shutil.copy(find_face("Times New Roman", False, False).file, tmp_path / "Mine.ttf")
    (tmp_path / "Arial.ttf").write_text("damaged")
    from_file, damaged, arial = draw(
        'SetFont LoadFont("mine.TTF", -18) : Text 0, 0, "R"',
        'SetFont LoadFont("arial.ttf", 20) : Text 0, 0, "R"',
        'SetFont LoadFont("Arial", 20) : Text 0, 0, "R"',
    )
    expected = Image.new("1", (32, 24))
    ImageDraw.Draw(expected).text((0, 0), "R", 1, ImageFont.truetype(tmp_path / "Mine.ttf", 18))
    assert_array_equal(trimmed(from_file), trimmed(np.asarray(expected)))
    assert_array_equal(damaged, arial)


@pytest.mark.parametrize("name", ["Courier New", "Blitz", "Fixedsys", "Lucida Console"])
def test_look_alikes_keep_a_fixed_pitch(name):
    font = Font.named(name, Style(24))
    assert font.draw("i").width == font.draw("o").width


@pytest.mark.parametrize("name", ["No Such Face", "", "--version", "a:bold,b-9\\", "nul\0"])
def test_an_unknown_face_is_arial(name):
    assert find_face(name, False, False) == find_face("Arial", False, False)


def test_arial_has_the_widths_that_windows_gives_it():
    # A cell of 112 is an em of 100, and Arial's H, e and space are 722, 556 and 278 thousandths.
    font = Font.named("Arial", Style(112))
    assert [font.draw(character).width for character in "He "] == [72, 56, 28]


def test_styles_are_made_up_for_a_file_that_lacks_them(tmp_path):
    file = shutil.copy(find_face("Arial", False, False).file, tmp_path / "face.ttf")
    plain, bold, italic, underlined = (
        ink(Font.from_file(file, Style(30, **style)), "I")
        for style in ({}, {"bold": True}, {"italic": True}, {"underline": True})
    )
    assert trimmed(bold).shape[1] == trimmed(plain).shape[1] + 1
    assert trimmed(italic)[0].argmax() > trimmed(italic)[-1].argmax() + 2
    assert underlined.all(axis=1).any()
    assert not plain.all(axis=1).any()


def test_there_is_text_without_any_installed_font(draw, monkeypatch, tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    (picture,) = draw('Text 0, 0, "Hg"')
    assert picture[:13, :8].any() and picture[:13, 8:16].any() and not picture[:, 16:].any()


def test_print_draws_on_the_front_buffer_and_scrolls(blitz, courier):
    source = """
        Graphics 64, 30
        SetBuffer BackBuffer() : Origin 9, 9
        Print "gone" : Write "a" : Print "b"
        name$ = Input("?")
        Locate 40, 4 : Write "c"
    """
    picture = blitz.picture(source, stdin="me\n").any(axis=2)
    assert_array_equal(picture[4:17], ink(courier, "ab   c  "))
    assert_array_equal(picture[17:], ink(courier, "?me     "))


def test_capitals_keep_their_accents_in_the_default_cell(courier):
    assert len({ink(courier, letter).tobytes() for letter in "AÄÅEÉOÖ"}) == 7
