"""Release, debug and the reference evaluator agree on random programs.

For a longer search, give the number of builds of each test:
RANDOM_PROGRAMS=500 pytest tests/language/test_random_programs.py
"""

import os

import pytest

from random_programs.programs import generate

BUILDS = int(os.environ.get("RANDOM_PROGRAMS", "0"))


@pytest.mark.parametrize("seed", range(BUILDS or 3))
def test_both_builds_print_what_the_reference_does(blitz, seed):
    source, expected = generate(seed, unit_count=4)
    assert blitz.lines(source, debug=True) == expected
    assert blitz.lines(source) == expected


@pytest.mark.parametrize("seed", range(BUILDS or 2))
def test_many_small_programs(blitz, seed):
    source, expected = generate(seed, unit_count=100, small=True)
    assert blitz.lines(source, debug=seed % 2 == 0) == expected
