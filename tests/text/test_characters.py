"""The commands that work on characters, held against Python's codecs."""

import subprocess

import pytest

from blitzc.encoding import KNOWN
from harness import Blitz

SAMPLES = {
    "cp1252": "Grüße €5 Ÿ",
    "cp1251": "Привет, Ёж",
    "utf-8": "aЖ日😀ⱥ ok",
    "cp932": "表アｱソaЖ能",
    "euc_jp": "表ｱéaЖ丂能",
    "iso8859-16": "Șțarăa€ő",
    "gbk": "中文乗a丂Ж字",
    "gb18030": "中😀a丂Жü字",
    "cp950": "許功蓋a中文字",
    "cp949": "한글갂aЖ국어",
}


@pytest.mark.parametrize(("encoding", "text"), SAMPLES.items())
def test_slices_count_characters(run, encoding, text):
    source = f"""
        s$ = "{text}"
        Print Len(s) + " " + CharLen(s)
        For n = 0 To 11
            Print CharLeft(s, n) + "|" + CharRight(s, n) + "|" + CharMid(s, n + 1, 2)
        Next
        Print CharMid(s, 3)
        For n = 1 To CharLen(s)
            c$ = CharMid(s, n, 1)
            Print CodePoint(c) + " " + FromCodePoint(CodePoint(c)) + " " + CharInstr(s, c)
        Next
    """
    assert run(source, encoding) == [
        f"{len(text.encode(encoding))} {len(text)}",
        *(f"{text[:n]}|{text[max(len(text) - n, 0) :]}|{text[n : n + 2]}" for n in range(12)),
        text[2:],
        *(f"{ord(c)} {c} {text.index(c) + 1}" for c in text),
    ]


def test_half_a_character_is_not_found(run):
    source = """
        s$ = "表ア\\A"
        Print CharInstr(s, "\\") + " " + CharInstr(s, "A") + " " + CharInstr(s, Left(s, 1))
        Print CharInstr(s + s, "ア", 3) + " " + CharInstr(s, "", 5) + " " + CharInstr(s, "", 6)
    """
    assert run(source, "shift_jis") == ["3 4 0", "6 5 0"]


@pytest.mark.parametrize(
    ("encoding", "text", "upper", "lower"),
    [
        ("cp1252", "äÖÿßµi", "ÄÖŸßµI", "äöÿßµi"),  # it lacks the capital of µ
        ("utf-8", "яЖⱥΣi日", "ЯЖȺΣI日", "яжⱥσi日"),  # noqa: RUF001
        ("cp932", "アヂяA", "アヂЯA", "アヂяa"),  # the first two end in the bytes of A and a
    ],
)
def test_letter_case(run, encoding, text, upper, lower):
    source = f'Print CharUpper("{text}") : Print CharLower("{text}")'
    assert run(source, encoding) == [upper, lower]


def test_bytes_that_are_no_character_count_one_each(run):
    source = """
        s$ = Chr(192) + Chr(128) + Chr(237) + Chr(160) + Chr(128) + "a" + Chr(226) + Chr(130)
        Print CharLen(s) + " " + CodePoint(s) + " " + (CharLower(s) = s) + " " + CodePoint("")
        Print FromCodePoint(-1) + FromCodePoint($D800) + FromCodePoint($110000)
    """
    assert run(source, "utf-8") == ["8 65533 1 -1", ""]


def test_conversion_to_and_from_utf8(run):
    source = """
        Print Len(ToUTF8("Жa€")) + FromUTF8(ToUTF8("Жa€") + Chr(195) + Chr(188))
        Print FromCodePoint(252)
    """
    assert run(source, "cp1251") == ["6Жa€?", ""]


def test_a_bad_count_is_a_slip(blitz):
    source = 'Print CharLeft("ab", -1) + CharRight("ab", -1)\nPrint CharMid("ab", 0, 1)'
    assert blitz.run(source).stderr == ""
    process = blitz.run(source, debug=True)
    assert (process.returncode, process.stdout) == (0, "\na\n")
    assert "program.bb:2: warning: CharMid: the position must be 1" in process.stderr


@pytest.fixture(scope="module")
def speller(tmp_path_factory):
    source = 'For code = 160 To $5FFF : Write FromCodePoint(code) + "," : Next'
    return Blitz(tmp_path_factory.mktemp("speller")).build(source)


@pytest.mark.parametrize("encoding", sorted(KNOWN))
def test_the_runtime_has_every_encoding_that_can_be_declared(speller, monkeypatch, encoding):
    monkeypatch.setenv("BLITZLLVM_CODE_PAGE", encoding)
    written = subprocess.run(speller, capture_output=True, check=True).stdout.split(b",")
    letters = "中" if encoding == "cp950" else "éüßőğąЖяΩשعก中"  # vendors differ on Big5's Cyrillic
    for letter in letters:
        assert written[ord(letter) - 160] == letter.encode(encoding, "ignore")


def test_long_strings_count_right_in_any_order_as_they_grow_and_are_replaced(blitz):
    source = """
        Dim texts$(5)
        For round = 1 To 3
            last_text = 2 * round - 1
            For i = 0 To 5 : texts(i) = String("x", round + i) : Next
            For code = 1 To 90
                For i = 0 To last_text
                    letter$ = FromCodePoint(40 * code * round)
                    For byte = 1 To Len(letter)
                        texts(i) = texts(i) + Mid(letter, byte, 1) : CharLen texts(i)
                    Next
                    back = 1 + (code * 7 + i) Mod code : lead = round + i
                    wrong = wrong + (CharLen(texts(i)) <> lead + code)
                    found$ = CharMid(texts(i), lead + back, 1)
                    wrong = wrong + (CodePoint(found) <> 40 * back * round)
                    wrong = wrong + (CharInstr(texts(i), letter, lead + back) <> lead + code)
                    wrong = wrong + (CharRight(texts(i), 1) <> letter)
                Next
            Next
        Next
        Print wrong
    """
    assert blitz.lines(source, code_page="utf-8") == ["0"]
