"""The system and processor that a program is built for."""

from typing import NamedTuple


class Target(NamedTuple):
    """All that the stages know of where a program will run. Every field is part of a cache key."""

    system: str  # also names the package of blitzc.platform that links and bundles for it
    architecture: str  # as a triple spells it
    triple: str
    object_format: str
    executable_suffix: str
    library_suffix: str
    tls_model: str  # as IR spells it, for the runtime's thread-local variables
    is_pie: bool
    debug_format: str  # of a debug build: "dwarf" or "codeview"
    # Sections of an object file, as its format names them.
    code_section: str = "bbcode"  # holds the Blitz functions, and nothing else
    line_section: str = ".debug_line"
    glibc: str = ""  # the oldest that a Linux program is to run on, unless that is this machine's
