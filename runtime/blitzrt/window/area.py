"""A rectangle on the desktop."""

from __future__ import annotations

from typing import NamedTuple


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def edges(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom one."""
        return self.x, self.y, self.x + self.width, self.y + self.height

    def covers(self, other: Area) -> bool:
        (left, top, right, bottom), inner = self.edges, other.edges
        return left <= inner[0] and top <= inner[1] and inner[2] <= right and inner[3] <= bottom

    def within(self, left: int, top: int, right: int, bottom: int) -> Area:
        """Return what borders of these widths leave of it, which is at least one pixel."""
        width, height = self.width - left - right, self.height - top - bottom
        return Area(self.x + left, self.y + top, max(width, 1), max(height, 1))

    def with_borders(self, left: int, top: int, right: int, bottom: int) -> Area:
        return self.within(-left, -top, -right, -bottom)
