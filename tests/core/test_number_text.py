"""Floats of every size become text, and text floats, as the reference evaluator says."""

import numpy as np

from random_programs.reference import show_float


def test_floats_to_text_and_back(blitz):
    random = np.random.default_rng(1)
    any_bits = random.integers(0, 2**32, 20_000, dtype=np.uint32).view(np.float32)
    everyday = (random.normal(size=20_000) * 10.0 ** random.integers(-4, 9, 20_000)).astype("f4")
    ties = np.float32([100000.5, 1234565, 0.0009765625, 1.015625, 999999.5])
    powers = np.float32(10.0 ** np.arange(-44, 39))
    below_powers = np.nextafter(powers, np.float32(0))
    values = np.concatenate([any_bits[np.isfinite(any_bits)], everyday, ties, powers, below_powers])
    values.tofile(blitz.folder / "floats")
    lines = blitz.lines("""
        floats = ReadFile("floats") : parsed = WriteFile("parsed")
        While Not Eof(floats)
            s$ = ReadFloat(floats) : Print s : WriteFloat parsed, s
        Wend
    """)
    assert lines == [show_float(value) for value in values.tolist()]
    parsed = np.fromfile(blitz.folder / "parsed", np.float32)
    np.testing.assert_array_equal(parsed, np.float32([float(line) for line in lines]))
