"""zlib and minizip, with the structures of a 32-bit program. They give 0 for success."""

import zipfile
import zlib

from blitzrt.archives import DAMAGE, NAME_IS_UTF8
from blitzrt.drafts import replacing
from blitzrt.encoding import encode
from blitzrt.formats import FormatError
from blitzrt.formats.zip_writer import DEFLATED, STORED, Entry, ZipWriter
from blitzrt.media_files import note_failure, noting_failure, read_file, require_file
from blitzrt.native import resolve_path
from blitzrt.open_archives import OpenArchives, Reading, Writing
from blitzrt.stand_ins import exported
from blitzrt.structures import read_ints, require_room, write_ints, write_text

OK, ERRNO, STREAM_ERROR, DATA_ERROR, BUFFER_ERROR = 0, -1, -2, -3, -5
END_OF_LIST, PARAMETER_ERROR, BAD_ZIP_FILE, CRC_ERROR = -100, -102, -103, -105
LEVELS = range(-1, 10)

# Banks


@exported("zlibVersion")
def zlib_version() -> str:
    """Gives the version of zlib."""
    return zlib.ZLIB_RUNTIME_VERSION


@exported("adler32")
def adler32(former: int, data: memoryview, length: int) -> int:
    """Continues an Adler-32 checksum over a bank's first bytes. Without any it gives 1."""
    return zlib.adler32(require_room(data, length), former) if data else 1


@exported("crc32")
def crc32(former: int, data: memoryview, length: int) -> int:
    """Continues a CRC-32 checksum. Without a bank it gives 0."""
    return zlib.crc32(require_room(data, length), former) if data else 0


@exported("compressBound")
def compress_bound(length: int) -> int:
    """Gives the most room that so many bytes can take when compressed."""
    return length + length // 8 + 32  # enough for zlib-ng too, which some Pythons have


def deliver(data: bytes, target: memoryview, size: memoryview) -> int:
    if len(data) > read_ints(size, 1)[0]:
        return BUFFER_ERROR
    require_room(target, len(data))[:] = data
    write_ints(size, len(data))
    return OK


@exported("compress", "compress2")
def compress(
    target: memoryview, size: memoryview, source: memoryview, length: int, level: int = -1
) -> int:
    """Compresses one bank into another, whose room and then length are in a third."""
    if level not in LEVELS:
        return STREAM_ERROR
    return deliver(zlib.compress(require_room(source, length), level), target, size)


@exported("uncompress")
def uncompress(target: memoryview, size: memoryview, source: memoryview, length: int) -> int:
    """Does the opposite."""
    stream, room = zlib.decompressobj(), max(min(read_ints(size, 1)[0], len(target)), 0)
    try:
        data = stream.decompress(require_room(source, length), room + 1)
    except zlib.error:
        return DATA_ERROR
    return deliver(data, target, size) if stream.eof or len(data) > room else DATA_ERROR


# Reading archives

CASE_SENSITIVE = 1


def name_of(entry: zipfile.ZipInfo) -> bytes:
    name = entry.orig_filename
    return encode(name) if entry.flag_bits & NAME_IS_UTF8 else name.encode("cp437")


def dos_time(year: int, month: int, day: int, hour: int, minute: int, second: int) -> int:
    """A year may also count from 1900, as C's do, or from 1980."""
    date = (year - (1980 if year >= 1980 else 80 if year >= 80 else 0)) << 9 | month << 5 | day
    return (date << 16 | hour << 11 | minute << 5 | second // 2) % 2**32


@exported("unzOpen")
def unz_open(archives: OpenArchives, file: bytes) -> int:
    """Opens a ZIP archive at its first entry. Gives its handle, or 0."""
    with noting_failure(file, "open"):
        try:
            archive = zipfile.ZipFile(require_file(resolve_path(file)))
        except DAMAGE as error:
            raise FormatError("it is not a ZIP archive that can be read") from error
        archives.reading[handle := next(archives.handles)] = Reading(archive)
        return handle
    return 0


@exported("unzClose")
def unz_close(archives: OpenArchives, handle: int) -> int:
    """Closes an archive."""
    unz_close_current_file(archives, handle)
    if not (reading := archives.reading.pop(handle, None)):
        return PARAMETER_ERROR
    reading.archive.close()
    return OK


@exported("unzGetGlobalInfo")
def unz_get_global_info(archives: OpenArchives, handle: int, info: memoryview) -> int:
    """Writes the number of entries and the length of the archive's comment."""
    if not (reading := archives.reading.get(handle)):
        return PARAMETER_ERROR
    write_ints(info, len(reading.archive.infolist()), len(reading.archive.comment))
    return OK


@exported("unzGetGlobalComment")
def unz_get_global_comment(archives: OpenArchives, handle: int, text: memoryview, room: int) -> int:
    """Writes the archive's comment, and gives its length."""
    reading = archives.reading.get(handle)
    return write_text(text, room, reading.archive.comment) if reading else PARAMETER_ERROR


def go_to(reading: Reading, index: int) -> int:
    if index >= len(reading.archive.infolist()):
        return END_OF_LIST
    reading.index = index
    return OK


@exported("unzGoToFirstFile")
def unz_go_to_first_file(archives: OpenArchives, handle: int) -> int:
    """Makes the first entry the current one."""
    reading = archives.reading.get(handle)
    return go_to(reading, 0) if reading else PARAMETER_ERROR


@exported("unzGoToNextFile")
def unz_go_to_next_file(archives: OpenArchives, handle: int) -> int:
    """Goes on to the next entry, or gives -100 at the last."""
    reading = archives.reading.get(handle)
    return go_to(reading, reading.index + 1) if reading else PARAMETER_ERROR


@exported("unzLocateFile")
def unz_locate_file(archives: OpenArchives, handle: int, name: bytes, comparison: int) -> int:
    """Goes to the entry of a name, or gives -100. Letter case counts only with 1."""
    if not (reading := archives.reading.get(handle)):
        return PARAMETER_ERROR
    fold = bytes if comparison == CASE_SENSITIVE else bytes.lower
    for index, entry in enumerate(reading.archive.infolist()):
        if fold(name_of(entry)) == fold(name):
            return go_to(reading, index)
    return END_OF_LIST


@exported("unzGetCurrentFileInfo")
def unz_get_current_file_info(
    archives: OpenArchives,
    handle: int,
    info: memoryview,
    name: memoryview,
    name_room: int,
    extra: memoryview,
    extra_room: int,
    comment: memoryview,
    comment_room: int,
) -> int:
    """Writes the current entry's record of 80 bytes, its name, its extra field and its comment."""
    if not ((reading := archives.reading.get(handle)) and (entry := reading.entry)):
        return PARAMETER_ERROR
    year, month, day, hour, minute, second = entry.date_time
    if info:
        write_ints(
            info,
            *(entry.create_system << 8 | entry.create_version, entry.extract_version),
            *(entry.flag_bits, entry.compress_type, dos_time(*entry.date_time), entry.CRC),
            *(entry.compress_size, entry.file_size),
            *(len(name_of(entry)), len(entry.extra), len(entry.comment)),
            *(entry.volume, entry.internal_attr, entry.external_attr),
            *(second, minute, hour, day, month - 1, year),
        )
    write_text(name, name_room, name_of(entry))
    write_text(extra, min(extra_room, len(entry.extra)), entry.extra)
    write_text(comment, comment_room, entry.comment)
    return OK


@exported("unzOpenCurrentFile", "unzOpenCurrentFilePassword")
def unz_open_current_file(archives: OpenArchives, handle: int, password: bytes) -> int:
    """Opens the current entry for reading."""
    if not ((reading := archives.reading.get(handle)) and (entry := reading.entry)):
        return PARAMETER_ERROR
    unz_close_current_file(archives, handle)
    if entry.compress_type not in (STORED, DEFLATED):
        return BAD_ZIP_FILE
    try:
        reading.file, reading.is_damaged = reading.archive.open(entry, pwd=password), False
    except DAMAGE:
        return BAD_ZIP_FILE
    return OK


@exported("unzReadCurrentFile")
def unz_read_current_file(archives: OpenArchives, handle: int, bank: memoryview, count: int) -> int:
    """Unpacks its next bytes into a bank, and gives how many there were."""
    if not ((reading := archives.reading.get(handle)) and reading.file):
        return PARAMETER_ERROR
    room = require_room(bank, count)
    try:
        data = reading.file.read(count)
    except DAMAGE:
        reading.is_damaged = True
        return DATA_ERROR
    room[: len(data)] = data
    return len(data)


@exported("unzCloseCurrentFile")
def unz_close_current_file(archives: OpenArchives, handle: int) -> int:
    """Closes the entry. Gives -105 if it was damaged."""
    if not ((reading := archives.reading.get(handle)) and reading.file):
        return PARAMETER_ERROR
    reading.file.close()
    reading.file = None
    return CRC_ERROR if reading.is_damaged else OK


# Writing archives

CREATE_AFTER, ADD_IN_ZIP = 1, 2


@exported("zipOpen")
def zip_open(archives: OpenArchives, file: bytes, mode: int) -> int:
    """Begins an archive: 0 anew, 1 after a file's contents, 2 by adding to one. Gives a handle."""
    with noting_failure(file, "write"):
        path = resolve_path(file).absolute()
        if not path.parent.is_dir() or path.is_dir():
            raise FormatError("no file can be made there")
        if mode == ADD_IN_ZIP:
            writer = ZipWriter.continuing(read_file(path))
        else:
            writer = ZipWriter(read_file(path) if mode == CREATE_AFTER else b"")
        archives.writing[handle := next(archives.handles)] = Writing(path, writer)
        return handle
    return 0


@exported("zipOpenNewFileInZip", "zipOpenNewFileInZip3")
def zip_open_new_file(
    archives: OpenArchives,
    handle: int,
    name: bytes,
    info: memoryview,
    local_extra: memoryview,
    local_extra_length: int,
    extra: memoryview,
    extra_length: int,
    comment: bytes,
    method: int,
    level: int,
    is_raw: bool,
    _window_bits: int,
    _memory_level: int,
    _strategy: int,
    password: bytes,
) -> int:
    """Begins an entry that is stored (0) or deflated (8), with a password if one is given."""
    writing = archives.writing.get(handle)
    if not writing or method not in (STORED, DEFLATED) or level not in LEVELS or is_raw:
        return PARAMETER_ERROR
    if writing.entry and (status := zip_close_file(archives, handle)):
        return status
    second, minute, hour, day, month, year, time, internal, external = (
        read_ints(info, 9) if info else (0, 0, 0, 1, 0, 0, 0, 0, 0)
    )
    writing.entry = Entry(
        name or b"-",
        time % 2**32 or dos_time(year, month + 1, day, hour, minute, second),
        method,
        level,
        password,
        comment,
        bytes(require_room(local_extra, local_extra_length)),
        bytes(require_room(extra, extra_length)),
        (internal % 2**16, external % 2**32),
    )
    return OK


@exported("zipWriteInFileInZip")
def zip_write(archives: OpenArchives, handle: int, bank: memoryview, count: int) -> int:
    """Adds a bank's first bytes to the entry."""
    if not ((writing := archives.writing.get(handle)) and writing.entry):
        return PARAMETER_ERROR
    writing.entry.data += require_room(bank, count)
    return OK


@exported("zipCloseFileInZip")
def zip_close_file(archives: OpenArchives, handle: int) -> int:
    """Ends the entry."""
    if not ((writing := archives.writing.get(handle)) and (entry := writing.entry)):
        return PARAMETER_ERROR
    writing.entry = None
    with noting_failure(entry.name, "pack"):
        writing.writer.add(entry)
        return OK
    return BAD_ZIP_FILE


@exported("zipClose")
def zip_close(archives: OpenArchives, handle: int, comment: bytes) -> int:
    """Writes the archive, with a comment. Until then an older file of its name stays as it was."""
    zip_close_file(archives, handle)
    if not (writing := archives.writing.pop(handle, None)):
        return PARAMETER_ERROR
    writing.writer.comment = comment or writing.writer.comment
    try:
        with replacing(writing.path) as file:
            file.write(writing.writer.finish())
    except (OSError, FormatError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        note_failure(str(writing.path), cause, "write", always=True)
        return ERRNO
    return OK
