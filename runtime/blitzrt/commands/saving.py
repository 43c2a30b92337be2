"""The commands of include/blitz/commands/saving.h."""

import os
from functools import cache, partial

from blitzrt import kernels
from blitzrt.formats import FormatError
from blitzrt.formats.pictures.save_settings import parse_settings
from blitzrt.formats.pictures.saving import encoder_for, save_picture
from blitzrt.loading.saver import Saver
from blitzrt.media_files import noting_failure
from blitzrt.native import CData, ffi, lib, note, resolve_path, string_bytes
from blitzrt.textures.frame import canvas_array

note_once = cache(note)


def snapshot(canvas: CData) -> kernels.Pixels:
    pixels = canvas_array(canvas, lib.bb_canvas_read(canvas)).copy()
    if not canvas.has_alpha:
        kernels.make_opaque(pixels)
    return pixels


def app_title() -> str:
    return string_bytes(lib.bb_app_title).decode("latin-1") if lib.bb_app_title else ""


def save_canvas(saver: Saver, canvas: CData, file: bytes, settings_text: bytes) -> int:
    settings, complaints = parse_settings(os.fsdecode(settings_text))
    for complaint in complaints:
        note_once(complaint)
    with noting_failure(file, "save"):
        if not canvas:
            raise FormatError("there is no such buffer")
        path, pixels = resolve_path(file).absolute(), snapshot(canvas)
        write = partial(save_picture, pixels, path, settings, app_title())
        if lib.bb_settings.async_save and not lib.bb_debug:
            encoder_for(path)  # what is refused outright gives 0
            saver.queue(path, pixels.nbytes, write)
        else:
            write()
        return 1
    return 0


def find_canvas(buffer: int) -> CData:
    return ffi.cast("BBCanvas *", lib.bb_handle_find(buffer, lib.BB_KIND_BUFFER))


def save_buffer(saver: Saver, buffer: int, file: bytes, settings: bytes) -> int:
    return save_canvas(saver, find_canvas(buffer), file, settings)


def save_image(saver: Saver, image: int, file: bytes, frame: int, settings: bytes) -> int:
    return save_canvas(saver, lib.bb_image_frame(image, frame, b"SaveImage"), file, settings)


def save_texture(saver: Saver, texture: int, file: bytes, frame: int, settings: bytes) -> int:
    lib.bb_handle_require(texture, lib.BB_KIND_TEXTURE, b"SaveTexture")
    return save_buffer(saver, lib.bb_TextureBuffer(texture, frame), file, settings)


def async_saving(enabled: int) -> None:
    lib.bb_settings.async_save = bool(enabled)


def saves_pending(saver: Saver) -> int:
    return saver.pending_count()


def saves_failed(saver: Saver) -> int:
    return saver.failure_count()
