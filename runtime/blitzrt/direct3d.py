"""The settings of Direct3D 7 that stand-ins act out with the engine's own means."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from blitzrt.native import CData, ffi, lib

BUMP_LAYER = 1

BumpMatrix = list[list[float]]
"""As BBTexture has it."""


def shown_entities(first: CData) -> Iterator[CData]:
    siblings = [first]
    while siblings:
        if entity := siblings.pop():
            siblings.append(entity.next)
            if not entity.hidden:
                yield entity
                siblings.append(entity.first_child)


@dataclass
class Direct3D:
    bump_matrix: BumpMatrix = field(default_factory=lambda: [[0, 0], [0, 0]])
    former_buffer: int = 0
    """What was current before the render target."""
    _bumps: list[tuple[CData, int, BumpMatrix]] = field(default_factory=list)
    """The textures that are bump maps for now, with their own blends and matrices."""

    def render_to(self, canvas: CData) -> None:
        self.former_buffer = self.former_buffer or lib.bb_GraphicsBuffer()
        canvas.drawable = True
        lib.bb_SetBuffer(canvas.handle)

    def render_to_screen(self) -> None:
        if former := self.former_buffer:
            self.former_buffer = 0
            is_alive = lib.bb_handle_find(former, lib.BB_KIND_BUFFER) != ffi.NULL
            lib.bb_SetBuffer(former if is_alive else lib.bb_BackBuffer())

    def begin_bumps(self) -> None:
        """Make a bump map of the second texture of every entity that is shown."""
        self.end_bumps()
        entities = shown_entities(lib.bb_entity_first())
        for texture in filter(None, {each.brush.layers[BUMP_LAYER].texture for each in entities}):
            own_matrix = [list(row) for row in texture.bump_matrix]
            self._bumps.append((lib.bb_texture_retain(texture), texture.blend, own_matrix))
            texture.blend, texture.bump_matrix = lib.BB_TEXTURE_BLEND_BUMP, self.bump_matrix

    def end_bumps(self) -> None:
        while self._bumps:
            texture, blend, matrix = self._bumps.pop()
            texture.blend, texture.bump_matrix = blend, matrix
            lib.bb_texture_release(texture)
