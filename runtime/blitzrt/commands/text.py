"""The rest of include/blitz/commands/text.h is in the engine."""

from blitzrt.encoding import decode, path_for_program
from blitzrt.fonts.faces import LOOK_ALIKES, find_face
from blitzrt.platform import system

LONGEST_NAME = 256


def font_path(facename: bytes) -> bytes:
    name = decode(facename[:LONGEST_NAME])
    is_known = name.lower() in ("arial", *LOOK_ALIKES) or (name and system.has_family(name))
    face = find_face(name, bold=False, italic=False) if is_known else None
    return path_for_program(face.file) if face and isinstance(face.file, str) else b""
