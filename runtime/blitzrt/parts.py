"""Makes each part of the host, once, and gives it the parts that it needs.

Only the code that C calls first uses this module. A part is imported and made when a command first
needs it, to keep start-up short. One that needs another only now and then is given that one's
function.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache, partial
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from blitzrt.audio.output import Output
    from blitzrt.audio.streams import Streams
    from blitzrt.crash_lines import CrashLines
    from blitzrt.direct3d import Direct3D
    from blitzrt.download import Download
    from blitzrt.fast_image.painter import Painter
    from blitzrt.fonts.font import Font
    from blitzrt.fonts.smooth import SmoothFont
    from blitzrt.gpu.device import Gpu
    from blitzrt.gpu.textures import TextureAllocator
    from blitzrt.key_script import KeyScript
    from blitzrt.loading.loader import Loader
    from blitzrt.loading.saver import Saver
    from blitzrt.memory_gauge import MemoryGauge
    from blitzrt.models.files import LoaderMatrices
    from blitzrt.movie import Movie
    from blitzrt.movie_player import MoviePlayer
    from blitzrt.network.game import NetGame
    from blitzrt.network.table import Sockets
    from blitzrt.open_archives import OpenArchives
    from blitzrt.python_objects import PythonObjects
    from blitzrt.renderer.bindings import TextureBindings
    from blitzrt.renderer.renderer import Renderer
    from blitzrt.renderer.user_shaders import Shaders
    from blitzrt.textures.linked import LinkedTextures
    from blitzrt.textures.residency import Residency
    from blitzrt.textures.samplers import Sampler
    from blitzrt.textures.store import Textures
    from blitzrt.toolbox.bitmaps import Bitmaps
    from blitzrt.toolbox.ini_buffers import IniBuffers
    from blitzrt.toolbox.json_values import JsonValues
    from blitzrt.toolbox.table import Table
    from blitzrt.watching.watcher import Watcher
    from blitzrt.window.desktop import Desktop
    from blitzrt.window.joysticks import Joysticks
    from blitzrt.window.preferences import Preferences
    from blitzrt.window.window import Window

Result = TypeVar("Result")

on_exit = ExitStack()
"""Unwound when the program ends, in whatever way."""


@cache
def gpu() -> Gpu:
    from blitzrt.gpu.device import Gpu

    return Gpu()


@cache
def texture_allocator() -> TextureAllocator:
    from blitzrt.gpu.textures import TextureAllocator

    return TextureAllocator(gpu())


@cache
def residency() -> Residency:
    from blitzrt.loading.jobs import Pool
    from blitzrt.textures.postponed import Postponed
    from blitzrt.textures.residency import Residency

    return Residency(texture_allocator, Postponed(Pool(on_exit)))


@cache
def textures() -> Textures:
    from blitzrt.textures.store import Textures

    return Textures(residency())


@cache
def linked_textures() -> LinkedTextures:
    from blitzrt.textures.linked import LinkedTextures

    return LinkedTextures(textures())


@cache
def texture_bindings() -> TextureBindings:
    from blitzrt.renderer.bindings import TextureBindings

    return TextureBindings(gpu(), textures(), residency())


@cache
def shaders() -> Shaders:
    from blitzrt.renderer.user_shaders import Shaders

    return Shaders(gpu())


@cache
def renderer() -> Renderer:
    from blitzrt.renderer.renderer import Renderer

    return Renderer(gpu(), texture_bindings, shaders)


@cache
def preferences() -> Preferences:
    from blitzrt.window.preferences import Preferences

    return Preferences()


@cache
def window() -> Window:
    from blitzrt.window.window import Window

    return on_exit.enter_context(closing(Window(renderer(), preferences())))


@cache
def desktop() -> Desktop:
    from blitzrt.window.desktop import Desktop

    return Desktop(window)


@cache
def joysticks() -> Joysticks:
    from blitzrt.window.joysticks import Joysticks

    return on_exit.enter_context(closing(Joysticks()))


@cache
def key_script() -> KeyScript:
    from blitzrt.key_script import KeyScript, read_variable

    return KeyScript(read_variable())


@cache
def loader_matrices() -> LoaderMatrices:
    from blitzrt.models.files import LoaderMatrices

    return LoaderMatrices()


@cache
def loader() -> Loader:
    from blitzrt.loading.loader import Loader

    return Loader(on_exit)


@cache
def saver() -> Saver:
    from blitzrt.loading.saver import Saver

    return Saver(on_exit)


@cache
def audio() -> Output:
    from blitzrt.audio.output import Output

    return on_exit.enter_context(closing(Output()))


@cache
def sound_streams() -> Streams:
    from blitzrt.audio.streams import Streams

    return Streams(audio)


@cache
def movie_player() -> MoviePlayer:
    from blitzrt.movie_player import MoviePlayer

    return MoviePlayer(audio)


@cache
def archives() -> OpenArchives:
    from blitzrt.open_archives import OpenArchives

    return OpenArchives()


@cache
def sockets() -> Sockets:
    from blitzrt.network.table import Sockets

    return Sockets()


@cache
def net_game() -> NetGame:
    from blitzrt.network.game import NetGame

    game = NetGame()
    on_exit.callback(game.stop)
    return game


@cache
def fast_image() -> Painter:
    from blitzrt.fast_image.painter import Painter

    return Painter(renderer)


@cache
def direct3d() -> Direct3D:
    from blitzrt.direct3d import Direct3D

    return Direct3D()


@cache
def memory_gauge() -> MemoryGauge:
    from blitzrt.memory_gauge import MemoryGauge

    return MemoryGauge()


@cache
def ini_buffers() -> IniBuffers:
    from blitzrt.toolbox.ini_buffers import IniBuffers

    return IniBuffers()


@cache
def json_values() -> JsonValues:
    from blitzrt.toolbox.json_values import JsonValues

    return JsonValues()


@cache
def int_maps() -> Table[dict[bytes, int]]:
    from blitzrt.toolbox.table import Table

    return Table("map")


@cache
def chinese_converters() -> Table[Callable[[], Callable[[str], str]]]:
    from blitzrt.toolbox.table import Table

    return Table("converter")


@cache
def bitmaps() -> Bitmaps:
    from blitzrt.toolbox.bitmaps import Bitmaps

    return Bitmaps()


@cache
def downloads() -> list[Download]:
    started: list[Download] = []

    @on_exit.callback
    def abandon_all() -> None:
        for download in started:
            download.abandon()

    return started


@cache
def crash_lines() -> CrashLines:
    from blitzrt.crash_lines import CrashLines

    return CrashLines()


@cache
def python_objects() -> PythonObjects:
    from blitzrt.python_objects import PythonObjects

    return on_exit.enter_context(closing(PythonObjects()))


@cache
def watcher() -> Watcher:
    from blitzrt.watching.watcher import Watcher

    return Watcher(textures(), loader(), shaders)


# These are by handle.


@cache
def fonts() -> dict[int, Font]:
    return {}


@cache
def smooth_fonts() -> dict[int, SmoothFont]:
    return {}


@cache
def movies() -> dict[int, Movie]:
    return {}


@cache
def samplers() -> dict[int, Sampler]:
    return {}


MAKERS = {name: value for name, value in globals().items() if hasattr(value, "cache_info")}


def supply(function: Callable[..., Result]) -> Callable[..., Result]:
    """Fill in the leading parameters that name parts: `window` is that, `get_window` its maker."""
    code, given = function.__code__, []
    for name in code.co_varnames[: code.co_argcount]:
        if not (make := MAKERS.get(name.removeprefix("get_"))):
            break
        given.append(make if name.startswith("get_") else make())
    return partial(function, *given)
