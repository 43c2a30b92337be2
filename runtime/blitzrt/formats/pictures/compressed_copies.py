"""The block compressed copies of a bundle's pictures.

A copy is named after the contents of its picture's file. So it serves under any spelling of that
file's name, and no longer once a player has changed the file.
"""

from isal import isal_zlib

from blitzrt.formats.span import Span

CHUNK_BYTES = 1 << 18  # which stay in the cache


def name_of_copy(file: Span) -> str:
    crc, adler = 0, 1
    for start in range(0, file.size, CHUNK_BYTES):
        chunk = file.part(start, CHUNK_BYTES).read()
        crc, adler = isal_zlib.crc32(chunk, crc), isal_zlib.adler32(chunk, adler)
    return f"{file.size}-{crc:08x}{adler:08x}.dds"
