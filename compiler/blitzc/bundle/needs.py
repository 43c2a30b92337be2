"""What a program's commands and media call for."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from blitzc.commands import Command

ALWAYS = {"cffi"}
FILES = {"deflate", "numpy", "simplejpeg"}
GRAPHICS = FILES | {"pillow", "pysdl2", "pysdl2-dll", "wgpu"}
SOUND = FILES | {"miniaudio", "soundfile"}
JPEG_XL = {"pillow-jxl-plugin"}
VIDEO = {"av"}
# Every other group of commands needs GRAPHICS.
PACKAGES_OF_GROUP = {
    "audio": SOUND,
    "movies": GRAPHICS | SOUND,
    "netplay": set(),
    "sockets": set(),
    "system": set(),
}

MIDI_SUFFIXES = {".mid", ".midi", ".rmi"}
VIDEO_SUFFIXES = {".avi", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".ogv", ".webm", ".wmv"}

DEFAULT_FONT = ["Liberation Mono:regular:roman"]
LOOK_ALIKE_FONTS = ["Liberation Mono", "Liberation Sans", "Liberation Serif"]


class Needs(NamedTuple):
    packages: set[str]
    """Python distributions, less what they need in turn."""
    libraries: dict[str, str]
    """What the host opens by name, each with its Debian package."""
    fonts: list[str]
    """Patterns for fontconfig."""
    sound_font: bool
    avif: bool


def suffixes_of(media: Iterable[Path], source_texts: Iterable[str]) -> set[str]:
    """Return those of the media, and those that end a string in the source."""
    written = (suffix for text in source_texts for suffix in re.findall(r'(\.\w+)"', text))
    return {suffix.lower() for suffix in (*written, *(path.suffix for path in media))}


def needs_of(commands: Iterable[Command], suffixes: set[str]) -> Needs:
    """MIDI, video and JPEG XL are large and bring code under the GPL, so they need their suffix."""
    hosted = [command for command in commands if command.kind in ("ENGINE", "PYTHON")]
    names = {command.name for command in hosted}
    has_pictures = any(map(may_name_a_picture, hosted))

    packages = ALWAYS.union(*(PACKAGES_OF_GROUP.get(c.group, GRAPHICS) for c in hosted))
    if has_pictures and ".jxl" in suffixes:
        packages |= JPEG_XL
    if "OpenMovie" in names and suffixes & VIDEO_SUFFIXES:
        packages |= VIDEO

    libraries = {"libopenmpt.so.0": "libopenmpt0"} if "PlayMusic" in names else {}
    plays_midi = "PlayMusic" in names and bool(suffixes & MIDI_SUFFIXES)
    if plays_midi:
        libraries["libfluidsynth.so.3"] = "libfluidsynth3"

    fonts = LOOK_ALIKE_FONTS if "LoadFont" in names else DEFAULT_FONT
    return Needs(
        packages, libraries, fonts if packages >= GRAPHICS else [], plays_midi, has_pictures
    )


def may_name_a_picture(command: Command) -> bool:
    """Models and levels name their textures."""
    takes_file = command.name.startswith(("Load", "Save")) and command.name != "LoadFont"
    return takes_file and command.group not in PACKAGES_OF_GROUP
