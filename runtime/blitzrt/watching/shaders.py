"""Shaders take the code of their changed files."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from blitzrt.formats import FormatError
from blitzrt.native import ffi, lib
from blitzrt.watching.loads import Load
from blitzrt.watching.media import CannotReloadError, Medium

if TYPE_CHECKING:
    from blitzrt.renderer.user_shaders import Shaders

MISTAKE = "it has the mistake above"


class WatchedShader(NamedTuple):
    shaders: Shaders
    id: int
    """Entities keep a shader whose handle is freed."""

    @property
    def is_alive(self) -> bool:
        return self.id in self.shaders.by_id

    def reload(self) -> None:
        if not self.shaders.reload(self.shaders.by_id[self.id]):
            raise FormatError(MISTAKE)


class WrongShader(NamedTuple):
    """The program got 0 for it, so only a new start can bring it in."""

    shaders: Shaders
    load: Load

    @property
    def is_alive(self) -> bool:
        return True

    def reload(self) -> None:
        if not self.shaders.read(self.load.path.name, self.load.path):
            raise FormatError(MISTAKE)
        raise CannotReloadError("is in order now")


def watched_shader(get_shaders: Callable[[], Shaders], load: Load, handle: int) -> Medium:
    if not handle:
        return WrongShader(get_shaders(), load)
    shader = ffi.cast("BBShader *", lib.bb_handle_peek(handle, lib.BB_KIND_SHADER))
    return WatchedShader(get_shaders(), shader.id)
