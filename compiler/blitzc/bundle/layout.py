"""Where things are in a bundle."""

from pathlib import Path

import blitznative
from blitzc import platform
from blitzc.diagnostics import BuildError
from blitzc.kits import pins
from blitzc.platform import Target

RUNTIME = "blitz-runtime"
LIBRARIES = Path(RUNTIME, "lib", "system")
# Names the libraries in the order in which a program opens them.
ORDER = LIBRARIES / "order.txt"
STDLIB = Path(RUNTIME, "python")
COMPILED_MODULES = STDLIB / "lib-dynload"
PACKAGES = Path(RUNTIME, "packages")
NATIVE = PACKAGES / blitznative.FOLDER.name
TEXTURES = NATIVE / blitznative.BUNDLED_TEXTURES.name
LICENCES = Path(RUNTIME, "licences")
# Lists what blitzc put beside the runtime.
CONTENTS = Path(RUNTIME, "contents.txt")

Files = dict[Path, Path]
"""By its place in the bundle, where each file comes from."""


def name_clash(first: Path, second: Path, things: str, name: str) -> BuildError:
    """A bundle has one folder for what the user may have in several."""
    return BuildError(
        f"{first} and {second} have different {things} named {name}\n"
        "A bundle can hold only one of that name, so rename the other"
    )


def libpython(target: Target) -> Path:
    return LIBRARIES.parent / platform.bundler(target).libpython_place(pins.PYTHON)
