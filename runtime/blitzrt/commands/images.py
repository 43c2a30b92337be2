"""Pictures from files, as images and onto buffers."""

import os
from contextlib import closing

import numpy as np

from blitzrt.errors import BlitzError
from blitzrt.formats.pictures import Bitmap
from blitzrt.formats.pictures.sheets import Cut
from blitzrt.loading.jobs import Job, Steps
from blitzrt.loading.loader import Loader
from blitzrt.media_files import noting_failure
from blitzrt.native import CData, ffi, lib
from blitzrt.picture_files import open_picture_file


def fill(image: CData, bitmap: Bitmap) -> None:
    pixels = ffi.from_buffer("BBPixel[]", np.ascontiguousarray(bitmap.pixels))
    lib.bb_image_fill(image, pixels, bitmap.has_alpha)


def fill_later(image: CData, job: Job[Bitmap]) -> Steps[None]:
    with closing(job):
        yield job
        fill(image, job.result())


def read_image(file: bytes) -> int:
    with noting_failure(file, kind=lib.BB_KIND_IMAGE):
        bitmap = open_picture_file(file).picture.decode()
        height, width, _ = bitmap.pixels.shape
        image = lib.bb_image_new(width, height, 1)
        fill(image, bitmap)
        return int(image.handle)
    return 0


def load_image(loader: Loader, file: bytes) -> int:
    if not lib.bb_settings.async_load:
        return read_image(file)
    with noting_failure(file, kind=lib.BB_KIND_IMAGE):
        picture = open_picture_file(file).picture
        job = Job(picture.decode, 4 * picture.width * picture.height, loader.pool)
        image = lib.bb_image_new(picture.width, picture.height, 1)
        loader.begin(image.handle, fill_later(image, job), "LoadImage", file)
        return int(image.handle)
    return 0


def load_anim_image(file: bytes, width: int, height: int, first: int, count: int) -> int:
    if first < 0 or not 1 <= count <= lib.BB_MAX_IMAGE_FRAMES:
        raise BlitzError(
            f"`first` must be at least 0 and `count` from 1 to {lib.BB_MAX_IMAGE_FRAMES}, "
            f"not {first} and {count}"
        )
    with noting_failure(file, kind=lib.BB_KIND_IMAGE):
        sheet, cut = open_picture_file(file).picture, Cut(width, height, first, count)
        # As in Blitz3D, a file that cannot be read gives 0 whatever the size.
        pixels, has_alpha = sheet.decode()
        if not cut.means_cells:
            raise BlitzError(f"cells cannot be {width} x {height} pixels")
        if first + count > cut.cell_count(sheet):
            raise BlitzError(
                f"{os.fsdecode(file)} has {cut.cell_count(sheet)} cells of {width} x {height}, "
                f"too few for {count} frames from cell {first} on"
            )
        image = lib.bb_image_new(width, height, count)
        fill(image, Bitmap(cut.cells(pixels), has_alpha))
        return int(image.handle)
    return 0


def load_buffer(buffer: int, file: bytes) -> int:
    lib.bb_buffer_require(buffer, b"LoadBuffer")
    if not (image := read_image(file)):
        return 0
    lib.bb_image_stretch_over(image, buffer, b"LoadBuffer")
    lib.bb_FreeImage(image)
    return 1
