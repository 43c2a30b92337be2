"""An executable's manifest, icon and version, as a .res file for the linker."""

import io
import re
import struct
from collections.abc import Iterator
from pathlib import Path

from blitzc.diagnostics import BuildError
from blitzc.platform.toolchain import Identity

ICON, ICON_GROUP, VERSION, MANIFEST = 3, 14, 16, 24
ENGLISH, UTF_16 = 0x409, 1200
ICON_SIZES = (16, 24, 32, 48, 64, 256)
# The header of a .ico file, and each picture's entry up to where a resource's differs.
ICON_HEADER, ICON_ENTRY = struct.Struct("<4xH"), struct.Struct("<8sII")


def resource_file(identity: Identity) -> bytes:
    resources = [(MANIFEST, 1, Path(__file__).with_name("manifest.xml").read_bytes())]
    if identity.name or identity.version:
        resources.append((VERSION, 1, version_information(identity)))
    if identity.icon:
        resources += icon_resources(icon_file(identity.icon))
    # An empty resource marks the format.
    return b"".join(entry(*resource) for resource in [(0, 0, b""), *resources])


def entry(kind: int, number: int, content: bytes) -> bytes:
    language = ENGLISH if kind else 0
    header = struct.pack("<IIHHHH6xH8x", len(content), 32, 0xFFFF, kind, 0xFFFF, number, language)
    return header + padded(content)


def padded(content: bytes) -> bytes:
    return content + bytes(-len(content) % 4)


def version_information(identity: Identity) -> bytes:
    leading = re.match(r"[vV]?([0-9.]*)", identity.version)
    numbers = [min(int(part), 0xFFFF) for part in re.findall(r"\d+", leading[1] if leading else "")]
    major, minor, patch, build, *_ = *numbers, 0, 0, 0, 0
    version = struct.pack("<4H", minor, major, build, patch)
    windows_nt, application = 0x40004, 1
    fixed = struct.pack("<II", 0xFEEF04BD, 0x10000) + 2 * version
    fixed += struct.pack("<8xII12x", windows_nt, application)
    texts = {
        "FileDescription": identity.name,
        "FileVersion": identity.version,
        "ProductName": identity.name,
        "ProductVersion": identity.version,
    }
    strings = [block(key, text) for key, text in texts.items() if text]
    return block(
        "VS_VERSION_INFO",
        fixed,
        block("StringFileInfo", "", block(f"{ENGLISH:04x}{UTF_16:04x}", "", *strings)),
        block("VarFileInfo", "", block("Translation", struct.pack("<HH", ENGLISH, UTF_16))),
    )


def block(key: str, value: str | bytes, *children: bytes) -> bytes:
    """The length of a text is counted in its units, and that of anything else in bytes."""
    is_text = isinstance(value, str)
    content = value if isinstance(value, bytes) else wide(value[:1000]) if value else b""
    body = padded(struct.pack("<2xHH", len(content) >> is_text, is_text) + wide(key)) + content
    for child in children:
        body = padded(body) + child
    return struct.pack("<H", len(body)) + body[2:]


def wide(text: str) -> bytes:
    return f"{text}\0".encode("utf-16-le")


def icon_file(path: Path) -> bytes:
    """Return a picture in the format of .ico. One in that format keeps the sizes that it has."""
    from PIL import Image, ImageOps

    try:
        with Image.open(path) as picture:
            if picture.format == "ICO":
                return path.read_bytes()
            square = ImageOps.pad(picture.convert("RGBA"), (ICON_SIZES[-1],) * 2)
    except (OSError, ValueError, Image.DecompressionBombError):
        raise BuildError(f"the icon {path} is no picture that can be read; use a PNG") from None
    square.save(file := io.BytesIO(), "ICO", sizes=[(size, size) for size in ICON_SIZES])
    return file.getvalue()


def icon_resources(file: bytes) -> Iterator[tuple[int, int, bytes]]:
    [count] = ICON_HEADER.unpack_from(file)
    group, entries = file[: ICON_HEADER.size], file[ICON_HEADER.size :][: count * ICON_ENTRY.size]
    for number, (shape, size, offset) in enumerate(ICON_ENTRY.iter_unpack(entries), 1):
        group += shape + struct.pack("<IH", size, number)
        yield ICON, number, file[offset : offset + size]
    yield ICON_GROUP, 1, group
