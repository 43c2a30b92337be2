"""Writes pictures, models and levels for the tests, the benchmarks and the fuzzers."""
