"""Textures and images take the pixels of their changed files, and keep all else."""

import os
from pathlib import Path

from blitzrt.loading.loader import Loader
from blitzrt.native import CData, ffi, lib
from blitzrt.textures.store import CUBE, Entry, Textures
from blitzrt.watching.loads import Load
from blitzrt.watching.media import CannotReloadError


def resize(canvas: CData, width: int, height: int) -> None:
    if (canvas.width, canvas.height) != (width, height):
        pixels = lib.bb_allocate(width * height, ffi.sizeof("BBPixel"))
        lib.bb_canvas_adopt(canvas, ffi.cast("BBPixel *", pixels), width, height)


def copy_pixels(source: CData, target: CData) -> None:
    size = source.width * source.height * ffi.sizeof("BBPixel")
    ffi.memmove(lib.bb_canvas_replace(target), lib.bb_canvas_read(source), size)


class WatchedTexture:
    def __init__(self, textures: Textures, texture: CData) -> None:
        self.textures, self.texture, self.id = textures, texture, texture.id

    @property
    def entry(self) -> Entry:
        return self.textures.entries[self.id]

    @property
    def path(self) -> Path:
        return Path(self.entry.name)

    @property
    def is_alive(self) -> bool:
        return self.id in self.textures.entries

    def reload(self) -> None:
        textures, texture, entry = self.textures, self.texture, self.entry
        recipe, cut = entry.frames[0].recipe, entry.loaded.cut if entry.loaded else None
        load = textures.originals.open(os.fsencode(entry.name), recipe, cut)
        if texture.flags & CUBE:
            self.take_faces(textures.cube(load))
            return
        loaded = textures.originals.finish(load)
        fresh = textures.borrowing(loaded, load.recipe)
        try:
            if fresh.frame_count != texture.frame_count:
                raise CannotReloadError("has another number of frames")
            texture.width, texture.height = fresh.width, fresh.height
            for canvas in ffi.unpack(texture.canvases, texture.canvas_count):
                resize(canvas, fresh.width, fresh.height)
            textures.replace_frames(texture, loaded)
        finally:
            lib.bb_texture_release(fresh)

    def take_faces(self, fresh: CData) -> None:
        try:
            if (fresh.width, fresh.height) != (self.texture.width, self.texture.height):
                raise CannotReloadError("is a cube map, and has another size")
            for face in range(fresh.canvas_count):
                copy_pixels(fresh.canvases[face], self.texture.canvases[face])
        finally:
            lib.bb_texture_release(fresh)


def image_of(handle: int) -> CData:
    return ffi.cast("BBImage *", lib.bb_handle_peek(handle, lib.BB_KIND_IMAGE))


def size_of(image: CData) -> tuple[int, int]:
    return image.frames[0].width, image.frames[0].height


class WatchedImage:
    def __init__(self, loader: Loader, load: Load, handle: int) -> None:
        self.loader, self.load, self.handle = loader, load, handle
        self.size_in_file = size_of(image_of(handle))

    @property
    def is_alive(self) -> bool:
        return bool(image_of(self.handle))

    def reload(self) -> None:
        self.loader.finish(self.handle)
        image, handle = image_of(self.handle), self.load.again()
        was_resized = size_of(image) != self.size_in_file
        self.size_in_file = size_of(image_of(handle))
        if was_resized:
            lib.bb_ResizeImage(handle, *size_of(image))
        for index in range(image.frame_count):
            source, frame = image_of(handle).frames[index], image.frames[index]
            frame.hot_x = round(frame.hot_x * source.width / frame.width)
            frame.hot_y = round(frame.hot_y * source.height / frame.height)
            resize(frame, source.width, source.height)
            copy_pixels(source, frame)
            frame.translucent = source.translucent
        lib.bb_FreeImage(handle)
