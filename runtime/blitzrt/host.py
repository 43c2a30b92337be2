"""What the Python side of one running program consists of."""

from __future__ import annotations

from contextlib import ExitStack, closing
from functools import cached_property
from typing import TYPE_CHECKING

from blitzrt.errors import BlitzError

if TYPE_CHECKING:
    from blitzrt.audio.output import Output
    from blitzrt.fonts.font import Font
    from blitzrt.loading.loader import Loader
    from blitzrt.loading.saver import Saver
    from blitzrt.models.files import LoaderMatrices
    from blitzrt.movie import Movie
    from blitzrt.network.game import NetGame
    from blitzrt.network.table import Sockets
    from blitzrt.renderer.gpu import Gpu
    from blitzrt.renderer.renderer import Renderer
    from blitzrt.renderer.textures.bindings import TextureBindings
    from blitzrt.renderer.textures.card import Card
    from blitzrt.textures.linked import LinkedTextures
    from blitzrt.textures.store import Textures
    from blitzrt.window.window import Window


class Host:
    """Each part is imported and made when a command first needs it, to keep start-up short."""

    def __init__(self) -> None:
        self.on_exit = ExitStack()
        """Unwound when the program ends, in whatever way."""

    def explain(self, error: BaseException) -> str | None:
        """Return what to tell the user of an error, unless it is a fault in blitzc."""
        if isinstance(error, BlitzError):
            return str(error)
        if isinstance(error, ImportError):
            cause = str(error.__cause__ or error).strip().partition("\n")[0]
            return f"a part of this program's blitzc installation or bundle is missing ({cause})"
        if "gpu" in vars(self) and (words := self.gpu.explain(error)):
            return words
        return "out of memory" if isinstance(error, MemoryError) else None

    @cached_property
    def gpu(self) -> Gpu:
        from blitzrt.renderer.gpu import Gpu

        return Gpu()

    @cached_property
    def renderer(self) -> Renderer:
        from blitzrt.renderer.renderer import Renderer

        return Renderer(self)

    @cached_property
    def window(self) -> Window:
        from blitzrt.window.window import Window

        return self.on_exit.enter_context(closing(Window(self.renderer)))

    @cached_property
    def sockets(self) -> Sockets:
        from blitzrt.network.table import Sockets

        return Sockets()

    @cached_property
    def net_game(self) -> NetGame:
        from blitzrt.network.game import NetGame

        game = NetGame()
        self.on_exit.callback(game.stop)
        return game

    @cached_property
    def fonts(self) -> dict[int, Font]:
        """By handle."""
        return {}

    @cached_property
    def textures(self) -> Textures:
        from blitzrt.textures.store import Textures

        return Textures(self)

    @cached_property
    def card(self) -> Card:
        from blitzrt.renderer.textures.card import Card

        return Card(self.gpu, self.textures.memory)

    @cached_property
    def texture_bindings(self) -> TextureBindings:
        from blitzrt.renderer.textures.bindings import TextureBindings

        return TextureBindings(self)

    @cached_property
    def linked_textures(self) -> LinkedTextures:
        from blitzrt.textures.linked import LinkedTextures

        return LinkedTextures(self)

    @cached_property
    def loader_matrices(self) -> LoaderMatrices:
        from blitzrt.models.files import LoaderMatrices

        return LoaderMatrices()

    @cached_property
    def loader(self) -> Loader:
        from blitzrt.loading.loader import Loader

        return Loader(self.on_exit)

    @cached_property
    def saver(self) -> Saver:
        from blitzrt.loading.saver import Saver

        return Saver(self.on_exit)

    @cached_property
    def audio(self) -> Output:
        from blitzrt.audio.output import Output

        return self.on_exit.enter_context(closing(Output()))

    @cached_property
    def movies(self) -> dict[int, Movie]:
        """By handle."""
        return {}
