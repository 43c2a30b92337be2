"""Small sources and settings that are in order, for the fuzzers to start from."""

import re
from pathlib import Path

CASES = Path(__file__).parents[2] / "tests/language/cases"
BLOCKS = [
    b"Type T\nField a%%, n.T\nEnd Type\nFor t.T = Each T : t\\n\\a = 1 : Delete t : Next",
    b"Function F%%(Out a##, b=2)\na = b : Return 1\nEnd Function\nF x##",
    b"Select a%%\nCase 1, 2u : a = 0\nDefault\nEnd Select",
    b"Dim a#(2, 3) : Local b$[1] : a(1, 0xF) = b[0]",
    b".l : Data 1, 0.5d : Restore l : Read a## : Gosub l : Return",
    b"Const C%% = 1i64 Shl 40 : For i%% = 0 To C Step 2 : Exit : Next",
    b";#pragma modern\nLocal a:UByte = 255ui8, h:Half = 1.5h : a = RotL(a, 1) / h",
    b"If a Then\nRepeat : Until b\nElseIf b\nWhile a : Wend\nElse\nEndIf",
]
DIRECTIVES = [
    b"#define A 1 + B\n#define B A\nx = A\n#undef A",
    b"#if_ (1 < 2.5) && A != $F || -0x1 == __LINE__\nx = 1\n#elseif_ True\n#else_\n#endif_",
    b'#ifdef A\n#error "no"\n#endif_\n#ifndef A\n#pragma message "a"\n#endif_',
    b"#define F Function\nF G()\nReturn __DATE__\nEnd Function\n#pragma no_macro",
]


def all_cases() -> bytes:
    return b"".join(path.read_bytes() for path in sorted(CASES.glob("*.test")))


def words() -> set[str]:
    return set(re.findall(r"\w+", all_cases().decode("latin-1").lower()))


def programs(*, is_tss: bool) -> list[bytes]:
    """The language's test programs that compile, and need no second file."""
    cases = [case.partition(b"\n--- ") for case in re.split(rb"(?m)^=== .*\n", all_cases())[1:]]
    return [
        re.sub(rb" *;[>?].*", b"", program)
        for program, _, files in cases
        if (b'"tss"' in files) == is_tss and not re.search(rb";!|Include", program)
    ]


def lines(programs: list[bytes]) -> list[bytes]:
    """Of which many are programs by themselves."""
    found = {line.strip() for program in programs for line in program.splitlines()}
    return sorted(line for line in found if line and not line.startswith(b";"))


def declarations() -> list[bytes]:
    return [
        b'.lib "a.dll" ; remark\nAdd%(a%, b#) : "_Add@8"\nName$(text$)\nFill(bank*, n) : fill\n',
        b'.lib " "\nOwn#()\n',
        b'.lib "libm.so.6"\nWide%%(a%%, b##, c:UInt, d:Pointer) : wide\nNone:Void()\n',
        b'.lib "b"\nSmall:UByte(a:Short, b:Half, c:ULong)\nReal:Double(s:String)\n',
        b'.python "tools.py"\nMake.Body(n%%, t$) : "a.make"\nUse##(b.Body, c*, d:Byte)\n',
        b'.lib "libs\\User32.dll"\nMetric%(n) : "GetSystemMetrics"\n.python "a.b"\nText$()\n',
    ]


def settings() -> list[bytes]:
    return [
        b'main = "Main.bb"\nname = "Quest" # remark\nversion = "1.2"\nicon = \'gfx\\icon.png\'\n',
        b'dialect = "tss"\nencoding = "1251"\nwarnings = ["all", "no-error"]\n',
        b"compress-textures = true\n",
        b'userlibs = "gfx"\nmedia = ["gfx", "./\\u0067fx"]\npackages = ["a[b]>=1.0, <2", "c"]\n',
    ]
