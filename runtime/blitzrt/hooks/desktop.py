"""The one hook of include/blitz/window.h that a headless run calls too."""

from blitzrt.window.desktop import Desktop


def window_handle(desktop: Desktop) -> int:
    return desktop.window_handle
