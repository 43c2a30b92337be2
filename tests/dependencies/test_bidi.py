"""We read the levels from the report that python-bidi gives for debugging."""

import pytest

from blitzrt.fonts.directions import embedding_levels, from_left_to_right


@pytest.mark.parametrize(
    ("text", "right_to_left", "of_line", "levels"),
    [
        ("a אב 1", None, 0, "001112"),
        ("אב (c)!", None, 1, "1111211"),
        ("ab!", True, 1, "221"),
        ("א!", False, 0, "10"),
        ("א levels: Level(7", None, 1, "11" + "2" * 15),
        ("\U0001e900a", None, 1, "12"),
    ],
)
def test_the_levels_are_those_of_the_standard(text, right_to_left, of_line, levels):
    assert embedding_levels(text, right_to_left) == (of_line, list(map(int, levels)))


def test_runs_are_reversed_from_the_highest_level_down():
    runs = list(zip("abcdefg", (0, 1, 2, 2, 1, 0, 2), strict=True))
    assert "".join(name for name, _ in from_left_to_right(runs, lambda run: run[1])) == "aecdbfg"
