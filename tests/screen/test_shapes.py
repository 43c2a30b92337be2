"""Shapes against their geometric definitions."""

import math
from fractions import Fraction

import numpy as np
from numpy.testing import assert_array_equal

Y, X = np.mgrid[:24, :32]


def box(x, y, width, height):
    return (x <= X) & (x + width > X) & (y <= Y) & (y + height > Y)


def line(x1, y1, x2, y2):
    """The pixel nearest to the true line at each step; a tie goes towards the end."""
    pixels = np.zeros(X.shape, bool)
    steps = max(abs(x2 - x1), abs(y2 - y1))
    for step in range(steps + 1):
        x, y = (
            start + np.sign(span) * math.floor(Fraction(2 * abs(span) * step + steps, 2 * steps))
            for start, span in ((x1, x2 - x1), (y1, y2 - y1))
        )
        pixels[y, x] = True
    return pixels


def ellipse(x, y, width, height, rows=Y):
    """The pixels whose centres lie inside."""
    across, down = 2 * (X - x) + 1 - width, 2 * (rows - y) + 1 - height
    return (across * height) ** 2 + (down * width) ** 2 < (width * height) ** 2


def test_rectangles(draw):
    solid, outline, dot, nothing, clipped, huge = draw(
        "Rect 3, 4, 21, 5",
        "Rect 3, 4, 21, 5, 0",
        "Rect 3, 4, 1, 1, 0",
        "Rect 9, 9, 0, 5 : Rect 9, 9, -4, 5 : Rect 9, 9, 5, -4, 0 : Rect 9, 9, 0, 5, 0",
        "Rect -5, -5, 10, 40, 0",
        "Rect 2, 2, 2147483647, 2147483647",
    ).astype(bool)
    assert_array_equal(solid, box(3, 4, 21, 5))
    assert_array_equal(outline, box(3, 4, 21, 5) & ~box(4, 5, 19, 3))
    assert_array_equal(dot, box(3, 4, 1, 1))
    assert not nothing.any()
    assert_array_equal(clipped, box(4, 0, 1, 24))
    assert_array_equal(huge, box(2, 2, 30, 22))


def test_lines_in_every_direction(draw):
    ends = [(16 + dx, 12 + dy) for dx in (-10, -5, 0, 3, 10) for dy in (-10, -3, 1, 5, 10)]
    for picture, end in zip(draw(*(f"Line 16, 12, {x}, {y}" for x, y in ends)), ends, strict=True):
        assert_array_equal(picture != 0, line(16, 12, *end))


def test_a_line_is_cut_at_the_viewport_and_then_drawn(draw):
    cut, dot, outside, extreme = draw(
        "Line -10, 0, 50, 20",
        "Line 5, 6, 5, 6",
        "Line -10, 5, 5, -10 : Viewport 0, 0, 0, 0 : Line -5, -5, 9, 9",
        "Line -2147483647, -2147483647, 2147483647, 2147483647",
    ).astype(bool)
    assert_array_equal(cut, line(0, 3, 31, 13))
    assert_array_equal(dot, box(5, 6, 1, 1))
    assert not outside.any()
    assert_array_equal(extreme, X == Y)


OVALS = [(2, 3, 20, 20), (1, 1, 29, 9), (5, 0, 7, 23), (-6, -9, 21, 26), (20, 10, 30, 30)]


def test_solid_ovals(draw):
    for picture, oval in zip(draw(*(f"Oval {str(o)[1:-1]}" for o in OVALS)), OVALS, strict=True):
        assert_array_equal(picture != 0, ellipse(*oval))


def test_the_outline_of_an_oval_is_its_edge(draw):
    pictures = draw(*(f"Oval {str(oval)[1:-1]}, 0" for oval in OVALS))
    for picture, (x, y, width, height) in zip(pictures, OVALS, strict=True):
        inside = np.logical_and.reduce(
            [
                ellipse(x + dx, y + dy, width, height)
                for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
            ]
        )
        assert_array_equal(picture != 0, ellipse(x, y, width, height) & ~inside)


def test_extreme_ovals_end(draw):
    covered, _ = draw(
        "Oval -100000, -100000, 200000, 200000",
        """
        Oval 0, 0, 2147483647, 2147483647, 0 : Oval -2147483647, 5, 2147483647, 1, 0
        Oval 5, -2147483640, 1, 2147483647 : Oval 3, 3, -5, 0
        """,
    )
    assert covered.all()


def test_origin_and_viewport(draw):
    moved, cleared, reset = draw(
        "Origin 10, 5 : Viewport 12, 0, 6, 9 : Rect 0, 0, 20, 20 : Plot 2, -1 : Plot 1, -1",
        "Viewport -4, 2, 10, 3 : Origin 9, 9 : ClsColor 1, 2, 3 : Cls",
        "Origin 10, 5 : Viewport 0, 0, 1, 1 : SetBuffer BackBuffer() : Plot 7, 8",
    )
    assert_array_equal(moved != 0, box(12, 5, 6, 4) | box(12, 4, 1, 1))
    assert_array_equal(cleared, box(0, 2, 6, 3) * 0x010203)
    assert_array_equal(reset != 0, box(7, 8, 1, 1))


def test_a_run_of_plots_follows_origin_and_viewport(draw):
    (picture,) = draw(
        "Plot 1, 1 : Plot 2, 1 : Origin 0, 2 : Plot 1, 1 : Plot 2, 1"
        " : Viewport 0, 4, 2, 9 : Plot 3, 1 : Plot 1, 3 : Plot 2, 3 : Plot 0, 3 : Plot -1, 4"
    )
    assert_array_equal(picture != 0, box(1, 1, 2, 1) | box(1, 3, 2, 1) | box(0, 5, 2, 1))


def test_colours(blitz):
    assert blitz.lines("""
        Function Show() : Print ColorRed() + " " + ColorGreen() + " " + ColorBlue() : End Function
        Show
        Color 1, 2, 3 : Show
        Color 0, 0, 300 : Show
        Color 0, -1, 0 : Show
        WritePixel 5, 5, $102030 : Origin 5, 0 : GetColor 0, 5 : Show
        Graphics 8, 8 : Show
    """) == ["255 255 255", "1 2 3", "0 1 44", "255 255 0", "16 32 48", "255 255 255"]
