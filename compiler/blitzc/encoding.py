"""The encodings that a program may declare, by Python's names for them."""

import codecs

DEFAULT = "cp1252"
KNOWN = {
    "utf-8",
    *(f"cp{page}" for page in (437, 737, 775, 850, 852, 855, 857, 866, 874, *range(1250, 1259))),
    *(f"iso8859-{part}" for part in range(1, 17) if part != 12),
    *("koi8-r", "koi8-u", "mac-roman"),
    *("cp932", "euc_jp", "gbk", "gb18030", "cp949", "cp950"),
}
# Editors on Windows give these names to its own code pages, which have more characters.
AS_ON_WINDOWS = {
    "utf-8-sig": "utf-8",
    "shift_jis": "cp932",
    "gb2312": "gbk",
    "euc_kr": "cp949",
    "big5": "cp950",
    "tis-620": "cp874",
}


def encoding_named(name: str) -> str | None:
    """Return the encoding for a name such as "1251", "windows-1251" or "Shift-JIS"."""
    number = name.lower().removeprefix("windows-")
    try:
        codec = codecs.lookup(f"cp{number}" if number.isdigit() else name).name
    except (LookupError, ValueError):
        return None
    codec = AS_ON_WINDOWS.get(codec, codec)
    return codec if codec in KNOWN else None


def is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
