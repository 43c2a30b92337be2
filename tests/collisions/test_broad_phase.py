"""Holds crowd.c's picks and collisions against a build of it that tests every entity."""

import subprocess
from collections import Counter
from pathlib import Path

import blitznative.runtime_ffi

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
LIBRARIES = Path(blitznative.runtime_ffi.__file__).with_name("lib")


def play(program, *flags):
    includes = [f"-I{ROOT}/include", f"-I{ROOT}/runtime/engine"]
    libraries = [f"-L{LIBRARIES}", "-lblitzengine", "-lblitzcore", "-lm"]
    command = ["gcc", "-O1", *flags, *includes, HERE / "crowd.c", *libraries, "-o", program]
    subprocess.run(command, check=True)
    return subprocess.check_output([program, "24"], text=True).splitlines()


def test_a_crowd_gives_the_same_hits_in_the_same_order_as_brute_force(tmp_path):
    ours, expected = play(tmp_path / "ours"), play(tmp_path / "brute_force", "-DBRUTE_FORCE")
    for number, (line, expected_line) in enumerate(zip(ours, expected, strict=True)):
        assert line == expected_line, number
    kinds = Counter(line.split()[0] for line in ours)
    assert min(kinds["pick"], kinds["miss"], kinds["collision"]) > 3000
