"""What CMake builds: the C libraries, their headers and their cffi bindings.

The compiler and the host both know this package, so a bundle keeps its fonts here too.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
INCLUDE = FOLDER / "include"
LIB = FOLDER / "lib"

BUNDLED_FONTS = FOLDER / "fonts"
BUNDLED_TEXTURES = FOLDER / "textures"
BUNDLED_SOUND_FONT = FOLDER / "default.sf2"
