"""FreeImage.dll: loads, converts and saves pictures. What gives out an address is left out."""

import warnings
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps

from blitzrt.drafts import replacing
from blitzrt.errors import BlitzError
from blitzrt.native import lib, resolve_path
from blitzrt.stand_ins import exported
from blitzrt.toolbox.bitmaps import Bitmaps

Resampling = Image.Resampling


class Format(NamedTuple):
    name: str
    """Pillow's."""
    suffixes: str
    is_written: bool = True


UNKNOWN, JPEG = -1, 2
FORMATS = {
    0: Format("BMP", "bmp"),
    1: Format("ICO", "ico"),
    JPEG: Format("JPEG", "jpg jpeg jpe jif"),
    10: Format("PCX", "pcx", is_written=False),
    13: Format("PNG", "png"),
    14: Format("PPM", "ppm"),
    17: Format("TGA", "tga targa"),
    18: Format("TIFF", "tif tiff"),
    20: Format("PSD", "psd", is_written=False),
    24: Format("DDS", "dds", is_written=False),
    25: Format("GIF", "gif"),
    35: Format("WEBP", "webp"),
}
JPEG_QUALITIES = {0x800: 10, 0x400: 25, 0x200: 50, 0x100: 75, 0x80: 100}
FILTERS = [
    *(Resampling.BOX, Resampling.BICUBIC, Resampling.BILINEAR),
    *(Resampling.BICUBIC, Resampling.BICUBIC, Resampling.LANCZOS),
]
DEPTHS = {"1": 1, "L": 8, "P": 8, "RGB": 24, "RGBA": 32}
# By depth: Pillow's mode, and the order of the bytes.
RAW_MODES = {8: ("L", "L"), 24: ("RGB", "BGR"), 32: ("RGBA", "BGRA")}
FAILURES = (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError)


def fits(width: int, height: int) -> bool:
    return min(width, height) > 0 and max(width, height) <= lib.BB_MAX_PICTURE_SIDE


def open_picture(file: bytes, formats: list[str]) -> Image.Image:
    if not (path := resolve_path(file)).is_file():
        raise OSError(f'there is no file "{path}"')
    with warnings.catch_warnings(action="ignore"):  # of sizes that are within our limit
        return Image.open(path, formats=formats)


def in_full_color(picture: Image.Image) -> Image.Image:
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


def raw_modes(depth: int) -> tuple[str, str]:
    if depth not in RAW_MODES:
        raise BlitzError(f"the depth must be 8, 24 or 32, not {depth}")
    return RAW_MODES[depth]


def require_rows(bank: memoryview, width: int, height: int, pitch: int, depth: int) -> None:
    if pitch < width * depth // 8 or len(bank) < pitch * (height - 1) + width * depth // 8:
        raise BlitzError(f"a bank of {len(bank)} bytes with rows of {pitch} is too small")


@exported("FreeImage_GetFIFFromFilename")
def format_of_name(file: bytes) -> int:
    """Gives the number of the format that a file's suffix names; -1 if it is unknown."""
    suffix = file.rpartition(b".")[2].lower().decode("latin-1")
    return next((n for n, known in FORMATS.items() if suffix in known.suffixes.split()), UNKNOWN)


@exported("FreeImage_GetFileType")
def get_file_type(file: bytes) -> int:
    """Gives the number of the format that a file's content has; -1 if it is unknown."""
    numbers = {known.name: number for number, known in FORMATS.items()}
    try:
        with open_picture(file, list(numbers)) as picture:
            return numbers.get(picture.format or "", UNKNOWN)
    except FAILURES:
        return UNKNOWN


@exported("FreeImage_FIFSupportsReading")
def supports_reading(kind: int) -> int:
    """Whether a format can be loaded."""
    return kind in FORMATS


@exported("FreeImage_FIFSupportsWriting")
def supports_writing(kind: int) -> int:
    """Whether a format can be saved."""
    return kind in FORMATS and FORMATS[kind].is_written


@exported("FreeImage_Load")
def load(bitmaps: Bitmaps, kind: int, file: bytes) -> int:
    """Loads BMP, ICO, JPEG, PCX, PNG, PPM, TGA, TIFF, PSD, DDS, GIF or WebP; 0 on failure."""
    try:
        if kind not in FORMATS:
            raise ValueError(f"format {kind} is unknown")
        with open_picture(file, [FORMATS[kind].name]) as picture:
            if not fits(*picture.size):
                raise ValueError(f"a picture has at most {lib.BB_MAX_PICTURE_SIDE} pixels a side")
            return bitmaps.add(picture.copy() if picture.mode in DEPTHS else in_full_color(picture))
    except FAILURES as error:
        bitmaps.last_message = str(error)
        return 0


@exported("FreeImage_Save")
def save(bitmaps: Bitmaps, kind: int, bitmap: int, file: bytes, flags: int) -> int:
    """Saves any of those but PCX, PSD and DDS. A failure gives 0, and leaves the older file."""
    content, settings = BytesIO(), {}
    try:
        if not bitmap or not supports_writing(kind):
            raise ValueError(f"bitmap {bitmap} cannot be saved in format {kind}")
        if kind == JPEG:
            named = (quality for flag, quality in JPEG_QUALITIES.items() if flags & flag)
            settings["quality"] = next(named, min(flags & 0x7F, 100) or 75)
        elif FORMATS[kind].name == "PNG":
            settings["compress_level"] = 1  # games save only to load again, while the player waits
        bitmaps[bitmap].save(content, FORMATS[kind].name, **settings)
        with replacing(resolve_path(file)) as draft:
            draft.write(content.getbuffer())
    except FAILURES as error:
        bitmaps.last_message = str(error)
        return 0
    return 1


@exported("FreeImage_GetLastMessage")
def get_last_message(bitmaps: Bitmaps) -> str:
    """Says why the latest load or save has failed."""
    return bitmaps.last_message


@exported("FreeImage_Allocate")
def allocate(bitmaps: Bitmaps, width: int, height: int, depth: int) -> int:
    """Makes a black bitmap of 8, 24 or 32 bits."""
    return fits(width, height) and bitmaps.add(Image.new(raw_modes(depth)[0], (width, height)))


@exported("FreeImage_Unload")
def unload(bitmaps: Bitmaps, bitmap: int) -> None:
    """Frees a bitmap."""
    bitmaps.pop(bitmap, None)


@exported("FreeImage_Clone")
def clone(bitmaps: Bitmaps, bitmap: int) -> int:
    """Copies a bitmap."""
    return bitmap and bitmaps.add(bitmaps[bitmap].copy())


@exported("FreeImage_GetWidth")
def get_width(bitmaps: Bitmaps, bitmap: int) -> int:
    """Gives a bitmap's width."""
    return bitmap and bitmaps[bitmap].width


@exported("FreeImage_GetHeight")
def get_height(bitmaps: Bitmaps, bitmap: int) -> int:
    """Gives a bitmap's height."""
    return bitmap and bitmaps[bitmap].height


@exported("FreeImage_GetBPP")
def get_bpp(bitmaps: Bitmaps, bitmap: int) -> int:
    """Gives the bits of a pixel."""
    return bitmap and DEPTHS[bitmaps[bitmap].mode]


@exported("FreeImage_GetPitch")
def get_pitch(bitmaps: Bitmaps, bitmap: int) -> int:
    """Gives the bytes of a row, rounded up to a multiple of 4."""
    return (get_width(bitmaps, bitmap) * get_bpp(bitmaps, bitmap) + 31) // 32 * 4


@exported("FreeImage_IsTransparent")
def is_transparent(bitmaps: Bitmaps, bitmap: int) -> int:
    """Whether a bitmap has alpha or a clear colour."""
    return bitmap and bitmaps[bitmap].has_transparency_data


@exported("FreeImage_ConvertToGreyscale")
def convert_to_greyscale(bitmaps: Bitmaps, bitmap: int) -> int:
    """Makes a copy in grey."""
    return bitmap and bitmaps.add(in_full_color(bitmaps[bitmap]).convert("L"))


@exported("FreeImage_ConvertTo24Bits")
def convert_to24_bits(bitmaps: Bitmaps, bitmap: int) -> int:
    """Makes a copy with 24 bits."""
    return bitmap and bitmaps.add(in_full_color(bitmaps[bitmap]).convert("RGB"))


@exported("FreeImage_ConvertTo32Bits")
def convert_to32_bits(bitmaps: Bitmaps, bitmap: int) -> int:
    """Makes a copy with 32 bits."""
    return bitmap and bitmaps.add(in_full_color(bitmaps[bitmap]).convert("RGBA"))


@exported("FreeImage_Rescale")
def rescale(bitmaps: Bitmaps, bitmap: int, width: int, height: int, kind: int) -> int:
    """Makes a copy of another size. The three cubic filters are one here."""
    if not (bitmap and fits(width, height) and 0 <= kind < len(FILTERS)):
        return 0
    picture = bitmaps[bitmap] if bitmaps[bitmap].mode == "L" else in_full_color(bitmaps[bitmap])
    # Band by band, or Pillow would weigh the colours by alpha and blacken what is clear.
    bands = [band.resize((width, height), FILTERS[kind]) for band in picture.split()]
    return bitmaps.add(Image.merge(picture.mode, bands))


@exported("FreeImage_Copy")
def copy(bitmaps: Bitmaps, bitmap: int, left: int, top: int, right: int, bottom: int) -> int:
    """Copies a rectangle; 0 if it is not inside."""
    (left, right), (top, bottom) = sorted((left, right)), sorted((top, bottom))
    width, height = get_width(bitmaps, bitmap), get_height(bitmaps, bitmap)
    is_inside = 0 <= left < right <= width and 0 <= top < bottom <= height
    return is_inside and bitmaps.add(bitmaps[bitmap].crop((left, top, right, bottom)))


@exported("FreeImage_FlipHorizontal")
def flip_horizontal(bitmaps: Bitmaps, bitmap: int) -> int:
    """Swaps left and right."""
    if bitmap:
        bitmaps[bitmap] = ImageOps.mirror(bitmaps[bitmap])
    return bitmap != 0


@exported("FreeImage_FlipVertical")
def flip_vertical(bitmaps: Bitmaps, bitmap: int) -> int:
    """Turns a bitmap upside down."""
    if bitmap:
        bitmaps[bitmap] = ImageOps.flip(bitmaps[bitmap])
    return bitmap != 0


@exported("FreeImage_ConvertFromRawBits")
def convert_from_raw_bits(
    bitmaps: Bitmaps,
    bank: memoryview,
    width: int,
    height: int,
    pitch: int,
    depth: int,
    _red: int,
    _green: int,
    _blue: int,
    top_down: bool,
) -> int:
    """Makes a bitmap of a bank's rows of grey, BGR or BGRA."""
    if not fits(width, height):
        return 0
    mode, order = raw_modes(depth)
    require_rows(bank, width, height, pitch, depth)
    rows, step = bytes(bank), 1 if top_down else -1
    return bitmaps.add(Image.frombytes(mode, (width, height), rows, "raw", order, pitch, step))


@exported("FreeImage_ConvertToRawBits")
def convert_to_raw_bits(
    bitmaps: Bitmaps,
    bank: memoryview,
    bitmap: int,
    pitch: int,
    depth: int,
    _red: int,
    _green: int,
    _blue: int,
    top_down: bool,
) -> None:
    """Writes a bitmap into a bank, as rows of grey, BGR or BGRA."""
    if not bitmap:
        return
    mode, order = raw_modes(depth)
    picture = in_full_color(bitmaps[bitmap]).convert(mode)
    require_rows(bank, *picture.size, pitch, depth)
    rows, size = picture.tobytes("raw", order, 0, 1 if top_down else -1), picture.width * depth // 8
    for y in range(picture.height):
        bank[y * pitch : y * pitch + size] = rows[y * size : (y + 1) * size]
