"""Python's zlib and zipfile check what is written, and make what is read."""

import zipfile
import zlib

import pytest

from stand_ins.declaring import declare

DECLS = """
    .lib "zlibwapi.dll"
    adler32%(former, bank*, length)
    crc32%(former, bank*, length)
    compressBound%(length)
    compress2%(target*, size*, source*, length, level)
    uncompress%(target*, size*, source*, length)
    unzOpen%(file$)
    unzClose%(zip)
    unzGetGlobalInfo%(zip, info*)
    unzGetGlobalComment%(zip, text*, room)
    unzLocateFile%(zip, name$, exactly)
    unzGoToFirstFile%(zip)
    unzGoToNextFile%(zip)
    unzGetCurrentFileInfo%(zip, info*, name*, a, extra*, b, comment*, c)
    unzOpenCurrentFile%(zip)
    unzOpenCurrentFilePassword%(zip, password$)
    unzReadCurrentFile%(zip, bank*, count)
    unzCloseCurrentFile%(zip)
    zipOpen%(file$, mode)
    zipClose%(zip, comment$)
    zipOpenNewFileInZip%(zip, name$, info*, a*, b, c*, d, comment$, method, level)
    zipOpenNewFileInZip3%(zip, name$, info*, a*, b, c*, d, e$, method, f, g, h, i, j, password$, k)
    zipWriteInFileInZip%(zip, bank*, count)
    zipCloseFileInZip%(zip)
"""
BANKS = """
        Function Bank(text$)
            bank = CreateBank(Len(text))
            For i = 1 To Len(text) : PokeByte bank, i - 1, Asc(Mid(text, i)) : Next
            Return bank
        End Function
        Function Contents$(bank, length)
            For i = 0 To length - 1 : all$ = all + Chr(PeekByte(bank, i)) : Next
            Return all
        End Function
"""


@pytest.fixture(autouse=True)
def userlibs(tmp_path):
    declare(tmp_path, DECLS)


def test_checksums_and_compression(blitz):
    source = """
        Print Hex(crc32(crc32(crc32(0, 0, 0), Bank("1234"), 4), Bank("56789"), 5))
        Print Hex(adler32(adler32(0, 0, 0), Bank("Wikipedia"), 9))
        size = CreateBank(4) : PokeInt size, 0, compressBound(300) : out = CreateBank(300)
        packed = CreateBank(PeekInt(size, 0))
        Print compress2(packed, size, Bank(String("abc", 100)), 300, 9) : length = PeekInt(size, 0)
        WriteBytes packed, WriteFile("packed"), 0, length
        PokeInt size, 0, 299 : Print uncompress(out, size, packed, length)
        PokeInt size, 0, 300 : Print uncompress(out, size, packed, length - 1)
        Print uncompress(out, size, packed, length) + " " + Right(Contents(out, 300), 4)
    """
    assert blitz.lines(source + BANKS) == ["CBF43926", "11E60398", "0", "-5", "-3", "0 cabc"]
    assert zlib.decompress((blitz.folder / "packed").read_bytes()) == b"abc" * 100


def test_reading_an_archive(blitz):
    with zipfile.ZipFile(blitz.folder / "a.zip", "w") as archive:
        archive.comment = b"all"
        archive.writestr(zipfile.ZipInfo("Maps/café", (2011, 12, 25, 13, 14, 16)), "123456789")
        archive.writestr("b", "b" * 1000, zipfile.ZIP_DEFLATED)
    damaged = (blitz.folder / "a.zip").read_bytes().replace(b"123456789", b"123456780")
    (blitz.folder / "damaged.zip").write_bytes(damaged)
    source = """
        Print unzOpen("none.zip") + " " + unzOpen("program.bb") + " " + unzGoToNextFile(0)
        zip = unzOpen("A.ZIP") : info = CreateBank(80) : b = CreateBank(2000)
        unzGetGlobalInfo zip, info
        Print PeekInt(info, 0) + " " + Contents(b, unzGetGlobalComment(zip, b, PeekInt(info, 4)))
        unzGetCurrentFileInfo zip, info, b, 99, 0, 0, 0, 0
        Write Contents(b, PeekInt(info, 32)) + " "
        Print Hex(PeekInt(info, 20)) + " " + PeekInt(info, 28)
        For i = 56 To 76 Step 4 : Write PeekInt(info, i) + "," : Next : Print
        Print unzGoToNextFile(zip) + " " + unzGoToNextFile(zip)
        unzOpenCurrentFile zip
        For i = 1 To 3 : Write unzReadCurrentFile(zip, b, 600) + "," : Next
        Print unzCloseCurrentFile(zip)
        Print unzLocateFile(zip, "maps/café", 1) + " " + unzLocateFile(zip, "maps/café", 0)
        unzOpenCurrentFile zip : Print Contents(b, unzReadCurrentFile(zip, b, 99))
        Print unzClose(zip) + " " + unzClose(zip)
        zip = unzOpen("damaged.zip") : unzOpenCurrentFile zip
        Print unzReadCurrentFile(zip, b, 99) + " " + unzCloseCurrentFile(zip)
    """
    assert blitz.lines(source + BANKS) == [
        *("0 0 -102", "2 all", "Maps/café CBF43926 9", "16,14,13,25,11,2011,", "0 -100"),
        *("600,400,0,0", "-100 0", "123456789", "0 -102", "-3 -105"),
    ]


def test_writing_an_archive_and_adding_to_it_with_a_password(blitz):
    source = """
        info = CreateBank(36) : PokeInt info, 12, 25 : PokeInt info, 16, 11 : PokeInt info, 20, 31
        zip = zipOpen("a.zip", 0)
        zipOpenNewFileInZip zip, "plain", info, 0, 0, 0, 0, "note", 0, 0
        zipWriteInFileInZip zip, Bank("abcd"), 3 : zipWriteInFileInZip zip, Bank("e"), 1
        Print zipCloseFileInZip(zip) + " " + zipClose(zip, "all")
        zip = zipOpen("a.zip", 2) : PokeInt info, 20, 111
        zipOpenNewFileInZip3 zip, "secret", info, 0, 0, 0, 0, "", 8, 9, 0, -15, 8, 0, "key", 0
        zipWriteInFileInZip zip, Bank(String("xy", 50)), 100 : zipClose zip, ""
        Print zipOpen("program.bb", 2) + " " + zipOpen("no/folder.zip", 0)

        zip = unzOpen("a.zip") : unzGoToNextFile zip : b = CreateBank(4)
        Print unzOpenCurrentFile(zip) + " " + unzOpenCurrentFilePassword(zip, "key")
        Print Contents(b, unzReadCurrentFile(zip, b, 4))
    """
    assert blitz.lines(source + BANKS) == ["0 0", "0 0", "-103 0", "xyxy"]
    with zipfile.ZipFile(blitz.folder / "a.zip") as archive:
        plain, secret = archive.infolist()
        assert (archive.comment, plain.comment) == (b"all", b"note")
        assert plain.date_time == secret.date_time == (2011, 12, 25, 0, 0, 0)
        assert (archive.read(plain), archive.read(secret, b"key")) == (b"abce", b"xy" * 50)
        assert secret.compress_size < 50
