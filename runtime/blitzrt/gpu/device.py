"""The graphics device, and the few things that every part of the renderer asks of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, Protocol, TypeVar

import wgpu

from blitzrt.errors import BlitzError
from blitzrt.gpu import drivers, wgpu_internals
from blitzrt.gpu.capacity import Capacity, gpu_capacity
from blitzrt.gpu.drivers import Driver, PresentInfo
from blitzrt.profiling import waiting_for_gpu


class Resource(Protocol):
    def destroy(self) -> None: ...


T = TypeVar("T", bound=Resource)

PIXEL_FORMAT = "rgba8unorm"  # of a BBPixel
SCREEN_FORMAT = "bgra8unorm"  # as windows have it, so that showing a screen can be a plain copy
# Without a limit, a program that never waits for the GPU would queue work until memory ran out.
SUBMISSIONS_AHEAD = 64
# wgpu gives up the device if it finds no memory for an upload, so this much is kept free. That is
# checked whenever a quarter of it may have gone.
HEADROOM = 32 << 20


class Gpu:
    """The driver is chosen on first use, which for most programs is when the window opens."""

    def __init__(self, driver: Driver | None = None) -> None:
        self.shader = cache(self._make_shader)
        self.evict: Callable[[], bool] = lambda: False
        """Frees some video memory, and tells whether it could."""
        self.deferred: Callable[[], None] | None = None
        """Drawing that must be done before a screen is used or a texture changes."""
        self._driver = driver
        self._encoder: wgpu.GPUCommandEncoder | None = None
        self._submissions_left = SUBMISSIONS_AHEAD
        self._unchecked_bytes = 0

    def open(self, window: PresentInfo | None = None) -> Driver:
        self._driver = self._driver or drivers.choose(window)
        return self._driver

    def identity(self) -> Driver | None:
        """Return the driver in use, or else the likely one, which leaves the choice open."""
        try:
            return self._driver or drivers.choose(None)
        except BlitzError:
            return None

    def capacity(self) -> Capacity:
        return gpu_capacity(self.identity())

    @cached_property
    def device(self) -> wgpu.GPUDevice:
        return self.open().device

    @cached_property
    def queue(self) -> wgpu.GPUQueue:
        return self.device.queue

    @cached_property
    def features(self) -> set[str]:
        return self.open().features

    @cached_property
    def is_opengl(self) -> bool:
        return self.open().api == "OpenGL"

    @cached_property
    def is_software(self) -> bool:
        return self.open().is_software

    def explain(self, error: BaseException) -> str | None:
        """Put an error in words if it is the GPU's doing, and not a fault of ours."""
        if not isinstance(error, wgpu.GPUError):
            return None
        if wgpu_internals.is_out_of_memory(error):
            return "out of video memory"
        if limit := wgpu_internals.limit_passed(error):
            return f"too large for {self.open().adapter.info['device']}: {limit}"
        return None

    def try_to_allocate(self, byte_count: int, make: Callable[[], T]) -> T | None:
        """Return the texture or buffer that `make` makes, or None if there is no room."""
        if (made := self._allocate_once(byte_count, make)) is None:
            # What was destroyed keeps its memory until the GPU has finished with it.
            self.send()
            self.wait()
            made = self._allocate_once(byte_count, make)
        return made

    def allocate(self, byte_count: int, make: Callable[[], T]) -> T:
        """The same for what cannot do without video memory: textures move out to make room."""
        while (made := self.try_to_allocate(byte_count, make)) is None:
            with self.aside():
                if not self.evict():
                    raise BlitzError("out of video memory")
        return made

    def _allocate_once(self, byte_count: int, make: Callable[[], T]) -> T | None:
        self._unchecked_bytes += byte_count
        made = None
        try:
            made = make()
            if self._unchecked_bytes > HEADROOM // 4:
                self._staging_buffer(HEADROOM).destroy()
                self._unchecked_bytes = 0
        except wgpu.GPUError as error:
            if not wgpu_internals.is_out_of_memory(error):
                raise
            if made:  # which the error's traceback would keep until a garbage collection
                made.destroy()
            return None
        return made

    def _staging_buffer(self, size: int) -> wgpu.GPUBuffer:
        return self.device.create_buffer(size=size, usage="MAP_WRITE|COPY_SRC")

    def expect_transfer(self, size: int) -> None:
        """Make room for a write or a read that may be too large for the headroom."""
        if size > HEADROOM // 4:
            self.allocate(size, lambda: self._staging_buffer(size)).destroy()

    def buffer(self, size: int, usage: int) -> wgpu.GPUBuffer:
        return self.allocate(size, lambda: self.device.create_buffer(size=size, usage=usage))

    def _make_shader(self, code: str) -> wgpu.GPUShaderModule:
        return self.device.create_shader_module(code=code)

    def texture_view(
        self, width: int, height: int, texture_format: str, usage: int | str, samples: int = 1
    ) -> wgpu.GPUTextureView:
        def make() -> wgpu.GPUTexture:
            return self.device.create_texture(
                size=(width, height, 1), format=texture_format, usage=usage, sample_count=samples
            )

        return self.allocate(4 * width * height * samples, make).create_view()

    def white_view(self, dimension: str = "2d") -> wgpu.GPUTextureView:
        """Return one white texel, or a cube of them."""
        size = 1, 1, 6 if dimension == "cube" else 1
        usage = "TEXTURE_BINDING|COPY_DST"
        texture = self.device.create_texture(size=size, format=PIXEL_FORMAT, usage=usage)
        layout = {"bytes_per_row": 4, "rows_per_image": 1}
        self.queue.write_texture({"texture": texture}, b"\xff" * 4 * size[2], layout, size)
        return texture.create_view(dimension=dimension)

    def bind_group_layout(self, stages: int, *kinds: dict[str, Any]) -> wgpu.GPUBindGroupLayout:
        entries = [{"binding": at, "visibility": stages, **kind} for at, kind in enumerate(kinds)]
        return self.device.create_bind_group_layout(entries=entries)

    def bind_group(self, layout: wgpu.GPUBindGroupLayout, *resources: Any) -> wgpu.GPUBindGroup:
        entries = [{"binding": at, "resource": resource} for at, resource in enumerate(resources)]
        return self.device.create_bind_group(layout=layout, entries=entries)

    @contextmanager
    def commands(self) -> Iterator[wgpu.GPUCommandEncoder]:
        """Submit what the block encodes, together with that of any such block inside it."""
        if self._encoder:
            yield self._encoder
            return
        self._encoder = wgpu_internals.new_encoder(self.device)
        try:
            yield self._encoder
            self._submit(self._encoder)
        finally:
            self._encoder = None

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For reading back, which cannot wait for the end of a `commands` block around it."""
        encoder, self._encoder = self._encoder, None
        try:
            yield
        finally:
            self._encoder = encoder

    def flush(self) -> None:
        """Submit what a `commands` block holds so far. Its encoder is then a new one."""
        if self._encoder:
            self._submit(self._encoder)
            self._encoder = wgpu_internals.new_encoder(self.device)

    def _submit(self, encoder: wgpu.GPUCommandEncoder) -> None:
        finished = wgpu_internals.finish(encoder)
        if self._submissions_left == 0:
            self.wait()
        self._submissions_left -= 1
        with waiting_for_gpu():
            wgpu_internals.submit(self.queue, finished)

    def catch_up(self) -> None:
        if deferred := self.deferred:
            self.deferred = None
            deferred()

    def send(self) -> None:
        """Start the GPU on the writes so far."""
        with waiting_for_gpu():
            self.queue.submit([])

    def end_frame(self) -> None:
        """Let the GPU work on this frame while the program prepares the next, but no further."""
        self._submissions_left = 0

    def wait(self) -> None:
        """Precedes a read-back, or a lost device would end the program from wgpu's own thread."""
        with waiting_for_gpu():
            wgpu_internals.wait_for(self.device)
        self._submissions_left = SUBMISSIONS_AHEAD
