"""Release, debug and the reference evaluator agree on random programs.

For a longer search: RANDOM_PROGRAMS=500 pytest tests/language/test_random_programs.py
"""

import os

import pytest

from random_programs.programs import generate


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_PROGRAMS", "4"))))
def test_both_builds_print_what_the_reference_does(blitz, seed):
    source, expected = generate(seed, unit_count=4)
    assert blitz.lines(source, debug=True) == expected
    assert blitz.lines(source) == expected
