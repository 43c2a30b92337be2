"""Loads GLFW."""

import os
from importlib.util import find_spec
from pathlib import Path

__all__ = ["glfw", "start"]


def bundled_library() -> Path | None:
    """Prefer X11, XWayland included: Wayland itself does not let MoveMouse move the pointer."""
    variant = "x11" if os.environ.get("DISPLAY") else "wayland"
    spec = find_spec("glfw")
    return (
        next(Path(spec.origin).parent.glob(f"{variant}/*.so"), None)
        if spec and spec.origin
        else None
    )


# Left to itself, the package starts another Python to ask each candidate for its version.
library = None if "PYGLFW_LIBRARY" in os.environ else bundled_library()
if library:
    os.environ["PYGLFW_LIBRARY"] = str(library)

import glfw  # noqa: E402

if library:
    del os.environ["PYGLFW_LIBRARY"]  # programs that this one starts choose for themselves


def start() -> bool:
    """Return whether there is a display. Starting again costs nothing."""
    # GLFW also counts as errors what a desktop merely lacks, such as window positions.
    glfw.ERROR_REPORTING = "ignore"
    glfw.init_hint(glfw.JOYSTICK_HAT_BUTTONS, False)
    return bool(glfw.init())
