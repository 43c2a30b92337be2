"""What CMake builds: the C libraries, their headers and their cffi bindings.

The compiler and the host both know this package, so a bundle keeps its fonts here too.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
INCLUDE = FOLDER / "include"
LIB = FOLDER / "lib"

BUNDLED_FONTS = FOLDER / "fonts"
BUNDLED_SOUND_FONT = FOLDER / "default.sf2"
SOUND_FONTS = [
    BUNDLED_SOUND_FONT,
    # Where distributions put the one that the user has chosen.
    Path("/usr/share/sounds/sf2/default-GM.sf2"),
    Path("/usr/share/sounds/sf3/default-GM.sf3"),
    Path("/usr/share/soundfonts/default.sf2"),
]
