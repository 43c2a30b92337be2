"""The renderer as the rest of the host sees it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from blitzrt.errors import BlitzError
from blitzrt.gpu import drivers
from blitzrt.gpu.device import Gpu
from blitzrt.gpu.drivers import Driver, DriverError, PresentInfo
from blitzrt.native import CData, ffi, lib
from blitzrt.renderer.blitter import Blitter, TexelLocation
from blitzrt.renderer.presenter import Presenter
from blitzrt.renderer.scene import Scene
from blitzrt.renderer.screens import Screens
from blitzrt.renderer.transfers import area_of
from blitzrt.renderer.triangles import Triangles

if TYPE_CHECKING:
    from blitzrt.renderer.bindings import TextureBindings
    from blitzrt.renderer.user_shaders import Shaders


class Renderer:
    def __init__(
        self,
        gpu: Gpu,
        get_bindings: Callable[[], TextureBindings],
        get_shaders: Callable[[], Shaders],
    ) -> None:
        self._get_shaders = get_shaders
        self._get_bindings = get_bindings
        self._gpu = gpu
        self._blitter = Blitter(self._gpu)
        self._screens = Screens(self._gpu, self._blitter)
        self._window: PresentInfo | None = None
        self._relay: Screens | None = None
        """On the GPU that presents, if that is not the one that draws."""
        self._presenter: Presenter | None = None
        self._on_mode_change = ffi.callback("void (*)(void)", self._screens.forget)
        self._on_flip = ffi.callback("void (*)(void)", self._gpu.end_frame)
        lib.bb_on_mode_change(self._on_mode_change)
        lib.bb_on_flip(self._on_flip)

    @cached_property
    def scene(self) -> Scene:
        return Scene(self._gpu, self._get_bindings, self._get_shaders, self._screens, self._blitter)

    @cached_property
    def triangles(self) -> Triangles:
        return Triangles(self._gpu, self._get_bindings, self._screens)

    def light_by(self, texture: CData | None, strength: float) -> None:
        """Take the light of the environment from a BBTexture, or from none.

        The texture is read again, unless the call only changes the strength.
        """
        environment = self.scene.lighting.environment
        if not texture:
            environment.remove()
        elif texture.id != environment.source or strength == environment.strength:
            bindings = self._get_bindings()
            picture = bindings.resolve(texture, 0, (0, 0), evict=True)
            assert picture
            is_cube = bool(texture.flags & lib.BB_TEXTURE_CUBE_MAP)
            environment.capture(texture.id, picture, is_cube=is_cube)
            bindings.end_round()
        environment.strength = strength

    def attach_window(self, present_info: PresentInfo) -> None:
        self._gpu.open(present_info)
        self._window = present_info

    def _start_presenting(self, window: PresentInfo, size: tuple[int, int]) -> Presenter:
        """The GPU that draws may turn out unable to, when it already holds the program's data."""

        def relay(driver: Driver) -> Presenter:
            if driver is self._gpu.open():
                raise failure
            gpu = Gpu(driver)
            blitter = Blitter(gpu)
            self._relay = Screens(gpu, blitter)
            return Presenter(gpu, blitter, window, size)

        try:
            return Presenter(self._gpu, self._blitter, window, size)
        except DriverError as error:
            failure = error
        return drivers.first_that_works(window, relay)

    def detach_window(self) -> None:
        if self._presenter:
            self._presenter.close()
        self._window = self._presenter = self._relay = None

    def present(
        self, canvas: CData, window_size: tuple[int, int], vsync: bool, gamma: Any = None
    ) -> None:
        """Show a screen canvas. `gamma` holds a red, green and blue byte for 256 levels."""
        if not self._window or min(window_size) <= 0:
            return
        presenter = self._presenter or self._start_presenting(self._window, window_size)
        self._presenter = presenter
        if target := presenter.next_frame(window_size, vsync):
            with presenter.gpu.commands():
                side = self._relay.copy_of if self._relay else self._screens.current_side
                presenter.draw(side(canvas), target, gamma)
            presenter.present()

    def largest_texture_side(self) -> int:
        """Return 0 if there is no driver."""
        try:
            return int(self._gpu.device.limits["max-texture-dimension-2d"])
        except BlitzError:
            return 0

    def send(self, canvas: CData) -> None:
        with self._gpu.commands():
            self._screens.current_side(canvas)

    def fetch(self, canvas: CData) -> None:
        self._screens.fetch(canvas)

    def fetch_area(self, canvas: CData, rect: CData) -> None:
        self._screens.fetch_area(canvas, area_of(rect))

    def copy(self, source: CData, rect: CData, target: CData, x: int, y: int) -> bool:
        """Copy between canvases on the GPU, and tell whether that could be done."""
        left, top, width, height = area = area_of(rect)
        screens = self._screens
        if source.kind == target.kind == lib.BB_CANVAS_SCREEN:
            origin = TexelLocation(screens.current_side(source).texture, left, top)
            destination = TexelLocation(screens.current_side(target).texture, x, y)
            self._blitter.copy(origin, destination, width, height)
        elif source.kind == lib.BB_CANVAS_SCREEN and (
            place := self._get_bindings().locate(target, x, y)
        ):
            screens.copy_to_texture(source, area, place)
        # A texture may be compressed, or hold alpha that a copy must drop. Neither matters when
        # the copy is only the background for drawing on that same texture.
        elif target.gpu_side == lib.BB_STAGE_SIDE and (
            place := self._get_bindings().locate(source, left, top)
        ):
            screens.copy_from_texture(place, target, (x, y, width, height))
        else:
            return False
        lib.bb_canvas_mark_gpu_ahead(target)
        return True
