"""What CMake builds: the C libraries, their headers and their cffi bindings."""

from pathlib import Path

FOLDER = Path(__file__).parent
INCLUDE = FOLDER / "include"
LIB = FOLDER / "lib"
