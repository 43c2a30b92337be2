"""INI files, as bytes. Changing one keeps its comments, order and line ends."""

from collections.abc import Iterator
from typing import NamedTuple

from blitzrt.formats import FormatError

Sections = dict[bytes, dict[bytes, bytes]]

BYTE_ORDER_MARK = b"\xef\xbb\xbf"
MAX_LINES = 1_000_000
LONGEST_SECTION_NAME = 1024  # which is compared, or exported, once for each of its lines


class Line(NamedTuple):
    text: bytes
    """With its end."""
    section: bytes | None
    key: bytes | None = None
    value: bytes = b""
    is_heading: bool = False


def lines_of(content: bytes) -> Iterator[Line]:
    """Blanks on either side of `=` belong to neither the key nor the value. Raises FormatError."""
    if content.count(b"\n") + content.count(b"\r") - content.count(b"\r\n") > MAX_LINES:
        raise FormatError(f"the INI file has more than {MAX_LINES:,} lines")
    section = None
    for text in content.splitlines(keepends=True):
        line = text.removeprefix(BYTE_ORDER_MARK).rstrip(b"\r\n")
        bare = line.strip()
        key, equals, value = line.partition(b"=")
        if bare.startswith(b"[") and bare.endswith(b"]"):
            if len(section := bare[1:-1]) > LONGEST_SECTION_NAME:
                raise FormatError(f"a section's name has more than {LONGEST_SECTION_NAME:,} bytes")
            yield Line(text, section, is_heading=True)
        elif equals and section is not None and not bare.startswith(b";"):
            yield Line(text, section, key.rstrip(), value.lstrip())
        else:
            yield Line(text, section)


def parse(content: bytes, *, last_wins: bool) -> Sections:
    sections: Sections = {}
    for line in lines_of(content):
        if line.section is not None:
            values = sections.setdefault(line.section, {})
            if line.key is not None and (last_wins or line.key not in values):
                values[line.key] = line.value
    return sections


def is_named(written: bytes | None, name: bytes) -> bool:
    """As Windows matches names when it changes a file."""
    return written is not None and written.strip().lower() == name.strip().lower()


def with_section(content: bytes, section: bytes) -> bytes:
    if any(is_named(line.section, section) for line in lines_of(content)):
        return content
    return ended(content, line_end(content)) + b"[%s]%s" % (section, line_end(content))


def with_value(content: bytes, section: bytes, key: bytes, value: bytes) -> bytes:
    section, key, value = (b" ".join(text.splitlines()) for text in (section, key, value))
    lines, end = list(lines_of(with_section(content, section))), line_end(content)
    texts = [line.text for line in lines]
    inside = [index for index, line in enumerate(lines) if is_named(line.section, section)]
    if found := [index for index in inside if is_named(lines[index].key, key)]:
        for index in found:
            name, _, old = texts[index].partition(b"=")
            texts[index] = name + (b"= " if old.startswith(b" ") else b"=") + value + end
    else:
        last = max(i for i in inside if lines[i].is_heading or lines[i].key is not None)
        texts[last] = ended(texts[last], end) + b"%s=%s%s" % (key, value, end)
    return b"".join(texts)


def without(content: bytes, section: bytes, key: bytes | None = None) -> bytes:
    """Leave out a key, or else the whole section."""
    return b"".join(
        line.text
        for line in lines_of(content)
        if not (is_named(line.section, section) and (key is None or is_named(line.key, key)))
    )


def line_end(content: bytes) -> bytes:
    return b"\n" if b"\n" in content and b"\r\n" not in content else b"\r\n"


def ended(text: bytes, end: bytes) -> bytes:
    return text if not text or text.endswith((b"\n", b"\r")) else text + end
