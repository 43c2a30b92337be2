"""Reads the size of a JPEG XL file, which its library tells only after decoding all of it."""

import importlib

from blitzrt.formats import FormatError, MissingLibraryError

CODESTREAM_MAGIC = b"\xff\x0a"
ASPECT_RATIOS = ((1, 1), (12, 10), (4, 3), (3, 2), (16, 9), (5, 4), (2, 1))
FIRST_TURNED_ORIENTATION = 5


def import_jxl_plugin() -> None:
    try:
        importlib.import_module("pillow_jxl")
    except ModuleNotFoundError as error:
        raise MissingLibraryError(
            "it needs pillow-jxl-plugin, which a bundle has if its media or source name a .jxl file"
        ) from error


def codestream_start(data: bytes) -> bytes:
    """Return the first bytes of the codestream, which may lie in a container's box."""
    offset = 0
    while not data.startswith(CODESTREAM_MAGIC, offset):
        size, kind = int.from_bytes(data[offset : offset + 4], "big"), data[offset + 4 : offset + 8]
        header_size = 8
        if size == 1:
            size, header_size = int.from_bytes(data[offset + 8 : offset + 16], "big"), 16
        if kind in (b"jxlc", b"jxlp"):
            offset += header_size + (4 if kind == b"jxlp" else 0)
            break
        if size < header_size:
            raise FormatError("the JPEG XL file holds no picture")
        offset += size
    return data[offset + len(CODESTREAM_MAGIC) : offset + 16]


def jxl_size(data: bytes) -> tuple[int, int]:
    bits = int.from_bytes(codestream_start(data), "little")

    def take(count: int) -> int:
        nonlocal bits
        bits, value = divmod(bits, 1 << count)
        return value

    in_eights = take(1)

    def take_side() -> int:
        return 8 * (take(5) + 1) if in_eights else take((9, 13, 18, 30)[take(2)]) + 1

    height = take_side()
    if ratio := take(3):
        across, down = ASPECT_RATIOS[ratio - 1]
        width = height * across // down
    else:
        width = take_side()
    all_default = take(1)
    orientation = take(3) + 1 if not all_default and take(1) else 1
    return (height, width) if orientation >= FIRST_TURNED_ORIENTATION else (width, height)
