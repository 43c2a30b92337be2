"""Fonts through GDI. Wine offers those of this machine, so Linux knows the answers."""

import pytest

from blitzrt.fonts.font import Font, Style


@pytest.mark.parametrize(
    ("name", "bold", "italic"),
    [
        ("DejaVu Serif", 0, 0),
        ("dejavu serif", 1, 0),
        ("Verdana", 0, 0),
        ("Times New Roman", 1, 1),
        ("No such face, and a name too long for Windows", 0, 0),
    ],
)
def test_a_name_gives_the_face_that_it_gives_on_linux(blitz, name, bold, italic):
    picture = blitz.picture(f"""
        Graphics 200, 40, 0, 2
        SetFont LoadFont("{name}", 30, {bold}, {italic})
        Text 0, 0, "B"
    """)
    cell = Font.named(name, Style(30, bold, italic)).draw("B")
    assert picture.any()
    assert picture[: cell.height, : cell.width, 0].ravel().tolist() == list(cell.tobytes())


def test_a_character_that_a_face_lacks_comes_from_another(blitz):
    source = 'Graphics 90, 40, 0, 2 : SetFont LoadFont("Liberation Serif", 30) : Text 0, 0, "{}"'
    armenian, georgian = (
        blitz.picture("\xef\xbb\xbf" + source.format(letter.encode().decode("latin-1")))
        for letter in "\N{ARMENIAN CAPITAL LETTER AYB}\N{GEORGIAN LETTER AN}"
    )
    assert armenian.any() and georgian.any() and (armenian != georgian).any()
