"""What each picture file came to, so that loading it again decodes nothing and takes no memory.

An original is a frame without canvases. Textures borrow its texels until they are drawn on.
"""

import os
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from blitzrt.formats import FormatError
from blitzrt.formats.pictures import Picture
from blitzrt.formats.pictures.dds import BlockPicture
from blitzrt.formats.pictures.sheets import Cut
from blitzrt.gpu.layout import Chain, Stream
from blitzrt.kernels import Pixels
from blitzrt.loading.jobs import Job, Pool, Steps
from blitzrt.native import lib
from blitzrt.picture_files import FileVersions, PictureFile, open_picture_file
from blitzrt.textures import bundled, preparing
from blitzrt.textures.cutting import prepare_frames
from blitzrt.textures.frame import Frame
from blitzrt.textures.preparing import Recipe
from blitzrt.textures.residency import Residency

HIGH_COLOR = 512
# These have no effect on the texels, so textures that share them may differ in these.
OWN_FLAGS: int = (
    lib.BB_TEXTURE_CLAMP_U
    | lib.BB_TEXTURE_CLAMP_V
    | lib.BB_TEXTURE_SPHERE_MAP
    | lib.BB_TEXTURE_POINT_SAMPLING
    | lib.BB_TEXTURE_RENDER_TARGET
    | lib.BB_TEXTURE_SECOND_UV_SET
    | HIGH_COLOR
)


class Key(NamedTuple):
    """All that the texels depend on."""

    file: Hashable
    recipe: Recipe
    cut: Cut | None


def key_of(file: Hashable, recipe: Recipe, cut: Cut | None) -> Key | None:
    return Key(file, recipe._replace(flags=recipe.flags & ~OWN_FLAGS), cut) if file else None


@dataclass(eq=False)
class Loaded:
    name: str
    frames: list[Frame]
    delays: Sequence[int] = ()
    cut: Cut | None = None


class Load(NamedTuple):
    """A file whose header is in order, on its way to becoming a texture."""

    name: str
    width: int
    height: int
    recipe: Recipe
    content: Picture | Loaded
    key: Key | None = None
    cut: Cut | None = None
    exact_pixels: Callable[[], Pixels | None] | None = None


class Originals:
    def __init__(self, residency: Residency) -> None:
        self._residency = residency
        self._versions = FileVersions()
        self._loaded: WeakValueDictionary[Key, Loaded] = WeakValueDictionary()
        self._jobs: WeakValueDictionary[Key, Job[Chain]] = WeakValueDictionary()

    def open(
        self, file: bytes, recipe: Recipe, cut: Cut | None = None, keep: ExitStack | None = None
    ) -> Load:
        """Raises FormatError. With `keep`, the file stays open and is read as it is needed."""
        version = self._versions.of(file)
        key = key_of(version, recipe, cut)
        if loaded := self._find(key):
            layout, settled = loaded.frames[0].layout, loaded.frames[0].recipe
            flags = settled.flags & ~OWN_FLAGS | recipe.flags & OWN_FLAGS
            return Load(loaded.name, layout.width, layout.height, Recipe(flags), loaded)
        may_use_copy = not cut and bundled.may_use_copy(recipe) and self._residency.prefers_blocks
        if version and may_use_copy and (copy := bundled.open_copy(version.path, recipe, keep)):
            name = os.path.abspath(version.path)  # noqa: PTH100 (keeps links)
            load = self._begin(PictureFile(copy.picture, name), recipe, key, None)
            return load._replace(exact_pixels=copy.exact_pixels)
        opened = open_picture_file(file, hdr=bool(recipe.flags & lib.BB_TEXTURE_HDR), keep=keep)
        return self._begin(opened, recipe, key, cut)

    def open_embedded(self, opened: PictureFile, data: bytes, recipe: Recipe) -> Load:
        return self._begin(opened, recipe, key_of((opened.name, data), recipe, None), None)

    def _begin(self, opened: PictureFile, recipe: Recipe, key: Key | None, cut: Cut | None) -> Load:
        picture, name = opened
        recipe = recipe._replace(
            flags=preparing.applicable_flags(picture, recipe.flags),
            gpu_supports_blocks=isinstance(picture, BlockPicture)
            and self._residency.supports_blocks,
        )
        return Load(name, picture.width, picture.height, recipe, picture, key, cut)

    def finish(self, load: Load) -> Loaded:
        """Raises FormatError. The result lasts only if a texture borrows it at once."""
        if isinstance(load.content, Loaded):
            return load.content
        if loaded := self._find(load.key):
            return loaded
        picture, recipe = load.content, load.recipe
        chains, delays = prepare_frames(picture, recipe, load.cut) if load.cut else ([], [])
        if chains:
            return self._hold(load, chains, delays)
        if frame := self._residency.postpone(picture, load.name, recipe):
            return self._remember(load, Loaded(load.name, [frame]))
        try:
            return self._hold(load, [preparing.plan(picture, recipe)])
        except FormatError:
            return self._hold(load, [preparing.prepare_leniently(picture, recipe)])

    def finish_later(self, load: Load, pool: Pool | None) -> Steps[Loaded]:
        """The same for one frame, which a loader thread may prepare."""
        if isinstance(load.content, Loaded):
            return load.content
        if load.key and (job := self._jobs.get(load.key)):
            return (yield from self._await(load, job))
        work = partial(preparing.prepare, load.content, load.recipe)
        with closing(Job(work, preparing.size_of(load.content), pool)) as job:
            if load.key:
                self._jobs[load.key] = job
            return (yield from self._await(load, job))

    def _await(self, load: Load, job: Job[Chain]) -> Steps[Loaded]:
        yield job
        if not job.future:
            return self.finish(load)
        return self._find(load.key) or self._hold(load, [job.result()])

    def _find(self, key: Key | None) -> Loaded | None:
        loaded = self._loaded.get(key) if key else None
        return loaded if loaded and all(frame.borrowers for frame in loaded.frames) else None

    def _hold(
        self, load: Load, chains: Sequence[Chain | Stream], delays: Sequence[int] = ()
    ) -> Loaded:
        frames = [self._residency.hold(chain, load.recipe) for chain in chains]
        frames[0].exact_pixels = load.exact_pixels
        return self._remember(load, Loaded(load.name, frames, delays, load.cut))

    def _remember(self, load: Load, loaded: Loaded) -> Loaded:
        if load.key:
            self._loaded[load.key] = loaded
        return loaded
