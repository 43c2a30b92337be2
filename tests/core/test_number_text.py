"""Floats of every size become text, and text floats, as the reference evaluator says."""

import numpy as np

from random_programs.reference import show_double, show_float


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


def test_doubles_to_text_and_back(blitz):
    random = np.random.default_rng(2)
    any_bits = random.integers(0, 2**64, 3000, dtype=np.uint64).view(np.float64)
    everyday = (random.normal(size=3000) * 10.0 ** random.integers(-4, 17, 3000)).round(6)
    ends = [5e-324, 2.0**-1022, np.finfo(float).max, 1e15, 1e16, 1e23, 0.001]
    values = np.concatenate([any_bits[np.isfinite(any_bits)], everyday, ends])
    values.tofile(blitz.folder / "doubles")
    lines = blitz.lines("""
        doubles = ReadFile("doubles") : parsed = WriteFile("parsed")
        While Not Eof(doubles)
            s$ = ReadDouble(doubles) : Print s : WriteDouble parsed, s
        Wend
    """)
    assert lines == [show_double(value) for value in values.tolist()]
    np.testing.assert_array_equal(np.fromfile(blitz.folder / "parsed"), values)


def test_every_half_and_every_tie_between_two(blitz):
    halves = np.arange(2**16, dtype=np.uint16).view(np.float16)
    finite = np.sort(halves[np.isfinite(halves)]).astype(float)
    ties = np.append((finite[1:] + finite[:-1]) / 2, [65520, -65520])
    doubles = np.concatenate([finite, ties, np.nextafter(ties, 0), np.nextafter(ties, 2 * ties)])
    halves.tofile(blitz.folder / "halves")
    doubles.tofile(blitz.folder / "doubles")
    blitz.lines("""
        halves = ReadFile("halves") : widened = WriteFile("widened")
        While Not Eof(halves) : WriteFloat widened, ReadHalf(halves) : Wend
        doubles = ReadFile("doubles") : narrowed = WriteFile("narrowed")
        While Not Eof(doubles) : WriteHalf narrowed, ReadDouble(doubles) : Wend
    """)
    with np.errstate(all="ignore"):
        widened, narrowed = halves.astype(np.float32), doubles.astype(np.float16)
    np.testing.assert_array_equal(np.fromfile(blitz.folder / "widened", np.float32), widened)
    assert (blitz.folder / "narrowed").read_bytes() == narrowed.tobytes()
