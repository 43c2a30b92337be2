"""File names in the program's encoding, on a system whose names are UTF-8."""

import os
import shutil
import subprocess

import pytest
from PIL import Image

import systems

# The last three have characters that end in the byte of the backslash.
NAMES = {"cp1252": "Menü€", "cp1251": "ЕёМеню", "cp932": "ソ表", "gbk": "一乗", "cp950": "許功"}
EACH_NAME = pytest.mark.parametrize(("encoding", "name"), NAMES.items())


def make(folder, name, text=""):
    path = folder / os.fsdecode(name)
    path.parent.mkdir(exist_ok=True, parents=True)
    path.write_text(text)


@EACH_NAME
def test_files_are_found_made_and_listed(run, tmp_path, encoding, name):
    make(tmp_path, f"{name}/{name}.txt", "hello")
    source = f"""
        Print ReadLine(ReadFile("{name}\\{name}.TXT"))
        ChangeDir "{name}" : Print Right(CurrentDir(), Len("{name}") + 2)
        CreateDir "2{name}" : CopyFile "{name}.txt", "2{name}\\{name}"
        folder = ReadDir("2{name}") : NextFile folder : NextFile folder : Print NextFile(folder)
        Print CommandLine()
    """
    assert run(source, encoding, name) == ["hello", f"\\{name}\\", name, name]
    assert (tmp_path / name / f"2{name}" / name).read_text() == "hello"


@EACH_NAME
def test_includes(run, tmp_path, encoding, name):
    make(tmp_path, f"{name}/{name}.bb", "Print 7")
    assert run(f'Include "{name}\\{name}.BB"', encoding) == ["7"]


def test_windows_1252_is_the_default(run, tmp_path):
    make(tmp_path, "Menü.bb", 'Print FileType("MENÜ.bb") : WriteFile "Größe"')
    assert run('Include "menÜ.bb"', "cp1252", declared=False) == ["1"]
    assert (tmp_path / "Größe").exists()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_names_come_back_as_a_program_that_declares_nothing_wrote_them(run, encoding):
    source = """
        CreateDir "Menü" : ChangeDir "Menü" : WriteFile "Größe"
        folder = ReadDir(".") : NextFile folder : NextFile folder
        Print NextFile(folder) : Print Right(CurrentDir(), Len("Menü") + 1) : Print CommandLine()
    """
    assert run(source, encoding, "é", declared=False) == ["Größe", "Menü\\", "é"]


def test_the_variable_overrides_the_declaration(run, tmp_path):
    run('WriteFile "Æ"', "cp1252", BLITZLLVM_CODE_PAGE="windows-1251")
    assert (tmp_path / "Ж").exists()


def test_a_second_byte_has_no_letter_case(run, tmp_path):
    make(tmp_path, "ア".encode("cp932") + b".txt")
    assert run('Print FileType("ヂ.txt") + " " + FileType("ア.TXT")', "cp932") == ["0 1"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_very_bytes_of_a_name_still_find_their_file(run, tmp_path, encoding):
    make(tmp_path, "Größe/Größe.sav".encode(encoding), "old")
    source = """
        Print ReadLine(ReadFile("größe\\größe.SAV"))
        file = WriteFile("Größe\\Größe.sav") : WriteByte file, 33 : CloseFile file
        WriteFile "Neü"
    """
    assert run(source, encoding, declared=False) == ["old"]
    (save,) = (tmp_path / os.fsdecode("Größe".encode(encoding))).iterdir()
    assert save.read_text() == "!"
    assert (tmp_path / "Neü").exists()


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [("cp1252", False), ("cp1252", True), ("cp932", True), ("gbk", True), ("utf-8", True)],
)
def test_any_name_survives_the_round_trip(run, tmp_path, encoding, declared):
    here = tmp_path / "한😁"  # whose last byte begins a character in Shift-JIS
    names = ["ü", "Ã¼", "日本😀", "¥", "한ü", "Ã©"]
    if not systems.on_windows():
        names += map(os.fsdecode, [b"\xfc", b"\x81"])
    for number, name in enumerate(names):
        make(here, f"old/{name}", str(number))
    source = """
        folder = ReadDir("old") : NextFile folder : NextFile folder : CreateDir "new"
        Repeat
            name$ = NextFile(folder) : If name = "" Then Exit
            Print ReadLine(ReadFile(CurrentDir() + "old\\" + name))
            If FileSize("old\\" + name) And Len(name) > 8 Then WriteFile "new\\" + name + ".bak"
        Forever
        WriteFile CommandLine()
    """
    lines = run(source, encoding, "Ω한😂.txt", declared=declared, folder=here)
    assert sorted(lines) == list("01234567"[: len(names)])
    assert os.listdir(here / "new") == ["日本😀.bak"]  # noqa: PTH208
    assert (here / "Ω한😂.txt").exists()


def test_the_programs_folders_and_variables(run, tmp_path):
    source = """
        Print SystemProperty("TEMPDIR") + GetEnv("PLAYER")
        SetEnv "PLAYER", "Ёж" : ExecFile "printenv PLAYER"
    """
    lines = run(source, "cp1251", TMPDIR="/меню", PLAYER="Ян")
    assert sorted(lines) == ["\\меню\\Ян", "Ёж".encode().decode("cp1251")]


@pytest.mark.parametrize(("encoding", "declared"), [("cp932", True), ("utf-8", False)])
def test_only_ascii_spaces_part_the_arguments_of_execfile(run, tmp_path, encoding, declared):
    words = ["日\N{IDEOGRAPHIC SPACE}表", "a\x1cb"]
    if encoding == "utf-8":
        words.append("a\N{NO-BREAK SPACE}b")
    run(f'ExecFile "touch {" ".join(words)}"', encoding, declared=declared)
    assert {path.name for path in tmp_path.iterdir()} == {*words, "main", "main.bb"}


def test_pictures(run, tmp_path):
    Image.new("RGB", (3, 2)).save(tmp_path / "表.png")
    source = 'Graphics 8, 8 : Print SaveImage(LoadImage("表.PNG"), "ソ.png")'
    assert run(source, "cp932") == ["1"]
    with Image.open(tmp_path / "ソ.png") as saved:
        assert saved.size == (3, 2)


def test_textures(run, tmp_path):
    Image.new("RGB", (4, 2)).save(tmp_path / "表.png")
    model = """xof 0302txt 0032
        Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;
            MeshMaterialList { 1; 1; 0;;
                Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "C:\\絵\\表.png"; } }
            }
        }
    """
    (tmp_path / "ソ.x").write_bytes(model.encode("cp932"))
    source = """
        Graphics3D 8, 8
        texture = GetBrushTexture(GetSurfaceBrush(GetSurface(LoadMesh("ソ.x"), 1)))
        Print CharRight(TextureName(texture), 5) + TextureWidth(texture)
    """
    assert run(source, "cp932") == ["表.png4"]


def test_a_library(run, tmp_path):
    systems.current.build_library("int one(void) { return 1; }", tmp_path / "lib表示")
    assert run('Print CallDLL("表示.dll", "one")', "cp932") == ["1"]


@pytest.fixture
def turkish(tmp_path):
    """The variables for a locale in which I is not the capital of i, and numbers have a comma."""
    command = ["localedef", "-i", "tr_TR", "-f", "UTF-8", tmp_path / "tr_TR.UTF-8"]
    if not shutil.which("localedef") or subprocess.run(command, check=False).returncode:
        pytest.skip("needs localedef and the package locales")
    return {"LOCPATH": str(tmp_path), "LC_ALL": "tr_TR.UTF-8"}


def test_nothing_follows_the_locale(run, tmp_path, turkish):
    (tmp_path / "l.c").write_text(
        '#include <locale.h>\nint set() { return !!setlocale(LC_ALL, ""); }'
    )
    subprocess.run(["gcc", "-shared", "l.c", "-o", "l.so"], cwd=tmp_path, check=True)
    make(tmp_path, "Media/Icon.png")
    source = """
        today$ = CurrentDate() : text$ = "1.5"
        Print CallDLL("l", "set") + " " + FileType("MEDIA\\icon.png") + " " + Float(text)
        Print GetEnv("lc_tIme") + SystemProperty("TEMPDIR") + CharUpper("i")
        Print Mid(CurrentDate(), 4, 3) = Mid(today, 4, 3)
    """
    lines = run(source, "cp1252", TMPDIR="/t", lc_time="x", **turkish)
    assert lines == ["1 1 1.5", "x\\t\\I", "1"]
