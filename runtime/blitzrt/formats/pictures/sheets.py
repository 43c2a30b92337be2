"""Sheets: pictures that hold frames as equal cells, counted along the rows."""

from dataclasses import dataclass

import numpy as np

from blitzrt.formats.pictures.base import Picture
from blitzrt.kernels import Pixels


@dataclass(frozen=True)
class Cut:
    """The arguments of LoadAnimImage and LoadAnimTexture."""

    width: int
    height: int
    first: int
    count: int

    def means_animation(self, picture: Picture) -> bool:
        return (self.width == 0 or self.height == 0) and picture.frame_count > 1

    @property
    def means_cells(self) -> bool:
        return min(self.width, self.height, self.count) >= 1 and self.first >= 0

    def cell_count(self, sheet: Picture) -> int:
        return (sheet.width // self.width) * (sheet.height // self.height)

    def cells(self, pixels: Pixels) -> Pixels:
        """Return a contiguous copy of each cell. The sheet has them all."""
        rows, columns = pixels.shape[0] // self.height, pixels.shape[1] // self.width
        whole_cells = pixels[: rows * self.height, : columns * self.width]
        grid = whole_cells.reshape(rows, self.height, columns, self.width, -1)
        row, column = np.divmod(np.arange(self.first, self.first + self.count), columns)
        return np.ascontiguousarray(grid[row, :, column])
