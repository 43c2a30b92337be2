"""The examples in examples/python."""

import shutil
from pathlib import Path

import pytest

import systems

EXAMPLES = Path(__file__).parents[2] / "examples/python"


@pytest.fixture(autouse=True)
def userlibs(tmp_path):
    shutil.copytree(EXAMPLES / "userlibs", tmp_path / "userlibs")


def test_high_scores_last_from_run_to_run(blitz):
    source = (EXAMPLES / "high_scores.bb").read_text()
    blitz.lines(source, stdin="Ada\n30\n")
    assert blitz.lines(source, stdin="O'Neil\n200\n")[-2:] == ["1. O'Neil 200", "2. Ada 30"]


def test_the_ball_has_light_stone_and_dark_veins(blitz):
    red = blitz.picture((EXAMPLES / "marble.bb").read_text(), frames=1)[180:300, 260:380, 0]
    assert red.max() > 200
    assert 0 < red.min() < 100


def test_the_boxes_fall_and_come_to_rest_on_the_ground(blitz):
    if systems.on_windows():
        pytest.skip("Pymunk comes only with a bundle, which kits/test_python_packages.py runs")
    source = (EXAMPLES / "boxes.bb").read_text().replace("640, 480", "32, 24")
    source = source.replace("While Not KeyHit(1)", "For frame = 1 To 400").replace("Wend", "Next")
    heights = blitz.lines(f"{source}\nFor crate = Each Crate : Print EntityY(crate\\mesh) : Next")
    assert len(heights) == 12
    assert min(map(float, heights)) == pytest.approx(1, abs=0.15)
    assert max(map(float, heights)) < 10
