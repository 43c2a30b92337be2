"""The installed fonts, from GDI, which knows each by all the names that Blitz3D took for it."""

import ctypes
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_byte, c_int, c_uint16, c_uint32, c_void_p, c_wchar
from functools import cache

assert sys.platform == "win32"

Face = tuple[bytes, int]
"""A font file's content, and which of its faces."""

GENERIC = {"monospace": "Courier New", "serif": "Times New Roman", "sans-serif": "Arial"}
# Between them they have the scripts that Windows comes with.
FOR_OTHER_SCRIPTS = (
    *("Segoe UI", "MS Gothic", "SimSun", "Malgun Gothic", "Microsoft YaHei", "Microsoft JhengHei"),
    *("Leelawadee UI", "Nirmala UI", "Ebrima", "Gadugi", "Segoe UI Symbol"),
)
FOR_EMOJI = ("Segoe UI Emoji",)

LONGEST_NAME = 31
NORMAL, BOLD = 400, 700
ANY_CHARSET = 1
OUTLINES_ONLY = 8  # with 7, for TrueType alone, GDI would replace a face of PostScript outlines
POSTSCRIPT_TYPE, TRUETYPE_TYPE = 2, 4
MARK_MISSING, MISSING = 1, 0xFFFF
WHOLE_FACE, WHOLE_COLLECTION = 0, int.from_bytes(b"ttcf", "little")
COLLECTION_HEADER = struct.Struct(">8xI")


class LogFont(ctypes.Structure):
    _fields_ = (
        ("size_and_angles", c_int * 4),
        ("weight", c_int),
        ("italic", c_byte),
        ("lines", c_byte * 2),
        ("charset", c_byte),
        ("precision", c_byte),
        ("rest", c_byte * 3),
        ("family", c_wchar * (LONGEST_NAME + 1)),
    )


Visitor = ctypes.WINFUNCTYPE(c_int, c_void_p, c_void_p, c_uint32, c_void_p)


@cache
def gdi() -> ctypes.WinDLL:
    library = ctypes.WinDLL("gdi32")
    for function in (library.CreateCompatibleDC, library.CreateFontIndirectW, library.SelectObject):
        function.restype = c_void_p
    return library


@cache
def device() -> c_void_p:
    return c_void_p(gdi().CreateCompatibleDC(None))


def describe(family: str, bold: bool = False, italic: bool = False) -> LogFont:
    style = {"weight": BOLD if bold else NORMAL, "italic": italic}
    return LogFont(family=family, charset=ANY_CHARSET, precision=OUTLINES_ONLY, **style)


@contextmanager
def selected(font: LogFont) -> Iterator[None]:
    handle = c_void_p(gdi().CreateFontIndirectW(byref(font)))
    earlier = c_void_p(gdi().SelectObject(device(), handle))
    try:
        yield
    finally:
        gdi().SelectObject(device(), earlier)
        gdi().DeleteObject(handle)


def families_like(family: str) -> list[str]:
    """Return it if it is installed with outlines. The empty name stands for every family."""
    found: list[str] = []

    def visit(font: int, _metrics: int, kind: int, _context: int) -> bool:
        name = LogFont.from_address(font).family
        is_for_vertical_writing = name.startswith("@")
        if kind & (POSTSCRIPT_TYPE | TRUETYPE_TYPE) and not is_for_vertical_writing:
            found.append(name)
        return True

    gdi().EnumFontFamiliesExW(device(), byref(describe(family)), Visitor(visit), None, 0)
    return sorted(set(found))


@cache
def has_family(family: str) -> bool:
    is_name = 0 < len(family.encode("utf-16-le", "replace")) <= 2 * LONGEST_NAME
    return is_name and family.isprintable() and bool(families_like(family))


def font_data(part: int) -> bytes:
    size = gdi().GetFontData(device(), part, 0, None, 0)
    data = ctypes.create_string_buffer(max(size, 0))
    gdi().GetFontData(device(), part, 0, data, len(data))
    return data.raw


@cache
def face_of(family: str, bold: bool, italic: bool) -> Face | None:
    with selected(describe(family, bold, italic)):
        if not (collection := font_data(WHOLE_COLLECTION)):
            return (data, 0) if (data := font_data(WHOLE_FACE)) else None
        # GDI counts a face from its start to the end of the file, and tells no more of which it is.
        start = len(collection) - gdi().GetFontData(device(), WHOLE_FACE, 0, None, 0)
    [count] = COLLECTION_HEADER.unpack_from(collection)
    starts = struct.unpack_from(f">{count}I", collection, COLLECTION_HEADER.size)
    return collection, starts.index(start) if start in starts else 0


def installed(families: tuple[str, ...]) -> Iterator[str]:
    return filter(has_family, (GENERIC.get(family, family) for family in families))


def best_face(families: tuple[str, ...], *, bold: bool, italic: bool) -> Face | None:
    return next(filter(None, (face_of(name, bold, italic) for name in installed(families))), None)


def has_character(family: str, character: str) -> bool:
    glyph = c_uint16(MISSING)
    with selected(describe(family)):
        gdi().GetGlyphIndicesW(device(), character, 1, byref(glyph), MARK_MISSING)
    return glyph.value != MISSING


@cache
def face_with(character: str, families: tuple[str, ...]) -> Face | None:
    if ord(character) > 0xFFFF:  # GDI cannot be asked about those
        return best_face(FOR_EMOJI, bold=False, italic=False)

    def candidates() -> Iterator[str]:
        yield from installed((*families, *FOR_OTHER_SCRIPTS))
        yield from families_like("")

    family = next((name for name in candidates() if has_character(name, character)), None)
    return face_of(family, False, False) if family else None
