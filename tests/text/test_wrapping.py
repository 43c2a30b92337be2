"""WrappedText and the commands that measure it. The default font's cells are 8 x 13."""

import random
import textwrap
from itertools import pairwise

import numpy as np
import pytest
from PIL import ImageFont, features


def quoted(text):
    return '"' + text.replace("\n", '" + Chr(10) + "').replace("\r", '" + Chr(13) + "') + '"'


def listing(text, width):
    return f"""
        t$ = {quoted(text)}
        For i = 1 To CountWrappedLines(t, {width}) : Print WrappedLine(t, {width}, i) : Next
    """


@pytest.mark.parametrize("blend", [0, 1])
def test_words_wrap_as_textwrap_does(run, blend):
    chance = random.Random(1)
    words = ("".join(chance.choices("abcXYZ019", k=chance.randint(1, 9))) for _ in range(60))
    text, widths = " ".join(words), (9, 10, 17, 40, 500)
    source = f"SetBlend {blend}" + "".join(listing(text, 8 * width + 3) for width in widths)
    assert run(source, "utf-8") == [line for n in widths for line in textwrap.wrap(text, n)]


CASES = [
    ("", 5, []),
    ("one\ntwo\r\n\r\nthree\rfour\n", 9, ["one", "two", "", "three", "four"]),
    ("  indented   and spaced  ", 10, ["  indented", "and spaced"]),
    ("well-known", 8, ["well-", "known"]),
    ("a 10\xa0kg load", 6, ["a", "10\xa0kg", "load"]),
    ("pay 1,234.50 (now)!", 9, ["pay", "1,234.50", "(now)!"]),
    ("a unbreakable", 4, ["a", "unbr", "eaka", "ble"]),
    ("ab c", 0, ["a", "b", "c"]),
    ("e\u0301e\u0301", 0, ["e\u0301", "e\u0301"]),
]


@pytest.mark.parametrize("blend", [0, 1])
def test_where_lines_break(run, blend):
    cases = (listing(text, 8 * cells + 1) + 'Print "|"' for text, cells, _ in CASES)
    printed = run(f"SetBlend {blend}" + "".join(cases), "utf-8")
    assert printed == [line for *_, lines in CASES for line in (*lines, "|")]


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "gbk"])
def test_japanese_breaks_anywhere_but_before_a_full_stop(run, font_file, encoding):
    font = f'SetFont LoadFont("{font_file("Droid Sans Fallback")}", -20) : SetBlend 1'
    printed = run(font + listing("吾輩は猫だ。名前は「まだ」無い", 100), encoding)
    assert printed == ["吾輩は猫", "だ。名前は", "「まだ」無", "い"]


@pytest.mark.skipif(not features.check("raqm"), reason="needs FriBidi, for Raqm")
@pytest.mark.parametrize(
    ("family", "text"),
    [
        ("Liberation Sans", "A TAVERN AT A WAY Yonder To A Valley A Year Away " * 2),
        ("DejaVu Sans", "هذا نص عربي طويل يلتف على عدة أسطر في صندوق ضيق"),
    ],
)
def test_each_line_is_the_longest_that_fits(run, font_file, tmp_path, family, text):
    file, widths = font_file(family), range(130, 300, 7)
    font = ImageFont.truetype(tmp_path / file, 2048, layout_engine=ImageFont.Layout.RAQM)
    source = f'SetFont LoadFont("{file}", -32) : SetBlend 1'
    source += "".join(listing(text, width) + 'Print "|"' for width in widths)
    for width, box in zip(widths, "\n".join(run(source, "utf-8")).split("|"), strict=False):
        lines = box.strip().split("\n")
        assert " ".join(lines) == text.strip()
        assert max(map(font.getlength, lines)) / 64 < width + 0.7
        for line, following in pairwise(lines):
            assert font.getlength(f"{line} {following.split()[0]}") / 64 > width


def test_the_measures(blitz):
    source = """
        t$ = "one three five"
        Print WrappedWidth(t, 75) + " " + WrappedHeight(t, 75) + " " + CountWrappedLines(t, 75)
        Print "[" + WrappedLine(t, 75, 3) + "] " + WrappedHeight("", 75) + " " + FontAscent()
        SetFont LoadFont("Courier", 20) : Print WrappedWidth(t, 75) + " " + WrappedHeight(t, 75)
    """
    assert blitz.lines(source) == ["72 26 2", "[] 0 10", "60 60"]


@pytest.mark.parametrize("blend", [0, 1])
@pytest.mark.parametrize(("align", "indents"), [(-1, (0, 0)), (1, (4, 24)), (2, (8, 48))])
def test_lines_are_drawn_as_text_draws_them(drawn, blend, align, indents):
    wrapped, _ = drawn(f'SetBlend {blend} : WrappedText 7, 9, "one three five", 80, {align}')
    lines = f'Text {7 + indents[0]}, 9, "one three" : Text {7 + indents[1]}, 22, "five"'
    assert wrapped.any()
    np.testing.assert_array_equal(wrapped, drawn(f"SetBlend {blend} : {lines}")[0])


def test_a_paragraphs_direction_holds_for_all_its_lines(drawn, font_file):
    font = f'SetFont LoadFont("{font_file("DejaVu Sans")}", 20) : SetBlend 1'
    wrapped, _ = drawn(f'{font} : WrappedText 0, 0, "שלום עולם Blitz!" + Chr(10) + "Go!", 90')
    by_hand, _ = drawn(f"""
        {font} : Text 90 - StringWidth("שלום עולם"), 0, "שלום עולם"
        Text 90 - StringWidth("!Blitz"), 20, "!Blitz" : Text 0, 40, "Go!"
    """)
    np.testing.assert_array_equal(wrapped, by_hand)


def test_a_turned_text_turns_as_one(drawn):
    commands = 'SetBlend 1 : SetRotation {} : WrappedText 90, 90, "one three five", 80, 2'
    upright, turned = (drawn(commands.format(angle), (180, 180))[0] for angle in (0, 90))
    assert np.abs(turned - np.rot90(upright, -1)).max() <= 1 < upright.max()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('WrappedText 0, 0, "a", 0', "WrappedText: the width must be at least 1, not 0"),
        ('WrappedText 0, 0, "a", 9, 3', "WrappedText: align must be 0 (left), 1 (centre), 2"),
        ('WrappedLine "a", 9, 0', "WrappedLine: lines are counted from 1, so there is no line 0"),
        ('WrappedHeight String("a ", 600000), 9', "has at most 1048576 bytes, not 1200000"),
    ],
)
def test_bad_arguments(blitz, call, message):
    assert message in blitz.error(call)
