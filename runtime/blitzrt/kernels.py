"""The C pixel kernels, for numpy arrays. Each call releases the GIL.

A picture is an array of shape (height, width, 4): RGBA bytes, or half floats for HDR.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from enum import IntEnum
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from blitznative.kernels_ffi import ffi
from numpy.typing import DTypeLike, NDArray

from blitzrt.platform import system

Pixels: TypeAlias = NDArray[np.uint8]
Picture: TypeAlias = NDArray[Any]
Bytes: TypeAlias = bytes | bytearray | memoryview | NDArray[np.uint8]

_CACHE_LINE = 64

_lib = ffi.dlopen(system.KERNELS_LIBRARY)


class BlockFormat(IntEnum):
    BC1 = _lib.PX_BC1
    BC2 = _lib.PX_BC2
    BC3 = _lib.PX_BC3
    BC4 = _lib.PX_BC4
    BC4_SIGNED = _lib.PX_BC4_SIGNED
    BC5 = _lib.PX_BC5
    BC5_SIGNED = _lib.PX_BC5_SIGNED
    BC6H = _lib.PX_BC6H
    BC6H_SIGNED = _lib.PX_BC6H_SIGNED
    BC7 = _lib.PX_BC7

    @property
    def block_bytes(self) -> int:
        """The size of a block of 4 x 4 pixels."""
        return int(_lib.px_block_bytes(self))

    @property
    def is_hdr(self) -> bool:
        return self in (BlockFormat.BC6H, BlockFormat.BC6H_SIGNED)

    def byte_count(self, width: int, height: int) -> int:
        return ((width + 3) // 4) * ((height + 3) // 4) * self.block_bytes


class InstructionSet(IntEnum):
    PORTABLE = _lib.PX_PORTABLE
    NEON = _lib.PX_NEON
    AVX2 = _lib.PX_AVX2
    AVX512 = _lib.PX_AVX512


class AlphaRule(IntEnum):
    KEEP = _lib.PX_KEEP_ALPHA
    MASK_BLACK = _lib.PX_MASK_BLACK
    FROM_BRIGHTNESS = _lib.PX_ALPHA_FROM_BRIGHTNESS
    WHITE_WITH_ALPHA = _lib.PX_WHITE_WITH_ALPHA


class Packing(NamedTuple):
    """As `unpack` takes it."""

    pixel_bytes: int
    masks: Sequence[int]
    pitch: int
    bottom_up: bool = False


class PngFilters(NamedTuple):
    """Inflated rows of 8-bit RGB or RGBA."""

    pixel_bytes: int
    last_row: Pixels
    """The RGBA of the row before, or zeros. It becomes that of the last row decoded."""


class Rows(NamedTuple):
    """Rows of a picture, as a file has them."""

    data: Bytes
    width: int
    height: int
    coding: BlockFormat | Packing | PngFilters
    turn: AbstractContextManager[object] = nullcontext()
    """Is entered while they are decoded."""


def instruction_sets() -> list[InstructionSet]:
    """Return those that this processor has. The kernels use the last."""
    return [candidate for candidate in InstructionSet if _lib.px_has_instruction_set(candidate)]


@contextmanager
def using(instruction_set: InstructionSet) -> Iterator[None]:
    """Switch the whole process to an instruction set, for a test or a benchmark."""
    if instruction_set not in instruction_sets():
        raise ValueError(f"this processor lacks {instruction_set.name}")
    _lib.px_use_instruction_set(instruction_set)
    try:
        yield
    finally:
        _lib.px_use_instruction_set(instruction_sets()[-1])


def empty_picture(width: int, height: int, dtype: DTypeLike = np.uint8) -> Picture:
    """Return a picture that starts on a cache line, where vector stores are fastest."""
    shape = (height, width, 4)
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.empty(size + _CACHE_LINE, np.uint8)
    offset = -int(ffi.cast("uintptr_t", ffi.from_buffer(memory))) % _CACHE_LINE
    return np.ndarray(shape, dtype, memory, offset)


def decode_blocks(
    block_format: BlockFormat, blocks: Bytes, width: int, height: int, out: Picture | None = None
) -> Picture:
    """Return RGBA bytes, or half floats for BC6H. BC4 is grey, and BC5 gets its blue rebuilt."""
    source = _readable(blocks, block_format.byte_count(width, height))
    dtype = np.float16 if block_format.is_hdr else np.uint8
    if out is None:
        out = empty_picture(width, height, dtype)
    elif out.shape != (height, width, 4):
        raise ValueError(f"{width} x {height} pixels do not fit an array of shape {out.shape}")
    _lib.px_decode_blocks(block_format, source, width, height, _pixels(out, dtype, writable=True))
    return out


def blocks_see_through(block_format: BlockFormat, blocks: Bytes, width: int, height: int) -> bool:
    """Tell whether the decoded picture would have an alpha below 255."""
    source = _readable(blocks, block_format.byte_count(width, height))
    return bool(_lib.px_blocks_see_through(block_format, source, width, height))


def keep_bc7_opaque(blocks: Bytes, pixels: Pixels) -> bytearray:
    """Return an encoder's blocks, mended so that those of opaque pixels are opaque."""
    height, width = pixels.shape[:2]
    if height % 4 or width % 4:
        raise ValueError("expected whole blocks")
    mended = bytearray(blocks)
    _lib.px_keep_bc7_opaque(_readable(mended, width * height), _pixels(pixels), width, height)
    return mended


def unpack(
    packed: Bytes,
    width: int,
    height: int,
    pixel_bytes: int,
    masks: Sequence[int],
    pitch: int | None = None,
    *,
    bottom_up: bool = False,
) -> Pixels:
    """Return the RGBA that four bit masks select from little-endian pixels of 1 to 4 bytes.

    A mask of 0 gives 0, or 255 for alpha; for grey, repeat one mask. Rows lie `pitch` bytes apart.
    """
    pitch = width * pixel_bytes if pitch is None else pitch
    source = _readable(packed, _packed_size(width, height, Packing(pixel_bytes, masks, pitch)))
    out = empty_picture(width, height)
    _lib.px_unpack(source, pitch, pixel_bytes, list(masks), width, height, bottom_up, _pixels(out))
    return out


def make_levels(
    rows: Rows, levels: Sequence[Pixels], rule: AlphaRule = AlphaRule.KEEP, *, srgb: bool = False
) -> None:
    """Decode into the first level, apply the rule and make the other levels, all in one pass.

    A level is an array of rows of bytes, which may be padded. It is never read. Raises ValueError
    if a row of PNG has an unknown filter.
    """
    width, height = rows.width, rows.height
    targets = []
    for level in levels:
        if level.shape != (height, 4 * width) or level.strides[1] != 1:
            raise ValueError(f"expected a level of {width} x {height} pixels")
        targets.append((_address(level), width, height, level.strides[0]))
        width, height = max(1, width // 2), max(1, height // 2)
    fields = _describe(rows)
    scratch = ffi.from_buffer("uint8_t[]", np.empty(_lib.px_scratch_bytes(rows.width), np.uint8))
    with rows.turn:
        if not _lib.px_make_levels([fields], rule, srgb, targets, len(targets), scratch):
            raise ValueError("a row has an unknown filter")


def mips_below(picture: Picture, *, srgb: bool = False, count: int | None = None) -> list[Picture]:
    """Return the levels below a picture: all of them down to 1 x 1, or the first `count`.

    Each pixel is the mean of 2 x 2, so the last row or column of an odd size is left out.
    With `srgb`, colours are averaged as linear values; half floats always are.
    """
    height, width = picture.shape[:2]
    if not picture.size:
        return []
    picture = np.ascontiguousarray(picture)
    numbers = range(1, max(width, height).bit_length())[:count]
    shapes = [(max(1, height >> level), max(1, width >> level), 4) for level in numbers]
    # One allocation for all, since each would cost as much as making a small level.
    starts = [0, *accumulate(rows * columns * 4 * picture.itemsize for rows, columns, _ in shapes)]
    memory = empty_picture(starts.pop() // 4, 1)
    levels = [
        np.ndarray(shape, picture.dtype, memory, at)
        for shape, at in zip(shapes, starts, strict=True)
    ]
    if picture.dtype == np.float16:
        for above, below in pairwise([picture, *levels]):
            _halve_floats(above, below)
    else:
        first = _pixels(memory)
        pointers = [_pixels(picture), *(first + start for start in starts)]
        _lib.px_make_mips(pointers, len(levels), width, height, srgb)
    return levels


def see_through(pixels: Pixels) -> bool:
    """Tell whether any alpha is below 255."""
    return bool(_lib.px_see_through(_pixels(np.ascontiguousarray(pixels)), pixels.size // 4))


def make_opaque(pixels: Pixels) -> None:
    _lib.px_make_opaque(_pixels(pixels, writable=True), pixels.size // 4)


def mask_black(pixels: Pixels) -> None:
    """Make pure black see-through and all else opaque, in place."""
    _lib.px_mask_black(_pixels(pixels, writable=True), pixels.size // 4)


def alpha_from_brightness(pixels: Pixels) -> None:
    """Set alpha to the mean of red, green and blue, in place."""
    _lib.px_alpha_from_brightness(_pixels(pixels, writable=True), pixels.size // 4)


def _describe(rows: Rows) -> dict[str, Any]:
    """Return the fields of a PxRows."""
    data, width, height, coding, _ = rows
    fields: dict[str, Any] = {"width": width, "height": height}
    if isinstance(coding, Packing):
        size = _packed_size(width, height, coding)
        fields |= coding._asdict() | {"coding": _lib.PX_PACKED, "masks": list(coding.masks)}
    elif isinstance(coding, PngFilters):
        pitch = 1 + width * coding.pixel_bytes
        size = pitch * height
        fields |= {"coding": _lib.PX_PNG, "pitch": pitch, "pixel_bytes": coding.pixel_bytes}
        fields["last_row"] = _readable(coding.last_row, 4 * width)
    elif coding.is_hdr:
        raise ValueError("BC6H does not decode to bytes")
    else:
        size = coding.byte_count(width, height)
        fields |= {"coding": _lib.PX_BLOCKS, "pitch": coding.byte_count(width, 1), "format": coding}
    return fields | {"bytes": _readable(data, size)}


def _packed_size(width: int, height: int, packing: Packing) -> int:
    pixel_bytes, masks, pitch, _ = packing
    if not 1 <= pixel_bytes <= 4 or len(masks) != 4 or pitch < width * pixel_bytes:
        raise ValueError("expected pixels of 1 to 4 bytes, four masks and rows that do not overlap")
    return pitch * (height - 1) + width * pixel_bytes


def _address(rows: Pixels) -> Any:
    return ffi.from_buffer("uint8_t[]", rows[0], require_writable=True)


def _halve_floats(above: Picture, below: Picture) -> None:
    height, width = below.shape[:2]
    rows, columns = min(2, above.shape[0]), min(2, above.shape[1])
    squares = above[: rows * height, : columns * width].reshape(height, rows, width, columns, 4)
    with np.errstate(invalid="ignore"):
        below[...] = squares.mean(axis=(1, 3), dtype=np.float32)


def _readable(data: Bytes, needed: int) -> Any:
    pointer = ffi.from_buffer("uint8_t[]", data)
    if len(pointer) < needed:
        raise ValueError(f"expected {needed} bytes of pixels, but there are {len(pointer)}")
    return pointer


def _pixels(picture: Picture, dtype: DTypeLike = np.uint8, *, writable: bool = False) -> Any:
    if picture.dtype != dtype or picture.shape[-1] != 4 or not picture.flags.c_contiguous:
        raise ValueError(f"expected contiguous RGBA of {np.dtype(dtype)}")
    return ffi.from_buffer("uint8_t[]", picture, require_writable=writable)
