"""Writes picture files, in the format that a file's ending names."""

import io
import math
import struct
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image, PngImagePlugin

from blitzrt import kernels
from blitzrt.drafts import replacing
from blitzrt.formats import FormatError
from blitzrt.formats.pictures import bmp, dds
from blitzrt.formats.pictures.dds_writing import encode_dds, pack
from blitzrt.formats.pictures.jxl import import_jxl_plugin
from blitzrt.formats.pictures.save_settings import SaveSettings
from blitzrt.kernels import Pixels
from blitzrt.pillow_internals import larger_encoder_block

Encoder = Callable[[Pixels, SaveSettings, str], bytes]
"""Takes the pixels, the settings and the credit for the metadata, which may be empty."""

DEFAULT_SETTINGS = SaveSettings()
ALL_LEVELS = 16

# The file header and version 4 of the picture's, which is the first to name an alpha mask.
BMP_HEADER = struct.Struct("<2sI4xI IiiHHIIii8x4I4s48x")
BMP_FILE_HEADER_SIZE = 14
BMP_PIXELS_PER_METRE = 3780


def encode_bmp(pixels: Pixels, _settings: SaveSettings, _credit: str) -> bytes:
    height, width = pixels.shape[:2]
    header = BMP_HEADER.pack(
        *(b"BM", BMP_HEADER.size + pixels.size, BMP_HEADER.size),
        *(BMP_HEADER.size - BMP_FILE_HEADER_SIZE, width, height, 1, 32, bmp.BIT_FIELDS),
        *(pixels.size, BMP_PIXELS_PER_METRE, BMP_PIXELS_PER_METRE, *dds.BGRA8.masks, b"BGRs"),
    )
    return header + pack(dds.BGRA8, pixels[::-1])


def with_pillow(pixels: Pixels, name: str, credit: str, *, alpha: bool, **options: Any) -> bytes:
    image = Image.fromarray(pixels)
    if credit:
        exif = Image.Exif()
        exif[ExifTags.Base.ImageDescription] = exif[ExifTags.Base.Software] = credit
        options["exif"] = exif.tobytes()
    file = io.BytesIO()
    (image if alpha else image.convert("RGB")).save(file, name, **options)
    return file.getvalue()


def encode_png(pixels: Pixels, settings: SaveSettings, credit: str) -> bytes:
    chunks = PngImagePlugin.PngInfo()
    if credit:
        chunks.add_text("Software", credit)
    options = {"compress_level": settings.compression, "pnginfo": chunks}
    return with_pillow(pixels, "PNG", credit, alpha=kernels.see_through(pixels), **options)


def encode_jpeg(pixels: Pixels, settings: SaveSettings, credit: str) -> bytes:
    options = {
        "quality": settings.quality,
        "subsampling": settings.subsampling,
        "progressive": settings.progressive,
    }
    # A progressive JPEG must fit one block, and Pillow's guess is too small for fine detail.
    with larger_encoder_block(pixels.nbytes) if settings.progressive else nullcontext():
        return with_pillow(pixels, "JPEG", credit, alpha=False, **options)


def encode_webp(pixels: Pixels, settings: SaveSettings, credit: str) -> bytes:
    lossless = bool(settings.lossless)
    options = {"quality": settings.quality, "lossless": lossless, "exact": lossless}
    return with_pillow(pixels, "WEBP", credit, alpha=kernels.see_through(pixels), **options)


def jxl_quality(distance: float) -> float:
    """The plug-in takes only a quality, so this undoes libjxl's way from there to a distance."""
    if distance <= 6.4:
        return min(99.9, 100 - (distance - 0.1) / 0.09)
    square, linear = 53 / 3000, 23 / 20
    return (linear - math.sqrt(linear**2 - 4 * square * (25 - distance))) / (2 * square)


def encode_jxl(pixels: Pixels, settings: SaveSettings, credit: str) -> bytes:
    import_jxl_plugin()
    if settings.distance is None:
        quality, perfect = min(99.9, settings.quality), settings.quality == 100
    else:
        quality, perfect = jxl_quality(settings.distance), settings.distance == 0
    lossless = perfect if settings.lossless is None else settings.lossless
    options = {"quality": quality, "lossless": lossless, "effort": settings.effort}
    return with_pillow(pixels, "JXL", credit, alpha=kernels.see_through(pixels), **options)


def encode_tga(pixels: Pixels, settings: SaveSettings, _credit: str) -> bytes:
    return with_pillow(pixels, "TGA", "", alpha=True, rle=settings.rle)


def encode_dds_by_settings(pixels: Pixels, settings: SaveSettings, _credit: str) -> bytes:
    level_count = settings.levels or (ALL_LEVELS if settings.mipmaps else 1)
    return encode_dds(pixels, settings.format, level_count, srgb=settings.srgb)


ENCODERS: dict[str, Encoder] = {
    ".png": encode_png,
    ".jpg": encode_jpeg,
    ".jpeg": encode_jpeg,
    ".webp": encode_webp,
    ".jxl": encode_jxl,
    ".tga": encode_tga,
    ".dds": encode_dds_by_settings,
}


def encoder_for(path: Path) -> Encoder:
    """Raises FormatError for a format that is refused."""
    ending = path.suffix.lower()
    if ending == ".avif":
        raise FormatError("AVIF files are not written")
    return ENCODERS.get(ending, encode_bmp)


def save_picture(
    pixels: Pixels, path: Path, settings: SaveSettings = DEFAULT_SETTINGS, title: str = ""
) -> None:
    """Save RGBA pixels, on any thread. Raises FormatError, which says why nothing was written."""
    credit = f"Generated by {title or 'blitzc'}" if settings.metadata else ""
    try:
        content = encoder_for(path)(pixels, settings, credit)
        with replacing(path) as file:
            file.write(content)
    except OSError as error:
        raise FormatError(error.strerror or str(error)) from error
    except (ValueError, RuntimeError) as error:
        raise FormatError(f"the picture cannot be stored in this format ({error})") from error
