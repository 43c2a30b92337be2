import re
import shlex
import subprocess

import pytest

import systems
from blitzc.cli import main as blitzc

LIBRARY = """
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct Point { int x; float y; };
static int remembered;
void Remember(int value) { remembered = value; }
int Recall(void) { return remembered; }
float Weigh(int a, float b, int c, float d) { return a * b + c * d; }
const char *Quote(const char *text) {
    static char result[99];
    return *text ? sprintf(result, "<%s>", text), result : NULL;
}
const char *Scribble(char *text) { text[0] = '#'; return text; }
int Move(struct Point *point) { return point ? point->y += 0.5f, ++point->x : -1; }
int Copy(const void *in, int in_size, void *out, int out_size) {
    if (in && out) memcpy(out, in, in_size);
    return in_size * 100 + out_size;
}
struct Mixed { int8_t b; double d; uint16_t u; int64_t l; };
void *Keep(const char *text) { return strcpy(malloc(strlen(text) + 1), text); }
const char *Kept(void *pointer) { return pointer; }
double Total(int8_t b, uint16_t u, uint64_t l, double d, uint32_t i) { return b + u + d + l + i; }
uint8_t Low(int64_t value) { return value; }
int64_t Fill(struct Mixed *m) { m->d += m->b; m->u = 65535; return m->l *= 2; }
"""
DECLS = """
; Comments, blanks and any line ends.
.lib "Demo.DLL"\r
Remember(value)
Recall% ( ) : "_Recall@0" ; decorated
Weigh#(a%, b#,
       c, d#)
Quoted$(text$):Quote
Scribble$(text$)
Move%(point*)
Keep%%(text$)
Kept:String(pointer%%)
Total##(b:Byte, u : UInt16, l:ulong, d##, i:UInt)
Low:UByte(value:Long) : "Low"
Fill:Long(mixed:Pointer)
Forget:Void(value) : "Remember"
Absent%()
Len%(a, b)
Replaced%()
.lib "{maths}"
CubeRoot#(x#):"cbrtf"
.lib "nowhere.dll"
Lost%()
.lib "mislaid"
Mislaid%()
.lib " "
OnlyListed%()
"""


@pytest.fixture
def userlibs(tmp_path):
    folder = tmp_path / "UserLibs"
    folder.mkdir()
    (folder / "demo.decls").write_text(DECLS.format(maths=systems.current.maths_library))
    systems.current.build_library(LIBRARY, folder / "libdemo")
    return folder


@pytest.mark.parametrize("debug", [False, True])
def test_every_kind_of_argument_and_result(blitz, userlibs, debug):
    source = r"""
        Type Point
            Field x, y#
        End Type
        Remember 2.6 : Print Recall() + " " + Weigh(2, 0.5, "3", 4) + " " + CubeRoot(27)
        s$ = "abc" : Print Quoted(12) + Quoted("") + Scribble(s) + s
        p.Point = New Point : p\x = 4 : Print Move(p) : Print p\x + " " + p\y
        bank = CreateBank(8) : Move bank : Print PeekInt(bank, 0) + " " + PeekFloat(bank, 4)
        Delete p : Print Move(p) + " " + Move(Null) + " " + Move(0)
        Print Len("stock") + " " + Replaced()
        Function Replaced() : Return 9 : End Function
        If Recall() = 0 Then Lost : Absent : OnlyListed
        out = CreateBank(12)
        Print CallDLL("demo", "Copy", bank, out) : Print PeekFloat(out, 4)
        For i = 1 To 2 : Print CallDLL("demo", "Copy") + " " + CallDLL("nowhere", "Copy") : Next
    """
    process = blitz.run(source, debug=debug)
    assert process.stdout.splitlines() == [
        *["3 13.0 3.0", "<12>#bcabc", "5", "5 0.5", "1 0.5", "-1 -1 -1", "5 9"],
        *["812", "0.5", "0 0", "0 0"],
    ]
    assert process.stderr.count('CallDLL: cannot load the library "nowhere"') == 1


def test_other_number_types_and_pointers(blitz, userlibs):
    source = r"""
        ;#pragma modern
        Type Mixed
            Field b:Byte, d##, u:UShort, l%%
        End Type
        m.Mixed = New Mixed : m\b = -3 : m\d = 0.5 : m\l = 5000000000i64
        Print Fill(m) : Print Str(m)
        m\l = Keep("far away") : Print Kept(m\l)
        Print Total(-1, 65535, 1i64 Shl 40, 0.25, -1) + " " + Low(-2)
    """
    expected = ["10000000000", "[-3,-2.5,65535,10000000000]", "far away"]
    assert blitz.lines(source) == [*expected, f"{-1 + 65535 + 2**40 + 0.25 + 2**32 - 1} 254"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("Lost", ['Lost: "nowhere.dll" is a Windows DLL, which cannot be', "libnowhere.so"]),
        ("Mislaid", ['Mislaid: cannot load the library "mislaid"', "UserLibs/libmislaid.so"]),
        ("Absent", ['Absent: the library "Demo.DLL" has no function "Absent"']),
        ("OnlyListed", ["names no library"]),
        ("Move 5", ["argument: bank does not exist"]),
    ],
)
def test_what_is_missing_is_named_when_called(blitz, userlibs, call, words):
    error = blitz.error(call)
    assert all(each in error for each in words), error


def test_a_folder_named_by_the_flag_is_searched_when_the_program_runs(userlibs, tmp_path):
    folder = userlibs.rename(tmp_path / "elsewhere")
    source, program = tmp_path / "program.bb", tmp_path / "program"
    source.write_text('Print Quoted("x")')
    assert blitzc([str(source), "-c"]) == 1
    assert systems.current.build(source, program, "--userlibs", folder) == 0
    assert subprocess.check_output([program], cwd=tmp_path) == b"<x>\n"


@pytest.mark.parametrize(
    ("decls", "source", "words"),
    [
        ("\nF%()", "End", 'a.decls:2: expected .lib "name"'),
        ('.lib "a"\n\nF%(a=1)', "End", "a.decls:3: expected a declaration"),
        ('.lib "a"\nF(p*)', 'F "text"', "expected a bank or an object, not a string"),
        ('.lib "a"\nF(p*)', "F address%%", "an address is declared with '%%'"),
        ('.lib "a"\nF:Pointer()', "End", "a.decls:2: an address comes back as a Long"),
        ('.lib "a"\nF(a:Lonk)', "End", "a.decls:2: there is no type 'Lonk'; did you mean 'Long'?"),
    ],
)
def test_mistakes_are_placed(tmp_path, capsys, decls, source, words):
    (tmp_path / "userlibs").mkdir()
    (tmp_path / "userlibs/a.decls").write_text(decls)
    (tmp_path / "program.bb").write_text(source)
    assert blitzc([str(tmp_path / "program.bb"), "-c"]) == 1
    assert words in capsys.readouterr().err


def test_a_dll_is_known_without_its_suffix_and_a_broken_build_is_not_blamed_on_it(blitz, userlibs):
    (userlibs / "Mislaid.DLL").write_bytes(b"MZ")
    assert '"mislaid.dll" is a Windows DLL' in blitz.error("Mislaid")
    (userlibs / "mislaid.so").write_bytes(b"MZ")
    assert "mislaid.so: file too short" in blitz.error("Mislaid")


@pytest.mark.parametrize("place", ["game", "game/my libs", "userlibs"])
def test_a_decls_file_that_is_not_read_is_pointed_out(tmp_path, capsys, place):
    for folder in ("game", place):
        (tmp_path / folder).mkdir(exist_ok=True)
    (tmp_path / place / "broken.decls").write_text("(")
    (tmp_path / place / "User32.DECLS").write_text('.lib "user32.dll"\napi_Beep%(kind)')
    source = tmp_path / "game/program.bb"
    source.write_text("API_BEEP 1")
    assert blitzc([str(source), "-c"]) == 1
    advice = re.search("User32.DECLS declares it, so pass (.*)", capsys.readouterr().err)
    (tmp_path / place / "broken.decls").unlink()
    assert blitzc([str(source), "-c", *shlex.split(advice[1])]) == 0
