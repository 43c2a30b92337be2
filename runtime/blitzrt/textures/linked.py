"""The textures that a model or a level names. Those that are alike are loaded once and shared."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from typing import NamedTuple

from blitzrt.formats.limits import Tally
from blitzrt.formats.models.description import Texture
from blitzrt.formats.pictures import open_picture
from blitzrt.loading.jobs import Pool, Steps
from blitzrt.media_files import note_failure, noting_failure
from blitzrt.native import CData, ffi, lib, resolve_path
from blitzrt.picture_files import PictureFile
from blitzrt.textures.originals import Load, Originals
from blitzrt.textures.preparing import Recipe
from blitzrt.textures.store import CUBE, Textures, filtered_flags

MAX_PIXELS = lib.BB_MAX_PICTURE_PIXELS
"""Of one model or level, which can name one file any number of times with other settings."""


class TextureRequest(NamedTuple):
    texture: Texture
    places: list[tuple[bytes, bytes]]
    """The paths to try, each with the name that filter rules see. A picture inside a model has
    one, which is only its name."""


class Source(NamedTuple):
    """All that a texture depends on."""

    path: bytes
    file_size: int
    version: tuple[int, ...]
    texture: Texture
    """Without a name, and with the flags of the filter rules."""


def sources(request: TextureRequest) -> Iterator[Source]:
    """The filter rules that count are those in force now."""
    texture = request.texture
    flags = {
        name: filtered_flags(name, texture.flags) for name in {name for _, name in request.places}
    }
    for place, name in request.places:
        wanted = texture._replace(name=b"", flags=flags[name])
        if texture.data is not None:
            yield Source(place, 0, (), wanted)
        elif os.path.isfile(path := resolve_path(place)):  # noqa: PTH113 (Path.is_file can raise)
            status = path.stat()
            version = (status.st_ino, status.st_ctime_ns, status.st_mtime_ns)
            yield Source(os.fsencode(os.path.normcase(path)), status.st_size, version, wanted)


def open_source(source: Source, originals: Originals) -> Load:
    texture = source.texture
    recipe = Recipe(texture.flags, own_alpha=texture.own_alpha)
    if texture.data is None:
        return originals.open(source.path, recipe)
    picture = open_picture(texture.data, hdr=bool(texture.flags & lib.BB_TEXTURE_HDR))
    return originals.open_embedded(
        PictureFile(picture, os.fsdecode(source.path)), texture.data, recipe
    )


def apply_settings(texture: CData, wanted: Texture) -> None:
    known = lib.BB_TEXTURE_BLEND_NONE <= wanted.blend <= lib.BB_TEXTURE_BLEND_MULTIPLY_2X
    texture.blend = wanted.blend if known else lib.BB_TEXTURE_BLEND_MULTIPLY
    texture.scale, texture.offset, texture.degrees = wanted.scale, wanted.position, wanted.degrees
    lib.bb_texture_update_matrix(texture)


class LinkedTextures:
    def __init__(self, textures: Textures) -> None:
        self._textures = textures
        self._live: dict[Source, tuple[CData, bytes]] = {}
        """Each with its settings as they were loaded. These hold no reference."""
        self._sources: dict[int, Source] = {}
        """By BBTexture.id."""
        textures.on_forget.append(self.forget)

    def load(
        self, requests: Iterable[TextureRequest], pool: Pool | None, keep: ExitStack
    ) -> Steps[list[CData]]:
        """Return a texture or NULL for each request. They last at least as long as `keep`."""
        requests = list(requests)
        found: list[CData] = [ffi.NULL] * len(requests)
        pixels = Tally(MAX_PIXELS, "pixels, together with the other textures")
        # The first step of each starts its job, so that they all run side by side.
        started = []
        for index, request in enumerate(requests):
            steps = keep.enter_context(
                closing(self._fetch(request, pool, pixels, keep, found, index))
            )
            with suppress(StopIteration):
                started.append((next(steps), steps))
            if pixels.total > MAX_PIXELS:
                return [ffi.NULL] * len(requests)
        for job, steps in started:
            yield job
            yield from steps
        return found

    def forget(self, texture: CData) -> None:
        if source := self._sources.pop(texture.id, None):
            del self._live[source]

    def _fetch(
        self,
        request: TextureRequest,
        pool: Pool | None,
        pixels: Tally,
        keep: ExitStack,
        found: list[CData],
        index: int,
    ) -> Steps[None]:
        tried = False
        for source in sources(request):
            tried = True
            with noting_failure(source.path):
                found[index] = self._shared(source) or (yield from self._load(source, pool, pixels))
                keep.callback(lib.bb_texture_release, found[index])
                return
        if not tried and request.texture.name:
            note_failure(request.texture.name, "there is no such file")

    def _shared(self, source: Source) -> CData | None:
        """A texture that the program has since turned or scaled is no longer alike."""
        texture, settings = self._live.get(source, (None, b""))
        if texture and settings_of(texture) != settings:
            self.forget(texture)
            return None
        return texture and lib.bb_texture_retain(texture)

    def _load(self, source: Source, pool: Pool | None, pixels: Tally) -> Steps[CData]:
        originals = self._textures.originals
        load = open_source(source, originals)
        # Until it is decoded, a picture holds all of its file.
        pixels.add(max(load.width * load.height, source.file_size // 4))
        if load.recipe.flags & CUBE:
            texture = self._textures.cube(load)
        else:
            loaded = yield from originals.finish_later(load, pool)
            texture = self._textures.borrowing(loaded, load.recipe)
            if alike := self._shared(source):  # which another load has made meanwhile
                lib.bb_texture_release(texture)
                return alike
        apply_settings(texture, source.texture)
        self._live[source] = texture, settings_of(texture)
        self._sources[texture.id] = source
        return texture


def settings_of(texture: CData) -> bytes:
    """From its flags to its matrix."""
    start, end = (ffi.offsetof("BBTexture", field) for field in ("flags", "width"))
    return bytes(ffi.buffer(texture)[start:end])
