"""The system and processor that a program is built for."""

from typing import NamedTuple


class Target(NamedTuple):
    """All that the stages know of where a program will run. Every field is part of a cache key."""

    system: str  # also names the package of blitzc.platform that links and bundles for it
    architecture: str  # as a triple spells it
    triple: str
    executable_suffix: str
    library_suffix: str
    is_pie: bool
    glibc: str = ""  # the oldest that a Linux program is to run on, unless that is this machine's
    code_model: str = "small"

    def for_patches(self) -> "Target":
        """They may be loaded at any address, by LLVM, which does that best for ELF."""
        triple = self.triple.replace("-windows-gnu", "-windows-elf")
        return self._replace(triple=triple, is_pie=False, code_model="large")
