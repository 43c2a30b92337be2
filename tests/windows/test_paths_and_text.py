"""Drives, Unicode names, the encodings that Windows lacks, and streams that stay binary."""

import subprocess

import pefile
import pytest

import systems


def test_paths_with_drives_spaces_and_other_scripts(blitz, wine):
    folder = blitz.folder / "Моя игра 遊戲"
    folder.mkdir()
    (wine.prefix / "dosdevices/g:").symlink_to(blitz.folder)
    source = r"""
        Print SystemProperty("appdir") : Print CommandLine()
        ChangeDir "g:\моя ИГРА 遊戲" : Print Upper(Left(CurrentDir(), 3))
        CreateDir "G:/Моя игра 遊戲/новая папка"
        f = WriteFile("новая папка\セーブ 1.dat") : WriteLine f, "kept" : CloseFile f
        Print ReadLine(ReadFile("\Моя игра 遊戲\новая папка\..\новая папка\セーブ 1.dat"))
        Print FileSize("G:новая папка\セーブ 1.dat") + " " + FileType("G:\") + FileType("Y:\")
        names = ReadDir("новая папка") : NextFile names : NextFile names : Print NextFile(names)
    """
    (folder / "игра.bb").write_text(source, "utf-8-sig")
    assert systems.current.build(folder / "игра.bb", folder / "игра") == 0
    printed = subprocess.check_output([folder / "игра", "two слова", "😀"], cwd="/", text=True)
    (wine.prefix / "dosdevices/g:").unlink()
    assert printed.splitlines() == [
        "G:\\Моя игра 遊戲\\",
        '"two слова" 😀',
        "G:\\",
        "kept",
        "6 20",
        "セーブ 1.dat",
    ]
    assert (folder / "новая папка/セーブ 1.dat").read_bytes() == b"kept\r\n"


def test_the_root_of_the_current_drive_is_listed(blitz):
    source = r"""
        ChangeDir "C:\windows" : root = ReadDir("\")
        Repeat : name$ = NextFile(root) : Print name : Until name = ""
    """
    assert "windows" in blitz.lines(source)


def test_a_console_program_starts_without_the_libraries_of_the_desktop(blitz):
    program = blitz.build("Print CommandLine()")
    with pefile.PE(f"{program}.exe") as image:
        imported = {entry.dll.lower() for entry in image.DIRECTORY_ENTRY_IMPORT}
    assert {name for name in imported if not name.startswith(b"api-ms-")} == {b"kernel32.dll"}


def test_the_properties_of_windows(blitz):
    source = """
        Print SystemProperty("os") + " " + SystemProperty("cpu")
        Print Lower(SystemProperty("windowsdir") + " " + SystemProperty("systemdir"))
        Print SystemProperty("tempdir") = GetEnv("temp") + "\\"
    """
    assert blitz.lines(source) == ["Windows Intel", "c:\\windows\\ c:\\windows\\system32\\", "1"]


def test_files_and_pipes_keep_every_byte(blitz):
    every_byte = bytes(range(256))
    (blitz.folder / "in").write_bytes(every_byte)
    program = blitz.build("""
        from = ReadFile("in") : copy = WriteFile("out")
        While Not Eof(from) : byte = ReadByte(from) : WriteByte copy, byte : Write Chr(byte) : Wend
        WriteLine copy, "a" + Chr(10) + "b" : Print Len(Input())
    """)
    printed = subprocess.check_output(program, cwd=blitz.folder, input=b"a\x1ab\r\n")
    assert printed == every_byte + b"3\n"
    assert (blitz.folder / "out").read_bytes() == every_byte + b"a\nb\r\n"


@pytest.mark.parametrize("encoding", ["iso8859-10", "iso8859-14", "iso8859-16", "mac-roman"])
def test_the_encodings_that_have_no_code_page(blitz, encoding):
    source = """
        For byte = 128 To 255
            code = CodePoint(Chr(byte)) : Print code + " " + Asc(FromCodePoint(code))
        Next
        Print Len(FromCodePoint($416) + FromCodePoint($A4) + FromCodePoint($100A7))
    """
    expected = [f"{ord(bytes([byte]).decode(encoding))} {byte}" for byte in range(128, 256)]
    assert blitz.lines(source, code_page=encoding) == [*expected, "0"]


def test_a_missing_file_whose_name_is_not_utf8_gives_0(blitz):
    loads = ["LoadImage", "LoadTexture", "LoadMesh", "LoadSound", "OpenMovie"]
    source = "\n".join(f'Print {load}("grün.dat")' for load in loads)
    assert blitz.lines(source, debug=True) == ["0"] * len(loads)
