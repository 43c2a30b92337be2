"""INI files, JSON and ZIP archives, through the commands and stand-ins that read them."""

import io
import shutil
import struct
import zipfile
from contextlib import suppress
from pathlib import Path

from blitzrt.archives import unpack
from blitzrt.formats import FormatError, ini, jsonc
from blitzrt.formats.zip_writer import Entry, ZipWriter
from blitzrt.open_archives import OpenArchives
from blitzrt.stand_ins import inicontroler, rapidbson, zlibwapi
from blitzrt.toolbox import ini_exports
from blitzrt.toolbox.json_values import JsonValues
from tools.fuzz.target import saved

PASSWORD = b"sesame"
DOS_TIME = 0x210000


def ini_files() -> list[bytes]:
    return [
        b"\xef\xbb\xbf[a]\r\n; k = no\r\nk \t=  x = y \r\nn=-12.5e1 m\r\n[Tea|Cha]\r\nk=true",
        b'stray=1\n[ A ]\nempty=\nn = 0.25\n\n[b]\nt=<"\xe9&\n[a]\nK=7\n',
    ]


def use_ini(data: bytes) -> bool:
    sections = ini.parse(data, last_wins=True)
    for value in (value for keys in sections.values() for value in keys.values()):
        inicontroler.leading_int(value, 0)
        inicontroler.leading_float(value, 0)
    ini_exports.as_ini(sections, is_small=False)
    ini_exports.as_json(sections, is_small=True, only_strings=False)
    ini_exports.as_xml(sections, b"title", is_small=True)
    ini_exports.as_html(sections, b"title", is_small=True, is_list=False)
    changed = ini.with_value(data, b"a", b"k", b"written")
    assert any(line.value == b"written" for line in ini.lines_of(changed)), "a value is lost"
    assert b"written" not in ini.without(changed, b"a", b"k"), "a removed key is still there"
    return bool(sections)


def json_files() -> list[bytes]:
    return [
        b'{"all": ["a//b\\"\\u00e9", -3, 2.5e1, true, [], {}, null], "k": {"k": 4294967296}}',
        b'\xef\xbb\xbf// a "\n[1, /* b */ "\xff\\ud83d\\ude00", {"k": 0.5, "k": [false]}]',
    ]


def use_json(data: bytes) -> bool:
    values = JsonValues()
    root = rapidbson.json_parse_from_string(values, data)
    if rapidbson.json_has_parse_error(values, root):
        return False
    jsonc.parse(rapidbson.json_get_formatted_writer_string(values, root))
    handles = [root]
    for handle in handles:  # which grow meanwhile
        rapidbson.json_get_string(values, handle)
        rapidbson.json_get_int(values, handle)
        rapidbson.json_get_float(values, handle)
        value = values[handle].value
        size = rapidbson.json_get_array_size(values, handle)
        keys = value if isinstance(value, dict) else range(size)
        handles += [values.child(handle, key) for key in keys]
    rapidbson.json_free_document(values, root)
    return True


def archives() -> list[bytes]:
    def packed(method: int) -> bytes:
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            archive.writestr(zipfile.ZipInfo("d/"), b"")
            archive.writestr(zipfile.ZipInfo("d/\xe9.txt"), b"hello " * 9, method)
        return file.getvalue()

    # In the ZIP64 format, an entry's offset is in an extra field.
    writer = ZipWriter()
    writer.add(Entry(b"a", DOS_TIME, extra=struct.pack("<HHQ", 1, 8, 0), data=bytearray(b"1")))
    wide = bytearray(writer.finish())
    struct.pack_into("<i", wide, wide.index(b"PK\1\2") + 42, -1)
    writer = ZipWriter()
    writer.add(Entry(b"locked", DOS_TIME, password=PASSWORD, data=bytearray(b"hello")))
    methods = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA
    return [*map(packed, methods), bytes(wide), writer.finish()]


def use_archive(data: bytes) -> bool:
    file, around = saved(data), Path("around")
    problems = list(unpack(Path(file.decode()), around / "to", PASSWORD))
    if around.exists():
        assert list(around.iterdir()) == [around / "to"], "something is written outside"
        shutil.rmtree(around)
    read_with_minizip(file)
    with suppress(FormatError):
        ZipWriter.continuing(data).finish()
    return not problems


def read_with_minizip(file: bytes) -> None:
    archives, bank = OpenArchives(), memoryview(bytearray(100))
    handle = zlibwapi.unz_open(archives, file)
    status = zlibwapi.unz_go_to_first_file(archives, handle)
    while status == zlibwapi.OK:
        zlibwapi.unz_get_current_file_info(archives, handle, bank, bank, 9, bank, 9, bank, 9)
        zlibwapi.unz_open_current_file(archives, handle, PASSWORD)
        while zlibwapi.unz_read_current_file(archives, handle, bank, len(bank)) > 0:
            pass
        status = zlibwapi.unz_go_to_next_file(archives, handle)
    zlibwapi.unz_locate_file(archives, handle, b"A", 0)
    zlibwapi.unz_close(archives, handle)
