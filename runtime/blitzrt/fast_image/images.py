"""FastImage's images: each shows a whole texture, at a size of its own."""

from dataclasses import dataclass
from itertools import count

from blitzrt.fast_image.pen import FILTERED, Point
from blitzrt.native import CData, ffi, lib
from blitzrt.renderer.triangles import Picture

ADDRESS_MODES = ("clamp-to-edge", "repeat", "mirror-repeat", "clamp-to-edge")


@dataclass
class Image:
    texture: CData
    texture_handle: int
    width: int
    height: int
    flags: int
    handle: Point = (0, 0)

    def centre_handle(self) -> None:
        self.handle = (self.width / 2, self.height / 2)

    def picture(self, frame: int, wrap: int = 0) -> Picture:
        """`wrap` has two bits for u, and then two for v."""
        frame = max(0, min(frame, self.texture.frame_count - 1))
        across, down = ADDRESS_MODES[wrap & 3], ADDRESS_MODES[wrap >> 2 & 3]
        return Picture(self.texture, frame, bool(self.flags & FILTERED), across, down)


class Images(dict[int, Image]):
    """By their numbers. They keep their textures alive, until the graphics mode changes."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._on_mode_change = ffi.callback("void (*)(void)", self.free_all)
        lib.bb_on_mode_change(self._on_mode_change)

    def create(self, texture_handle: int, width: int, height: int, flags: int) -> int:
        """Return 0 unless the handle is that of a flat texture with pixels of its own."""
        texture = ffi.cast("BBTexture *", lib.bb_handle_find(texture_handle, lib.BB_KIND_TEXTURE))
        if not texture or not texture.canvas_count or texture.flags & lib.BB_TEXTURE_CUBE_MAP:
            return 0
        if width <= 0 or height <= 0:
            return 0
        number = next(self._numbers)
        self[number] = Image(lib.bb_texture_retain(texture), texture_handle, width, height, flags)
        return number

    def free(self, number: int) -> bool:
        if image := self.pop(number, None):
            lib.bb_texture_release(image.texture)
        return image is not None

    def free_all(self) -> None:
        for number in list(self):
            self.free(number)
