"""The host's end of include/blitz/image.h."""

from contextlib import closing

import numpy as np

from blitzrt.formats.pictures import Bitmap
from blitzrt.host import Host
from blitzrt.loading.jobs import Job, Steps
from blitzrt.native import CData, ffi, lib
from blitzrt.picture_files import noting_failure, open_picture_file


def fill(image: CData, bitmap: Bitmap) -> None:
    pixels = np.ascontiguousarray(bitmap.pixels)
    ffi.memmove(lib.bb_canvas_replace(image.frames[0]), pixels, pixels.nbytes)


def read_image(_host: Host, file: bytes) -> int:
    with noting_failure(file, kind=lib.BB_KIND_IMAGE):
        bitmap = open_picture_file(file).picture.decode()
        height, width, _ = bitmap.pixels.shape
        image = lib.bb_image_new(width, height, 1)
        fill(image, bitmap)
        return int(image.handle)
    return 0


def fill_later(image: CData, job: Job[Bitmap]) -> Steps[None]:
    with closing(job):
        yield job
        fill(image, job.result())


def load_image(host: Host, file: bytes) -> int:
    if not lib.bb_settings.async_load:
        return read_image(host, file)
    with noting_failure(file, kind=lib.BB_KIND_IMAGE):
        picture = open_picture_file(file).picture
        job = Job(picture.decode, 4 * picture.width * picture.height, host.loader.pool)
        image = lib.bb_image_new(picture.width, picture.height, 1)
        host.loader.begin(image.handle, fill_later(image, job), "LoadImage", file)
        return int(image.handle)
    return 0
