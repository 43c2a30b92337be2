"""What the host opens by name on each operating system, and what bundles therefore carry."""

from pathlib import Path
from typing import NamedTuple


class Library(NamedTuple):
    file: str
    package: str
    """What to install for it."""


LIBRARIES = {
    "linux": {
        "openmpt": Library("libopenmpt.so.0", "libopenmpt0"),
        "fluidsynth": Library("libfluidsynth.so.3", "libfluidsynth3 timgm6mb-soundfont"),
    },
    "windows": {},
}

SOUND_FONTS = {
    # Where distributions put the one that the user has chosen.
    "linux": [
        Path("/usr/share/sounds/sf2/default-GM.sf2"),
        Path("/usr/share/sounds/sf3/default-GM.sf3"),
        Path("/usr/share/soundfonts/default.sf2"),
    ],
    "windows": [],
}
