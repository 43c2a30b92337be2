"""Packs a level's lightmaps into one picture, so that they do not split its surfaces."""

import math

import numpy as np
from numpy.typing import NDArray

from blitzrt.formats import FormatError
from blitzrt.formats.bsp.lumps import LIGHTMAP_SIZE

# A tile repeats its lightmap's outermost pixels, so filtering never reaches a neighbour.
BORDER = 1
TILE = LIGHTMAP_SIZE + 2 * BORDER
MAX_LIGHTMAPS = (8192 // TILE) ** 2  # every GPU takes a picture of that size


class Atlas:
    def __init__(self, lightmaps: NDArray[np.uint8]) -> None:
        if len(lightmaps) > MAX_LIGHTMAPS:
            raise FormatError(f"the level has more than {MAX_LIGHTMAPS:,} lightmaps")
        self.lightmaps = lightmaps
        self.columns = max(1, math.ceil(math.sqrt(len(lightmaps))))
        self.rows = max(1, math.ceil(len(lightmaps) / self.columns))

    def place(self, uv: NDArray[np.float32], lightmap: NDArray[np.int32]) -> NDArray[np.float32]:
        """Return the atlas's coordinates for each `uv` on the lightmap of that number."""
        rows, columns = np.divmod(np.arange(self.rows * self.columns), self.columns)
        corners = (np.column_stack([columns, rows]) * TILE + BORDER).astype(np.float32)
        pixels: NDArray[np.float32] = (
            corners.take(lightmap, axis=0) + np.clip(uv, 0, 1) * LIGHTMAP_SIZE
        )
        pixels /= np.array([self.columns * TILE, self.rows * TILE], np.float32)
        return pixels

    def paint(self, gamma: float) -> NDArray[np.uint8]:
        """Return the RGBA picture, brightened by a `gamma` from 0 (not at all) to 1."""
        picture = np.full((self.rows * TILE, self.columns * TILE, 4), 255, np.uint8)
        curve = np.rint(255 * np.linspace(0, 1, 256) ** (1 - min(gamma, 1) if gamma > 0 else 1))
        brighten = curve.astype(np.uint8).take
        for number, lightmap in enumerate(self.lightmaps):
            top, left = (TILE * place for place in divmod(number, self.columns))
            tile = picture[top : top + TILE, left : left + TILE]
            pixels = brighten(lightmap) if gamma > 0 else lightmap
            for channel in range(3):  # several times faster than copying runs of three bytes
                tile[BORDER:-BORDER, BORDER:-BORDER, channel] = pixels[..., channel]
            tile[0], tile[-1] = tile[1], tile[-2]
            tile[:, 0], tile[:, -1] = tile[:, 1], tile[:, -2]
        return picture
