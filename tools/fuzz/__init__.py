"""Fuzzers for all that blitzc parses itself, and for the C that uses it. See docs/fuzzing.md."""
