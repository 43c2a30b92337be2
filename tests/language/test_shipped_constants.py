import re

from blitzc.source import SHIPPED_FOLDER
from blitzrt.window.scan_codes import RUNS


def test_every_key_that_can_be_pressed_has_its_constant():
    found = re.findall(r"BB_KEY_(\w+) = (\d+)", (SHIPPED_FOLDER / "keys.bb").read_text())
    keys = [pair for first, names in RUNS.items() for pair in enumerate(names.split(), first)]
    assert [(int(code), name) for name, code in found] == keys


def test_one_file_includes_all_the_others():
    included = re.findall(r"<(.*)>", (SHIPPED_FOLDER / "all.bb").read_text())
    assert sorted([*included, "all.bb"]) == sorted(each.name for each in SHIPPED_FOLDER.iterdir())
