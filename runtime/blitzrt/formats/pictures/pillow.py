"""Reads the formats that Pillow and its JPEG XL plug-in decode for us, and no others."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFile

from blitzrt import kernels, pillow_internals
from blitzrt.formats import FormatError
from blitzrt.formats.pictures.base import MAX_SIDE, Bitmap, CutPicture, Picture
from blitzrt.formats.pictures.jxl import import_jxl_plugin, jxl_size
from blitzrt.formats.pictures.png_chunks import is_intact
from blitzrt.kernels import Pixels

# Pillow refuses twice this. Picture's limit cannot see an icon's inner file, or a frame's size.
Image.MAX_IMAGE_PIXELS = MAX_SIDE**2 // 2
# What Pillow warns of, such as odd metadata, is nothing that a player can act on.
warnings.filterwarnings("ignore", module=r"PIL\.|pillow_jxl\.")


class Codec(NamedTuple):
    name: str
    module: str
    signature: bytes = b""


JPEG = Codec("JPEG", "PIL.JpegImagePlugin", rb"\xff\xd8\xff")
CODECS = (
    Codec("PNG", "PIL.PngImagePlugin", rb"\x89PNG"),
    JPEG,
    Codec("BMP", "PIL.BmpImagePlugin", rb"BM"),
    Codec("GIF", "PIL.GifImagePlugin", rb"GIF8[79]a"),
    Codec("WEBP", "PIL.WebPImagePlugin", rb"RIFF....WEBP"),
    Codec("AVIF", "PIL.AvifImagePlugin", rb"....ftyp(avi[fs]|mif1|msf1)"),
    Codec("JXL", "pillow_jxl", rb"\xff\x0a|\0\0\0\x0cJXL "),
    Codec("TIFF", "PIL.TiffImagePlugin", rb"II[*+]\0|MM\0[*+]"),
    Codec("QOI", "PIL.QoiImagePlugin", rb"qoif"),
    Codec("XPM", "PIL.XpmImagePlugin", rb"/\* XPM \*/"),
    Codec("PPM", "PIL.PpmImagePlugin", rb"P[1-6]\s"),
    # The header of a TGA file starts like these, but goes on differently.
    Codec("ICO", "PIL.IcoImagePlugin", rb"\0\0\x01\0[^\0]"),
    Codec("CUR", "PIL.CurImagePlugin", rb"\0\0\x02\0[^\0]"),
    Codec("PCX", "PIL.PcxImagePlugin", rb"\x0a[\0\x02-\x05][\0\x01][\x01\x02\x04\x08]"),
)
TGA = Codec("TGA", "PIL.TgaImagePlugin")
SIGNATURES = re.compile(
    b"|".join(b"(?P<%b>%b)" % (codec.name.encode(), codec.signature) for codec in CODECS), re.DOTALL
)
JPEG_2000 = (b"\xff\x4f\xff\x51", b"\0\0\0\x0cjP  ")
REFUSED_TIFF_COMPRESSIONS = {"jpeg", "tiff_jpeg", "tiff_adobe_deflate", "tiff_deflate"}

ANIMATED = {"GIF", "WEBP", "AVIF"}
DEFAULT_DELAY = 100
# These write every pixel, into whatever memory the image has.
DECODED_IN_PLACE = {"JPEG", "TGA"}
# Small enough to stay in the cache, and large enough to need the GIL seldom.
BYTES_AT_ONCE = 1 << 19

PNG_DEPTH_OFFSET = 24
TGA_TYPE_OFFSET, TGA_DEPTH_OFFSET, TGA_DESCRIPTOR_OFFSET = 2, 16, 17
TGA_RUN_LENGTH = 8
WEBP_HEADER_SIZE = 30


@contextmanager
def blaming_the_file(codec: Codec) -> Iterator[None]:
    """Pillow's readers meet damage with errors of many kinds."""
    try:
        yield
    except (FormatError, MemoryError):
        raise
    except Image.DecompressionBombError as error:
        raise FormatError(f"a part of it is past the limit of {MAX_SIDE} pixels a side") from error
    except Exception as error:
        cause = str(error).partition(". ")[0]  # one library goes on to say how to debug itself
        raise FormatError(f"the {codec.name} file is damaged or cut short ({cause})") from error


def load_in_place(image: Image.Image) -> Pixels:
    """Decode an RGB or RGBA image straight into an array: Pillow lays both out as RGBA."""
    pixels = kernels.empty_picture(*image.size)
    return pixels if pillow_internals.decode_into(image, pixels) else to_rgba(image)


def deep_grey_to_rgba(image: Image.Image) -> Pixels:
    """Pillow's own conversion would clip these values rather than scale them."""
    values = np.asarray(image)
    pixels = kernels.empty_picture(*image.size)
    white = 1 if image.mode == "F" else 0xFFFF
    grey = np.nan_to_num(values * np.float32(255 / white)).clip(0, 255) + 0.5
    pixels[..., :3] = grey[..., None]
    pixels[..., 3] = np.where(values == image.info.get("transparency", -1), 0, 255)
    return pixels


def to_rgba(image: Image.Image) -> Pixels:
    image.load()
    if image.mode in ("I", "F") or image.mode.startswith("I;16"):
        return deep_grey_to_rgba(image)
    pixels = kernels.empty_picture(*image.size)
    target = pillow_internals.writable_image(pixels, image.size)
    target.paste(image if image.mode == "RGBA" else image.convert("RGBA"))
    return pixels


def scale_colour_key(image: Image.Image, depth: int) -> None:
    """Pillow brings a PNG's pixels to 8 bits, but leaves the see-through colour as it is."""
    key = image.info.get("transparency")
    if key and image.mode == "L" and depth in (2, 4):
        image.info["transparency"] = key * 255 // (2**depth - 1)
    elif key and image.mode == "RGB" and depth == 16:
        image.info["transparency"] = tuple(channel >> 8 for channel in key)


class PillowPicture(Picture):
    def __init__(self, codec: Codec, data: bytes) -> None:
        self._codec = codec
        self._data = data
        self._opened: list[ImageFile.ImageFile] = []
        if codec.name == "JXL":
            import_jxl_plugin()
            super().__init__(*jxl_size(data))
            return
        with blaming_the_file(codec):
            image = self._open()
        if codec.name == "TIFF" and image.info.get("compression") in REFUSED_TIFF_COMPRESSIONS:
            raise FormatError("TIFF files with Deflate or JPEG compression are not read")
        super().__init__(*image.size)
        self._opened.append(image)

    def _open(self) -> ImageFile.ImageFile:
        """Return the image that the header check left behind, or else a fresh one."""
        if self._opened:
            return self._opened.pop()
        codec = self._codec
        image = pillow_internals.open_as(codec.name, codec.module, self._data, BYTES_AT_ONCE)
        if codec.name == "PNG":
            scale_colour_key(image, self._data[PNG_DEPTH_OFFSET])
        return image

    @cached_property
    def frame_count(self) -> int:  # type: ignore[override]
        if self._codec.name not in ANIMATED:
            return 1
        with blaming_the_file(self._codec):
            return getattr(self._open(), "n_frames", 1)

    def decode(self) -> Bitmap:
        with blaming_the_file(self._codec):
            return self._bitmap(self._open())

    def for_later(self) -> Picture | None:
        return self if self._codec.name == "PNG" and is_intact(self._data) else None

    def decode_frames(self, frames: range) -> list[tuple[Bitmap, int]]:
        if self.frame_count == 1:
            return super().decode_frames(frames)
        decoded = []
        with blaming_the_file(self._codec):
            image = self._open()
            for frame in frames:
                image.seek(frame)
                bitmap = self._bitmap(image)
                decoded.append((bitmap, int(image.info.get("duration") or DEFAULT_DELAY)))
        return decoded

    def _bitmap(self, image: ImageFile.ImageFile) -> Bitmap:
        in_place = self._codec.name in DECODED_IN_PLACE and image.mode in ("RGB", "RGBA")
        pixels = load_in_place(image) if in_place else to_rgba(image)
        if pixels.shape[:2] != (self.height, self.width):
            raise FormatError(f"the {self._codec.name} file's picture is not of the size it names")
        return Bitmap(pixels, image.has_transparency_data)


class TgaPicture(PillowPicture):
    def decode(self) -> Bitmap:
        try:
            pixels, has_alpha = super().decode()
        except FormatError:
            if not self._data[TGA_TYPE_OFFSET] & TGA_RUN_LENGTH:
                raise
            return TgaPicture(TGA, self._without_runs()).decode()
        # A header that counts no alpha bits is believed only where all alphas are the same.
        counts_alpha_bits = self._data[TGA_DESCRIPTOR_OFFSET] & 0xF
        if has_alpha and not counts_alpha_bits and np.ptp(pixels[..., 3]) == 0:
            kernels.make_opaque(pixels)
            has_alpha = False
        return Bitmap(pixels, has_alpha)

    def _without_runs(self) -> bytes:
        depth = self._data[TGA_DEPTH_OFFSET]
        with blaming_the_file(TGA):
            start, pixels = pillow_internals.expand_tga_runs(self._open(), self._data, depth)
        header = bytearray(self._data[:start])
        header[TGA_TYPE_OFFSET] &= ~TGA_RUN_LENGTH
        return bytes(header) + pixels


def decode_jpeg_coarsely(data: bytes) -> None:
    """Raises FormatError wherever decoding it in full would."""
    with blaming_the_file(JPEG):
        image = pillow_internals.open_as(JPEG.name, JPEG.module, data, BYTES_AT_ONCE)
        image.draft("L", (1, 1))
        image.load()


def is_cut_short(codec: Codec, data: bytes) -> bool:
    """The libraries of these two formats take a missing end for a fault in the header."""
    if codec.name == "WEBP":
        return WEBP_HEADER_SIZE <= len(data) < 8 + int.from_bytes(data[4:8], "little")
    if codec.name == "AVIF":
        box = data.find(b"mdat") - 4
        return box > 0 and len(data) < box + int.from_bytes(data[box : box + 4], "big")
    return False


def open_with_pillow(data: bytes, name: str) -> Picture:
    if match := SIGNATURES.match(data):
        codec = next(c for c in CODECS if match[c.name] is not None)
        try:
            return PillowPicture(codec, data)
        except FormatError:
            if is_cut_short(codec, data):
                return CutPicture(codec.name)
            raise
    if name.lower().endswith(".tga"):
        return TgaPicture(TGA, data)
    if data.startswith(JPEG_2000):
        raise FormatError("JPEG 2000 files are not read")
    raise FormatError("it is not a picture file of a known format")
