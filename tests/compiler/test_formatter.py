"""blitzc --format."""

import codecs
import io
import sys
from pathlib import Path

import pytest

import blitzc
from blitzc.cli import main
from blitzc.formatter import Setting, formatted
from blitzc.formatter.soundness import SyntaxErrors


def restyled(source, dialect=None):
    """It also checks that a second pass changes nothing."""
    path, setting = Path("game.bb"), Setting(dialect)
    result = formatted(path, source if isinstance(source, bytes) else source.encode(), setting)
    assert formatted(path, result, setting) == result
    return result if isinstance(source, bytes) else result.decode().removesuffix("\n")


@pytest.mark.parametrize(
    ("written", "styled"),
    [
        ("x=-a*( b+-1 )^2-~c", "x = -a * (b + -1) ^ 2 - ~c"),
        ("global a%=1,b #,c$ [ 3 ],p . T", "Global a% = 1, b#, c$[3], p.T"),
        ("if a=<1and b><2 then cls:flip else end", "If a <= 1 And b <> 2 Then Cls : Flip Else End"),
        ("if a print-1 else if(not b)print+1", "If a Print -1 ElseIf (Not b) Print +1"),
        ("plot(x+1)*2,y:plot (x,y)", "Plot (x + 1) * 2, y : Plot(x, y)"),
        ("grid (1,2) \\ a [ 0 ]=left$ (s$,1)", "grid(1, 2)\\a[0] = Left$(s$, 1)"),
        ("x=abs (y)+int%(z)-sgn y+handle p-pi", "x = Abs(y) + Int%(z) - Sgn y + Handle p - Pi"),
        ("p=object . T (h):q=after first T", "p = Object.T(h) : q = After First T"),
        ("text$=color:p\\line=line2(rect)", "text$ = color : p\\line = line2(rect)"),
        (". again x=x#-$FF+%101 goto again", ".again x = x# - $FF + %101 Goto again"),
        ('print"a ;b"+ " c";  note \t', 'Print "a ;b" + " c" ;  note'),
        ('x$="open  ', 'x$ = "open  '),
        ("a(1)=f(2,3):b(1,2)[3]=4", "a(1) = f(2, 3) : b(1, 2)[3] = 4"),
        ("Expect(a)=2,b", "Expect(a) = 2, b"),
        ("p=a(1).x", "p = a(1).x"),
        ("Local a:Long=5:b=1 :half=2", "Local a:Long = 5 : b = 1 : half = 2"),
        (
            "a%%=-5i8*0xFFu+b ##/3.d:c=Long (0.1.d)",
            "a%% = -5i8 * 0xFFu + b## / 3.d : c = Long(0.1.d)",
        ),
        (
            "function F:Void(out text$,inout n:ULong,out):end function",
            "Function F:Void(Out text$, InOut n:ULong, out) : End Function",
        ),
        ("dim a:Byte (3):for i:UInt=0 to 3:next", "Dim a:Byte(3) : For i:UInt = 0 To 3 : Next"),
        ("if a x=1 else  if b x=2", "if a x=1 else  if b x=2"),
    ],
)
def test_lines(written, styled):
    assert restyled(written) == styled


BLOCKS = """\
Type T
	Field a
End Type

Function F(n)
	Select n
		; first
		Case 1, 2
			If n
				If n Then Return 1 Else Return 2
			ElseIf Object.T n = Null Then
				; nothing
			Else
				If n Then For i = 1 To 2
					Print i
				Next
			EndIf
		Default : Repeat
				While n : n = n - 1 : Wend
			Until n
	End Select
	For x = 1 To 2 : For y = 1 To 2
			Plot x, y
	Next : Next
	If Object.T n <> Null
		.label
	EndIf : If n : Cls
		Flip
	EndIf
End Function"""
TSS = """\
#define  THREE (1+ 2)
Function F()
#ifdef A
	If a++ != (!b) || c & 1
#else_
	If a - -1 Lor PowTwo(b)
#endif_
		Continue
	EndIf
End Function"""
MODERN = """\
Dialect "modern"
Function F:String(p:T, n:Int = 1)
	Cls : Flip
	q:T = Object:T(n)
	all(1).next1.x = p.x
End Function"""


@pytest.mark.parametrize(("styled", "dialect"), [(BLOCKS, None), (TSS, "tss"), (MODERN, None)])
def test_blocks(styled, dialect):
    assert restyled(styled.replace("\t", "").replace(", ", ","), dialect) == styled
    assert restyled(styled.replace("\n", "\n   "), dialect) == styled


def test_what_is_to_stay_as_written():
    kept = "  /* x=1\n\tif\n */ if  a\n\t; format off\n Read a,  b\n\t; format on\n"
    assert restyled(f"{kept}end if") == f"{kept}EndIf"


@pytest.mark.parametrize(
    ("written", "styled"),
    [
        (b"x=1\r\n\r\ny=2", b"x = 1\r\n\r\ny = 2\r\n"),
        (b"x=1\ry=2\r", b"x = 1\ry = 2\r"),
        (b"x=1\r\r\ny=2\nz=3\r \n", b"x = 1\r\r\ny = 2\nz = 3\r \n"),
        (codecs.BOM_UTF8 + b" x=1\n\x1a x=", codecs.BOM_UTF8 + b"x = 1\n\x1a x="),
        (b'x$="\x95\\\r";\xe0\x85\xa0 \n', b'x$ = "\x95\\\r" ;\xe0\x85\xa0\n'),
        (b"", b""),
    ],
)
def test_bytes_are_kept(written, styled):
    assert restyled(written) == styled


def test_no_prefix_breaks_it():
    source = f"{MODERN}\n{TSS}"
    for length in range(len(source)):
        try:
            styled = restyled(source[:length], "tss")
        except SyntaxErrors:
            continue
        assert "".join(styled.split()) == "".join(source[:length].split())


def test_a_new_game_is_in_the_style():
    template = Path(blitzc.__file__).with_name("template")
    assert main(["--format", "--check", str(template)]) == 0


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "a.bb": "x=1\n",
        "lib/B.BB": "y=(\n",
        "lib/c.bb": "z=1\n",
        "lib/good.bb": "z = 1\n",
        ".git/d.bb": "x=1\n",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    return tmp_path


def test_check_only_lists(folder, capfd):
    assert main(["--format", "lib/good.bb", "--check"]) == 0
    assert main(["--format", "--check", "a.bb", "lib/good.bb"]) == 1
    assert capfd.readouterr().out.split() == ["a.bb"]
    assert Path("a.bb").read_text() == "x=1\n"


def test_a_folder_with_a_broken_file(folder, capfd):
    Path("a.bb").chmod(0o640)
    Path("link.bb").symlink_to("lib/c.bb")
    untouched = Path("lib/good.bb").stat()
    assert main(["--format", "missing.bb", "."]) == 1
    said = capfd.readouterr().err
    assert "missing.bb" in said and "B.BB:1:4: error: expected an expression" in said
    files = ("a.bb", "lib/B.BB", "lib/c.bb", ".git/d.bb")
    assert [Path(name).read_text() for name in files] == ["x = 1\n", "y=(\n", "z = 1\n", "x=1\n"]
    assert Path("link.bb").is_symlink() and Path("a.bb").stat().st_mode & 0o777 == 0o640
    assert Path("lib/good.bb").stat().st_ino == untouched.st_ino


def test_a_full_disk_loses_nothing(folder, monkeypatch, capfd):
    def write_half(path, data):
        path.write_text("x")
        raise OSError(28, "No space left on device")

    before = sorted(folder.iterdir())
    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert main(["--format", "a.bb"]) == 1
    assert "a.bb: No space left" in capfd.readouterr().err
    assert (Path("a.bb").read_text(), sorted(folder.iterdir())) == ("x=1\n", before)


def test_stdin(folder, monkeypatch, capfd):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"print 1\r\n")))
    assert main(["--format", "-"]) == 0
    assert capfd.readouterr().out == "Print 1\r\n"


def test_an_included_file_has_its_programs_dialect_and_macros(folder, capfd):
    Path("main.bb").write_text('#define PI 3\n#define TAKE Print\nInclude "lib/c.bb"\n')
    Path("lib/c.bb").write_text("TAKE PI+pi lor 1\n")
    assert main(["--format", "main.bb"]) == 1
    assert "--dialect tss" in capfd.readouterr().err
    Path("blitz.toml").write_text('dialect = "tss"')
    assert main(["--format", "lib/c.bb"]) == 0
    assert Path("lib/c.bb").read_text() == "TAKE PI + Pi Lor 1\n"
