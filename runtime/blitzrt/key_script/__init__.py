"""BLITZLLVM_KEYS: what the player does during given frames."""

from blitzrt.key_script.playing import KeyScript
from blitzrt.key_script.reading import read_variable

__all__ = ["KeyScript", "read_variable"]
