"""The host's side of every live texture, and the ways to make one.

Each way returns a BBTexture pointer with one reference, which the caller owns.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field

import numpy as np

from blitzrt.formats import FormatError
from blitzrt.formats.pictures import Bitmap, Picture
from blitzrt.formats.pictures.sheets import Cut
from blitzrt.gpu.layout import Layout, PlainFormat
from blitzrt.kernels import Pixels
from blitzrt.native import CData, ffi, lib
from blitzrt.textures import preparing
from blitzrt.textures.frame import Frame, canvas_array
from blitzrt.textures.originals import Load, Loaded, Originals
from blitzrt.textures.preparing import ALL_LEVELS, Recipe
from blitzrt.textures.residency import Residency
from blitzrt.textures.samplers import Sampler

CUBE: int = lib.BB_TEXTURE_CUBE_MAP
CUBE_AND_SPHERE: int = CUBE | lib.BB_TEXTURE_SPHERE_MAP
CUBE_FACES: int = lib.BB_CUBE_FACES


@dataclass
class Entry:
    name: str = ""
    frames: list[Frame] = field(default_factory=list)
    """A tile shares its atlas's."""
    loaded: Loaded | None = None
    sampler: Sampler | None = None
    gutter: int | None = None
    """None unless it is an atlas."""

    @property
    def delays(self) -> Sequence[int]:
        return self.loaded.delays if self.loaded else ()


def from_tss_flags(flags: int) -> int:
    """In TSS, three of the flags choose a filter."""
    unfiltered, bilinear, anisotropic = 2048, 4096, 8192
    if flags & unfiltered:
        flags = flags & ~lib.BB_TEXTURE_MIPMAPS | lib.BB_TEXTURE_POINT_SAMPLING
    return flags & ~(unfiltered | bilinear | anisotropic)


def settle_flags(flags: int) -> int:
    """Return the flags without their contradictions, and with what they imply."""
    if lib.bb_is_tss:
        flags = from_tss_flags(flags)
    if flags & lib.BB_TEXTURE_MASKED:
        flags |= lib.BB_TEXTURE_COLOR | lib.BB_TEXTURE_ALPHA
    if flags & CUBE_AND_SPHERE == CUBE_AND_SPHERE:
        flags &= ~CUBE_AND_SPHERE
    if flags & CUBE:
        flags &= ~(lib.BB_TEXTURE_MIPMAPS | lib.BB_TEXTURE_SRGB)
    return flags


def filtered_flags(file: bytes, flags: int) -> int:
    """Return the flags with those that TextureFilter adds for a file of this name."""
    return settle_flags(flags | lib.bb_texture_filter_flags(file.replace(b"\\", b"/")))


def require_texture(handle: int, command: bytes) -> CData:
    return ffi.cast("BBTexture *", lib.bb_handle_require(handle, lib.BB_KIND_TEXTURE, command))


class Textures:
    def __init__(self, residency: Residency) -> None:
        self._residency = residency
        self.originals = Originals(residency)
        self.entries: dict[int, Entry] = {}
        """By BBTexture.id."""
        self.on_load: list[Callable[[CData], None]] = []
        self.on_forget: list[Callable[[CData], None]] = []

    def load(
        self,
        file: bytes,
        flags: int,
        *,
        cut: Cut | None = None,
        level_limit: int = ALL_LEVELS,
    ) -> CData:
        """Load a file that a program names, or raise FormatError."""
        recipe = Recipe(filtered_flags(file, flags), level_limit=level_limit)
        with ExitStack() as keep:
            load = self.originals.open(file, recipe, cut, keep)
            if recipe.flags & CUBE:
                return self.cube(load)
            return self.borrowing(self.originals.finish(load), load.recipe)

    def from_pixels(self, pixels: Pixels, flags: int) -> CData:
        """Take a copy of RGBA bytes of shape (height, width, 4). No filter rule applies."""
        recipe = Recipe(settle_flags(flags), own_alpha=True)
        chain = preparing.prepare_bitmap(Bitmap(np.array(pixels, order="C"), True), recipe)
        return self.borrowing(Loaded("", [self._residency.hold(chain, recipe)]), recipe)

    def create(self, width: int, height: int, flags: int, frame_count: int) -> CData:
        """The texture is opaque black, and takes no memory on the GPU until it is drawn."""
        recipe = Recipe(settle_flags(flags) & ~lib.BB_TEXTURE_SRGB)
        return self._blank(width, height, frame_count, "", recipe)

    def tile(self, atlas: CData, area: CData, inset: float) -> CData:
        texture = lib.bb_texture_new_tile(atlas, area, inset)
        whole = self.entries[atlas.id]
        self.entries[texture.id] = Entry(whole.name, whole.frames, sampler=whole.sampler)
        return texture

    def new(self, width: int, height: int, frame_count: int, name: str, recipe: Recipe) -> CData:
        """Return a texture that is of no use until `install` has given it its frames."""
        texture = lib.bb_texture_new(width, height, recipe.flags, frame_count)
        self.entries[texture.id] = Entry(name)
        return texture

    def install(self, texture: CData, loaded: Loaded) -> None:
        self.replace_frames(texture, loaded)
        self._announce(texture)

    def replace_frames(self, texture: CData, loaded: Loaded) -> None:
        """Another texture must be borrowing `loaded`, if this one has frames already."""
        entry = self.entries[texture.id]
        for frame in entry.frames:
            self._residency.remove(frame)
        entry.loaded = loaded
        entry.frames[:] = [  # which its tiles share
            self._residency.lend(
                original, ffi.unpack(texture.canvases + index, original.layout.face_count)
            )
            for index, original in enumerate(loaded.frames)
        ]

    def _announce(self, texture: CData) -> None:
        for listener in self.on_load:
            listener(texture)

    def set_sampler(self, texture: CData, sampler: Sampler | None) -> None:
        self.entry(texture).sampler = sampler
        self._residency.revision += 1

    def forget(self, texture: CData) -> None:
        self._residency.revision += 1
        for listener in self.on_forget:
            listener(texture)
        entry = self.entries.pop(texture.id, None)
        for frame in entry.frames if entry and texture.atlas == ffi.NULL else ():
            self._residency.remove(frame)

    def entry(self, texture: CData) -> Entry:
        """The texture that stands for an empty layer has an empty one."""
        return self.entries.get(texture.id) or Entry()

    def borrowing(self, loaded: Loaded, recipe: Recipe) -> CData:
        layout = loaded.frames[0].layout
        texture = self.new(layout.width, layout.height, len(loaded.frames), loaded.name, recipe)
        self.install(texture, loaded)
        return texture

    def cube(self, load: Load) -> CData:
        picture, name, recipe = load.content, load.name, load.recipe
        assert isinstance(picture, Picture)
        if picture.faces:
            original = self._residency.hold(preparing.prepare_cube(picture.faces, recipe), recipe)
            return self.borrowing(Loaded(name, [original]), recipe)
        if picture.width % CUBE_FACES:
            raise FormatError(f"a cube map's width must be a multiple of 6, not {picture.width}")
        pixels, has_alpha = picture.decode()
        preparing.apply_alpha_rule(pixels, has_alpha, recipe)
        texture = self._blank(picture.width // CUBE_FACES, picture.height, 1, name, recipe)
        for index, face in enumerate(np.hsplit(pixels, CUBE_FACES)):
            canvas = texture.canvases[index]
            canvas_array(canvas, lib.bb_canvas_replace(canvas))[...] = face
        self._announce(texture)
        return texture

    def _blank(self, width: int, height: int, frame_count: int, name: str, recipe: Recipe) -> CData:
        is_cube = recipe.flags & CUBE
        texture = self.new(width, height, 1 if is_cube else frame_count, name, recipe)
        canvases = ffi.unpack(texture.canvases, texture.canvas_count)
        if is_cube:
            side = max(width, height)
            layout = Layout(PlainFormat.RGBA8, side, side, face_count=CUBE_FACES)
            groups = [canvases]
        else:
            layout = Layout(PlainFormat.RGBA8, width, height, recipe.level_count(width, height))
            groups = [[canvas] for canvas in canvases]
        frames = [self._residency.add(group, layout, recipe) for group in groups]
        self.entries[texture.id].frames = frames
        return texture
