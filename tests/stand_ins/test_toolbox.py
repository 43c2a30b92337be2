"""IniControler, RapidBson and BlitzToolbox."""

import configparser
import json
from xml.etree import ElementTree

import pytest

DECLS = {
    "IniControler": """
        IniWriteBuffer(f$, clear) IniClearBuffer(f$) IniClearAllBuffer()
        IniGetString$(f$, s$, k$, d$, b) IniGetInt%(f$, s$, k$, d, b)
        IniGetFloat#(f$, s$, k$, d#, b)
        IniGetBufferString$(f$, s$, k$, d$) IniGetBufferInt%(f$, s$, k$, d)
        IniGetBufferFloat#(f$, s$, k$, d#) IniSetBufferValue(f$, s$, k$, v$)
        IniWriteString(f$, s$, k$, v$, b) IniWriteInt(f$, s$, k$, v, b)
        IniWriteFloat(f$, s$, k$, v#, b) IniSectionExist%(f$, s$, b) IniKeyExist%(f$, s$, k$, b)
        IniBufferSectionExist%(f$, s$) IniBufferKeyExist%(f$, s$, k$) IniCreateSection(f$, s$)
        IniRemoveKey(f$, s$, k$, b) IniRemoveSection(f$, s$, b) FindSCP294Drink$(f$, d$)
        IniGetBuffer%(f$) IniSetBuffer(f$, b) IniSetExportBufferValue(b, s$, k$, v$)
        IniExportJson(f$, t$, m, s, b) IniBufferExportIni(f$, t$, m) IniExportXml(f$, t$, m, b)
        IniExportHtml(f$, t$, m, l, b)""",
    "RapidBson": """
        JsonParseFromFile%(f$) JsonParseFromString%(t$) JsonHasParseError%(v) JsonGetValue%(v, n$)
        JsonHasMember%(v, n$) JsonIsString%(v) JsonIsInt%(v) JsonIsFloat%(v) JsonIsBool%(v)
        JsonIsArray%(v) JsonIsObject%(v) JsonIsNull%(v) JsonGetString$(v) JsonGetInt%(v)
        JsonGetFloat#(v) JsonGetBool%(v) JsonGetArray%(v) JsonGetArraySize%(v)
        JsonGetArrayValue%(v, i) JsonFreeDocument(v) JsonGetNewWriter%(v)
        JsonGetWriterString$(v)""",
    "BlitzToolbox": """
        CreateS2IMap%() S2IMapSet(m, k$, v) S2IMapGet%(m, k$) S2IMapContains%(m, k$) S2IMapSize%(m)
        S2IMapErase(m, k$) ClearS2IMap(m) DestroyS2IMap(m) FindNextDirectory$(p$, d$, e$)
        DownloadFileThread(u$, f$) GetDownloadFileThreadSize%()""",
}


@pytest.fixture(autouse=True)
def userlibs(tmp_path):
    (tmp_path / "userlibs").mkdir()
    text = "".join(f'.lib "{dll}.dll"\n{functions}\n' for dll, functions in DECLS.items())
    later = '.lib "IniController.dll"\nBufferAs(f$, as$, clear) : "_IniWriteBuffer@12"\n'
    (tmp_path / "userlibs/all.decls").write_text(text.replace(") ", ")\n") + later)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_reading_ini_files_and_their_buffers(blitz, end):
    text = "\ufeff[a]\n; k = no\nk \t=  x = y \nn=12.5e1 m\nempty=\n[Tea|Cha]\nk=1"
    (blitz.folder / "A.ini").write_bytes(text.replace("\n", end).encode())
    source = """
        f$ = "a.ini"
        Print IniGetString(f, "a", "k", "", 1) + "|" + IniGetString(f, "a", "empty", "d", 1)
        Print IniGetInt(f, "a", "n", 7, 0) + " " + IniGetFloat(f, "a", "n", 7, 0)
        Print IniGetInt(f, "a", "N", 7, 0) + " " + IniGetInt(f, "a", "k", 7, 0)
        Print IniGetBufferString(f, "a", "k", "unread") + IniBufferSectionExist(f, "a")
        IniWriteBuffer f, 1 : IniSetBufferValue f, "a", "n", "3.5"
        Print IniGetInt(f, "a", "n", 0, 1) + " " + IniGetInt(f, "a", "n", 0, 0)
        Print IniGetBufferFloat(f, "a", "n", 0) + " " + IniGetBufferInt(f, "b", "n", -4)
        Print FindSCP294Drink(f, "CHA") + " " + FindSCP294Drink(f, "Te")
        IniSetBuffer "copy", IniGetBuffer(f) : IniSetExportBufferValue IniGetBuffer(f), "a", "n", 9
        Print IniGetBufferInt("copy", "a", "n", 0) + " " + IniGetBufferInt(f, "a", "n", 0)
        IniClearBuffer f : BufferAs f, "alias", 1
        Print IniBufferKeyExist(f, "a", "k") + " " + IniBufferKeyExist("alias", "a", "k")
        IniClearAllBuffer
        Print IniKeyExist(f, "a", "k", 1) + " " + IniSectionExist("alias", "a", 1)
    """
    assert blitz.lines(source) == [
        *("x = y |", "12 125.0", "7 0", "unread0", "3 12", "3.5 -4", "Tea|Cha,Cha Null"),
        *("3 9", "0 1", "1 0"),
    ]


def test_changing_an_ini_file_keeps_the_rest_of_it(blitz):
    (blitz.folder / "a.ini").write_bytes(b"; top\n[A]\nOld = 1\ngo=2\n\n[go]\nk=v\n[z]\nk=\xe9")
    source = """
        f$ = "a.ini"
        IniWriteInt f, "a", "old", -5, 0 : IniWriteFloat f, "A", "new", 0.5, 1
        IniRemoveKey f, "A", "go", 1 : IniRemoveSection f, "go", 1 : IniCreateSection f, "z"
        IniWriteString f, "z", "j", "two" + Chr(10) + "[lines]", 0 : IniCreateSection f, "y"
        IniWriteString "new.ini", "s", "k", "v", 1
        Print IniGetBufferString(f, "A", "new", "") + IniBufferKeyExist(f, "z", "j")
    """
    assert blitz.lines(source) == ["0.5000000"]
    expected = b"; top\n[A]\nOld = -5\nnew=0.500000\n\n[z]\nk=\xe9\nj=two [lines]\n[y]\n"
    assert (blitz.folder / "a.ini").read_bytes() == expected
    assert (blitz.folder / "new.ini").read_bytes() == b"[s]\r\nk=v\r\n"


def test_exporting_an_ini_file(blitz):
    values = {"n": "-1.5", "b": "True", "t": '<"\u00e9&', "z": "007"}
    text = "[s]\n" + "".join(f"{key}={value}\n" for key, value in values.items())
    (blitz.folder / "a.ini").write_bytes(text.encode())
    blitz.lines("""
        IniExportJson "a.ini", "o.json", 0, 0, 1 : IniExportXml "a.ini", "o.xml", 0, 0
        IniExportHtml "a.ini", "o.html", 1, 0, 0
        IniWriteBuffer "a.ini", 1 : IniBufferExportIni "a.ini", "o.ini", 0
    """)
    typed = {"s": {**values, "n": -1.5, "b": True}}
    assert json.loads((blitz.folder / "o.json").read_bytes()) == typed
    keys = ElementTree.parse(blitz.folder / "o.xml").iter("key")
    assert {key.findtext("name"): key.findtext("value") for key in keys} == values
    (parser := configparser.ConfigParser()).read(blitz.folder / "o.ini", "utf-8")
    assert dict(parser["s"]) == values
    assert b"<td>t</td><td>&lt;&quot;\xc3\xa9&amp;</td>" in (blitz.folder / "o.html").read_bytes()


def test_json(blitz):
    text = r"""// a comment with a "
        {"all": ["a//b\"\u00e9", 3, 2.5, true, [], {}, null, 4294967296], /* k */ "k": 1, "k": 2}"""
    (blitz.folder / "a.jsonc").write_bytes(b"\xef\xbb\xbf" + text.encode())
    source = """
        d = JsonParseFromFile("A.jsonc") : all = JsonGetArray(JsonGetValue(d, "all"))
        For i = 0 To JsonGetArraySize(all)
            v = JsonGetArrayValue(all, i)
            Write "" + JsonIsString(v) + JsonIsInt(v) + JsonIsFloat(v) + JsonIsBool(v)
            Write "" + JsonIsArray(v) + JsonIsObject(v) + JsonIsNull(v) + " " + JsonGetString(v)
            Print JsonGetInt(v) + " " + (JsonGetFloat(v) > 2) + JsonGetBool(v)
        Next
        Print JsonGetInt(JsonGetValue(d, "k")) + " " + JsonHasMember(d, "x") + JsonHasParseError(d)
        Print JsonGetValue(d, "k") = JsonGetValue(d, "k")
        Print JsonIsNull(JsonGetValue(JsonParseFromFile("absent"), "k"))
        Print JsonGetWriterString(JsonGetNewWriter(JsonParseFromString("[1, {}, 0.5 ]")))
        Print JsonHasParseError(JsonParseFromString("[1,")) + GetException()
        Print JsonHasParseError(JsonParseFromString(String("[", 200) + String("]", 200)))
        Print JsonHasParseError(JsonParseFromString(String("[", 201) + String("]", 201)))
        Print JsonHasParseError(JsonParseFromString(String("[", 99999)))
        JsonFreeDocument d : JsonGetArraySize all
    """
    process = blitz.run(source)
    assert process.stdout.splitlines() == [
        *('1000000 a//b"\xc3\xa90 00', "0100000 3 10", "0010000 0 10", "0001000 0 01"),
        *("0000100 0 00", "0000010 0 00", "0000001 0 00", "0000000 0 10", "0000001 0 00"),
        *("1 00", "1", "1", "[1,{},0.5]", "1JsonParseFromString: line 1: Expecting value"),
        *("0", "1", "1"),
    ]
    assert "error: JsonGetArraySize: JSON value" in process.stderr


def test_the_limits_of_ini_and_json(blitz):
    (blitz.folder / "lines").write_bytes(b"\r" * 1_000_001)
    (blitz.folder / "huge").write_text("[1e999]")
    (blitz.folder / "name").write_bytes(b"[" + b"a" * 1025 + b"]")
    source = """
        Print JsonHasParseError(JsonParseFromFile("huge")) + GetException()
        Print JsonHasParseError(JsonParseFromString("1" + String(" ", 64 Shl 20))) + GetException()
        Print JsonHasParseError(JsonParseFromString(String("9", 400)))
        IniWriteBuffer "lines", 1
    """
    process = blitz.run(source)
    assert process.stdout.splitlines() == [
        "1JsonParseFromFile: a number is too large",
        "1JsonParseFromString: it has more than 67,108,864 bytes",
        "1",
    ]
    assert "IniWriteBuffer: the INI file has more than 1,000,000 lines" in process.stderr
    assert "name has more than 1,024 bytes" in blitz.run('IniWriteBuffer "name", 1').stderr


def test_maps_and_folders(blitz):
    for name in "b", "A", "C":
        (blitz.folder / "in" / name).mkdir(parents=True)
    (blitz.folder / "in/bb").touch()
    source = """
        m = CreateS2IMap() : S2IMapSet m, "a", 5 : S2IMapSet m, "A", 6 : S2IMapErase m, "A"
        Print S2IMapGet(m, "a") + " " + S2IMapContains(m, "A") + S2IMapSize(m) + S2IMapGet(m, "b")
        ClearS2IMap m : Print S2IMapSize(m) : DestroyS2IMap m
        at$ = "none"
        For i = 1 To 4 : at = FindNextDirectory("IN", at, "end") : Write at + " " : Next
        Print FindNextDirectory("absent", "", "end")
    """
    assert blitz.lines(source) == ["5 010", "0", "A b C end end"]


def test_a_download_has_its_whole_size_once_the_file_is_there(blitz, site):
    source = f"""
        DownloadFileThread "{site.address}/a file", "got"
        While GetDownloadFileThreadSize() < {len(site.content)} : Delay 1 : Wend
        Print FileSize("got")
    """
    assert blitz.lines(source) == [str(len(site.content))]
    assert (blitz.folder / "got").read_bytes() == site.content


def test_a_download_that_the_end_of_the_program_cuts_short_leaves_nothing(blitz, site):
    source = f"""
        CreateDir "into" : DownloadFileThread "{site.address}/endless", "into/got"
        While GetDownloadFileThreadSize() = 0 : Delay 1 : Wend
    """
    process = blitz.run(source)
    assert (process.returncode, process.stderr) == (0, "")
    assert not list((blitz.folder / "into").iterdir())
