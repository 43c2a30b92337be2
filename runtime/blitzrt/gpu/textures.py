"""Allocates, fills and reads back textures on the GPU."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import wgpu

from blitzrt.errors import BlitzError
from blitzrt.gpu.device import Gpu
from blitzrt.gpu.layout import CUBE_LAYERS, Layout, PlainFormat, Stream
from blitzrt.gpu.mips import MipMaker
from blitzrt.gpu.staging import ROW_ALIGNMENT, aligned
from blitzrt.gpu.uploading import Uploader
from blitzrt.kernels import BlockFormat, Bytes
from blitzrt.profiling import waiting_for_gpu

FORMAT_NAMES = {
    PlainFormat.RGBA8: "rgba8unorm",
    PlainFormat.RGBA16F: "rgba16float",
    BlockFormat.BC1: "bc1-rgba-unorm",
    BlockFormat.BC2: "bc2-rgba-unorm",
    BlockFormat.BC3: "bc3-rgba-unorm",
    BlockFormat.BC4: "bc4-r-unorm",
    BlockFormat.BC5: "bc5-rg-unorm",
    BlockFormat.BC5_SIGNED: "bc5-rg-snorm",
    BlockFormat.BC6H: "bc6h-rgb-ufloat",
    BlockFormat.BC6H_SIGNED: "bc6h-rgb-float",
    BlockFormat.BC7: "bc7-rgba-unorm",
}
USAGE = wgpu.TextureUsage.TEXTURE_BINDING | wgpu.TextureUsage.COPY_SRC | wgpu.TextureUsage.COPY_DST

# wgpu keeps a copy of all that is on its way, so a level larger than this goes over in bands.
# A smaller one goes whole, which spares wgpu clearing it first.
BYTES_IN_FLIGHT = 6 << 20
BAND_BYTES = 2 << 20
READ_BYTES = 16 << 20  # at a time, which fits the GPU's headroom


class TextureAllocator:
    def __init__(self, gpu: Gpu) -> None:
        self.gpu = gpu
        self.supports_blocks = "texture-compression-bc" in gpu.features
        self.uploader = Uploader(gpu)
        self._largest_side = gpu.device.limits["max-texture-dimension-2d"]
        self._in_flight = 0

    @cached_property
    def has_own_memory(self) -> bool:
        return bool(self.gpu.open().adapter.info["adapter_type"] == "DiscreteGPU")

    @cached_property
    def mips(self) -> MipMaker:
        return MipMaker(self.gpu)

    def allocate(self, layout: Layout, *, evict: bool) -> "GpuTexture | None":
        """None if the GPU has no room. With `evict`, other textures move out instead."""
        if max(layout.width, layout.height) > self._largest_side:
            raise BlitzError(
                f"a texture is {layout.width} x {layout.height}, "
                f"and this GPU's limit is {self._largest_side} pixels a side"
            )

        def make() -> wgpu.GPUTexture:
            return self.gpu.device.create_texture(
                size=(layout.width, layout.height, layout.face_count),
                mip_level_count=layout.level_count,
                format=FORMAT_NAMES[layout.format] + ("-srgb" if layout.srgb else ""),
                usage=USAGE,
            )

        raw = (self.gpu.allocate if evict else self.gpu.try_to_allocate)(layout.byte_count, make)
        return GpuTexture(self, raw, layout) if raw else None

    def throttle(self, byte_count: int, limit: int) -> None:
        """Precedes every write."""
        self.gpu.catch_up()
        if self._in_flight + byte_count > limit:
            self.gpu.send()
            self.gpu.wait()
            self._in_flight = 0
        self._in_flight += byte_count

    def note_submission(self) -> None:
        """The renderer's own limit on submissions now covers the writes so far."""
        self._in_flight = 0


class GpuTexture:
    def __init__(self, allocator: TextureAllocator, raw: wgpu.GPUTexture, layout: Layout) -> None:
        self.raw = raw
        self.layout = layout
        self._allocator = allocator

    @cached_property
    def view(self) -> wgpu.GPUTextureView:
        return self.raw.create_view(dimension="cube" if self.layout.face_count > 1 else "2d")

    def layer(self, face: int) -> int:
        return CUBE_LAYERS[face] if self.layout.face_count > 1 else 0

    def destroy(self) -> None:
        self._allocator.gpu.catch_up()
        self.raw.destroy()

    def write_stream(self, stream: Stream) -> bool:
        """Fill a new texture, and tell whether there was room for doing it this way."""
        return self._allocator.uploader.write(stream, self.raw)

    def write_levels(self, levels: Sequence[Bytes], first: int = 0) -> None:
        for level, texels in enumerate(levels, first):
            rows = range(self.layout.extents[level].row_count)
            for face, part in enumerate(self.layout.faces_of(texels)):
                self.write_rows(part, rows, level, face)

    def write_rows(self, texels: Bytes, rows: range, level: int = 0, face: int = 0) -> None:
        """Send some rows of texels or of blocks, out of a whole level."""
        width, _, row_height, row_bytes = self.layout.extents[level]
        flat = np.frombuffer(texels, np.uint8)
        limit = BYTES_IN_FLIGHT if len(rows) * row_bytes <= BYTES_IN_FLIGHT else BAND_BYTES
        band = limit // row_bytes
        for start in rows[::band]:
            stop = min(start + band, rows.stop)
            origin = (0, start * row_height, self.layer(face))
            self._allocator.throttle((stop - start) * row_bytes, limit)
            self._allocator.gpu.queue.write_texture(
                {"texture": self.raw, "mip_level": level, "origin": origin},
                flat[start * row_bytes : stop * row_bytes],
                {"bytes_per_row": row_bytes},
                (width, (stop - start) * row_height, 1),
            )

    def make_levels(self, source: "GpuTexture", face: int, *, cut_black: bool) -> None:
        """Fill a face from the first level of `source`, which may be this texture."""
        self._allocator.mips.make(source.raw, self.raw, self.layer(face), cut_black=cut_black)

    def read_levels(self) -> list[Bytes]:
        faces = range(self.layout.face_count)
        with self._allocator.gpu.aside():
            return [
                np.concatenate([self.read(face, level) for face in faces])
                for level in range(self.layout.level_count)
            ]

    def read(self, face: int = 0, level: int = 0) -> Bytes:
        width, height, row_height, row_bytes = self.layout.extents[level]
        gpu, pitch = self._allocator.gpu, aligned(row_bytes, ROW_ALIGNMENT)
        texels = np.empty((height // row_height, row_bytes), np.uint8)
        band = min(READ_BYTES // pitch, len(texels))
        buffer = gpu.device.create_buffer(size=band * pitch, usage="COPY_DST|MAP_READ")
        for start in range(0, len(texels), band):
            rows = texels[start : start + band]
            origin = (0, start * row_height, self.layer(face))
            with gpu.commands() as commands:
                commands.copy_texture_to_buffer(
                    {"texture": self.raw, "mip_level": level, "origin": origin},
                    {"buffer": buffer, "bytes_per_row": pitch},
                    (width, len(rows) * row_height, 1),
                )
            gpu.wait()
            with waiting_for_gpu():
                buffer.map_sync(wgpu.MapMode.READ)
            padded = np.frombuffer(buffer.read_mapped(copy=False), np.uint8).reshape(band, pitch)
            rows[...] = padded[: len(rows), :row_bytes]
            del padded
            buffer.unmap()
        buffer.destroy()
        return texels
