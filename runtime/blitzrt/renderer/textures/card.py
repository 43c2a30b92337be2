"""Allocates, fills and reads back textures on the card."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import wgpu

from blitzrt.errors import BlitzError
from blitzrt.kernels import BlockFormat, Bytes
from blitzrt.profiling import waiting_for_card
from blitzrt.renderer.gpu import Gpu, is_out_of_memory
from blitzrt.textures.layout import Layout, PlainFormat

FORMAT_NAMES = {
    PlainFormat.RGBA8: "rgba8unorm",
    PlainFormat.RGBA16F: "rgba16float",
    BlockFormat.BC1: "bc1-rgba-unorm",
    BlockFormat.BC2: "bc2-rgba-unorm",
    BlockFormat.BC3: "bc3-rgba-unorm",
    BlockFormat.BC4: "bc4-r-unorm",
    BlockFormat.BC6H: "bc6h-rgb-ufloat",
    BlockFormat.BC6H_SIGNED: "bc6h-rgb-float",
    BlockFormat.BC7: "bc7-rgba-unorm",
}
USAGE = wgpu.TextureUsage.TEXTURE_BINDING | wgpu.TextureUsage.COPY_SRC | wgpu.TextureUsage.COPY_DST

# Blitz counts left, forward, right, back, up, down; cards count +X, -X, +Y, -Y, +Z, -Z.
CUBE_LAYERS = (1, 4, 0, 5, 2, 3)
# wgpu keeps a copy of all that is on its way, so a level larger than this goes over in bands.
# A smaller one goes whole, which spares wgpu clearing it first.
BYTES_IN_FLIGHT = 6 << 20
BAND_BYTES = 2 << 20


class Card:
    def __init__(self, gpu: Gpu) -> None:
        self.gpu = gpu
        self.takes_blocks = "texture-compression-bc" in gpu.features
        self._largest_side = gpu.device.limits["max-texture-dimension-2d"]
        self._in_flight = 0

    def allocate(self, layout: Layout) -> "CardTexture | None":
        """None if the card has no room."""
        if max(layout.width, layout.height) > self._largest_side:
            raise BlitzError(
                f"a texture is {layout.width} x {layout.height}, "
                f"and this card's limit is {self._largest_side} pixels a side"
            )
        try:
            raw = self.gpu.device.create_texture(
                size=(layout.width, layout.height, layout.face_count),
                mip_level_count=layout.level_count,
                format=FORMAT_NAMES[layout.format] + ("-srgb" if layout.srgb else ""),
                usage=USAGE,
            )
        except wgpu.GPUError as error:
            if is_out_of_memory(error):
                return None
            raise
        return CardTexture(self, raw, layout)

    def make_way(self, byte_count: int, limit: int) -> None:
        """Precedes every write."""
        if self._in_flight + byte_count > limit:
            self.send()
            self.gpu.wait()
            self._in_flight = 0
        self._in_flight += byte_count

    def send(self) -> None:
        """Start the card on the writes so far."""
        with waiting_for_card():
            self.gpu.queue.submit([])

    def note_submission(self) -> None:
        """The renderer's own limit on submissions now covers the writes so far."""
        self._in_flight = 0


class CardTexture:
    def __init__(self, card: Card, raw: wgpu.GPUTexture, layout: Layout) -> None:
        self.raw = raw
        self.layout = layout
        self._card = card

    @cached_property
    def view(self) -> wgpu.GPUTextureView:
        return self.raw.create_view(dimension="cube" if self.layout.face_count > 1 else "2d")

    def layer(self, face: int) -> int:
        return CUBE_LAYERS[face] if self.layout.face_count > 1 else 0

    def destroy(self) -> None:
        self.raw.destroy()

    def write_levels(self, levels: Sequence[Bytes], first: int = 0) -> None:
        for level, texels in enumerate(levels, first):
            extent = self.layout.extent(level)
            self.write_rows(texels, range(extent.height // extent.row_height), level)

    def write_rows(self, texels: Bytes, rows: range, level: int = 0, face: int = 0) -> None:
        """Send some rows of texels or of blocks, out of a whole level."""
        width, _, row_height, row_bytes = self.layout.extent(level)
        flat = np.frombuffer(texels, np.uint8)
        limit = BYTES_IN_FLIGHT if len(rows) * row_bytes <= BYTES_IN_FLIGHT else BAND_BYTES
        band = limit // row_bytes
        for start in rows[::band]:
            stop = min(start + band, rows.stop)
            origin = (0, start * row_height, self.layer(face))
            self._card.make_way((stop - start) * row_bytes, limit)
            self._card.gpu.queue.write_texture(
                {"texture": self.raw, "mip_level": level, "origin": origin},
                flat[start * row_bytes : stop * row_bytes],
                {"bytes_per_row": row_bytes},
                (width, (stop - start) * row_height, 1),
            )

    def read(self, face: int) -> Bytes:
        """Return the top level."""
        width, height, row_height, row_bytes = self.layout.extent(0)
        gpu, rows, pitch = self._card.gpu, height // row_height, -(-row_bytes // 256) * 256
        buffer = gpu.device.create_buffer(
            size=rows * pitch, usage=wgpu.BufferUsage.COPY_DST | wgpu.BufferUsage.MAP_READ
        )
        with gpu.commands() as commands:
            commands.copy_texture_to_buffer(
                {"texture": self.raw, "origin": (0, 0, self.layer(face))},
                {"buffer": buffer, "bytes_per_row": pitch},
                (width, height, 1),
            )
        with waiting_for_card():
            buffer.map_sync(wgpu.MapMode.READ)
        padded = np.frombuffer(buffer.read_mapped(copy=False), np.uint8).reshape(rows, pitch)
        texels = padded[:, :row_bytes].copy()
        del padded
        buffer.unmap()
        buffer.destroy()
        return texels
