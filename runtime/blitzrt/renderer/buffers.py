"""Buffers on the GPU that follow memory of the C engine."""

import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.gpu.wgpu_internals import write_buffer
from blitzrt.native import CData, ffi, lib

SMALLEST_SIZE = 4096
BYTES_IN_FLIGHT = 16 << 20  # wgpu keeps a copy of all that is on its way
TEXEL_SIZE = 16


class Buffer:
    """`raw` is replaced whenever the size changes, and its contents are lost then."""

    def __init__(self, gpu: Gpu, usage: int, size: int = SMALLEST_SIZE) -> None:
        self._gpu = gpu
        self._usage = usage | wgpu.BufferUsage.COPY_DST
        self.raw = gpu.buffer(size, self._usage)
        self._replacement = b""

    def _resize(self, size: int) -> None:
        self.raw.destroy()
        self.raw = self._gpu.buffer(size, self._usage)

    def _write(self, data: CData, size: int, offset: int) -> None:
        if size:
            self._gpu.expect_transfer(size)
            write_buffer(self._gpu.queue, self.raw, offset, data, size)

    def reserve(self, size: int) -> bool:
        """Make room, and tell whether that took a new buffer."""
        grows: bool = size > self.raw.size
        if grows:
            self._resize(2 * size)
        return grows

    def replace(self, data: CData, size: int) -> None:
        """Put the bytes at the start of the buffer, unless they are there. It grows if need be."""
        contents = ffi.buffer(data, size)
        if contents == self._replacement:
            return
        self._replacement = contents[:]
        self.reserve(size)
        self._write(data, size, 0)

    def update(self, arena: CData) -> None:
        """Apply a BBArenaUpdate."""
        if arena.size and arena.size != self.raw.size:
            self._resize(arena.size)
        in_flight = 0
        while arena.changed and (upload := lib.bb_arena_next_upload(arena.changed)).size:
            if in_flight >= BYTES_IN_FLIGHT:
                self._gpu.send()
                self._gpu.wait()
                in_flight = 0
            self._write(upload.data, upload.size, upload.offset)
            in_flight += upload.size


class Table:
    """Rows of floats in a texture, which every driver can read, unlike a storage buffer."""

    def __init__(self, gpu: Gpu, row_size: int) -> None:
        self._gpu = gpu
        self._row_size = row_size
        self._view: wgpu.GPUTextureView | None = None
        self._contents = b""

    @property
    def view(self) -> wgpu.GPUTextureView:
        assert self._view
        return self._view

    def replace(self, data: CData, size: int) -> None:
        contents = ffi.buffer(data, size)
        if contents == self._contents:
            return
        self._contents = contents[:]
        width, rows = self._row_size // TEXEL_SIZE, size // self._row_size
        if not self._view or rows > self._view.size[1]:
            usage = wgpu.TextureUsage.TEXTURE_BINDING | wgpu.TextureUsage.COPY_DST
            height = 1 << (rows - 1).bit_length()
            self._view = self._gpu.texture_view(width, height, "rgba32float", usage)
        place, layout = {"texture": self._view.texture}, {"bytes_per_row": self._row_size}
        self._gpu.queue.write_texture(place, contents, layout, (width, rows, 1))


class TriangleBuffer(Buffer):
    """OpenGL shades a flat triangle by its last corner, so there the first is moved to the end."""

    def _write(self, data: CData, size: int, offset: int) -> None:
        if size and self._gpu.is_opengl:
            corners = memoryview(ffi.buffer(data, size)).cast("I")
            turned = memoryview(bytearray(size)).cast("I")
            turned[0::3], turned[1::3], turned[2::3] = corners[1::3], corners[2::3], corners[0::3]
            data = ffi.from_buffer(turned)
        super()._write(data, size, offset)
