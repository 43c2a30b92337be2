"""TSS's commands on numbers, strings, banks and the machine."""

import ctypes
from decimal import Decimal

import psutil
import pytest

import systems


def values(blitz, table, before=""):
    lines = blitz.lines("\n".join([before, *(f"Print {each}" for each in table)]))
    return dict(zip(table, lines, strict=True))


def test_numbers_and_strings(blitz):
    tenth = format(Decimal(ctypes.c_float(0.1).value), ".20g")
    table = {
        "Min(2, -3)": "-3.0",
        "Max(2, -3)": "2.0",
        "Min(Sqr(-1), 4) + Max(1, Sqr(-1))": "5.0",
        "Clamp(-1, 0, 9) + Clamp(20, 0, 9) + Clamp(0.5, 0, 9)": "9.5",
        "IsNaN(Sqr(-1)) * 10 + IsNaN(Exp(999))": "10",
        "Distance(1, 4, 2, 6)": "5.0",
        "DistanceSquared(1, 4, 2, 6, 10, 8)": "29.0",
        "GetRndSeed()": "77",
        'Substr("abcdef", 1, 3) + Substr("xy", 1, 9) + Substr("xy", -1, 1)': "bcdy",
        "HighPrecisionFloatString(0.1)": tenth,
        "HighPrecisionFloatString(3)": "3",
        "Len(ConvertToUTF8(Chr(233)))": "2",
        "Asc(ConvertToANSI(Chr(195) + Chr(169)))": "233",
        "IsValidUTF8String(Chr(195) + Chr(169)) * 10 + IsValidUTF8String(Chr(233))": "10",
        'FileExtension("a.b/c.tar.GZ") + FileExtension("none")': "GZ",
        'ParseDomainTXT("oldver=1; ver=2.0;link=a=b", "ver")': "2.0",
        'ParseDomainTXT("ver=2;link=a=b", "link") + ParseDomainTXT("ver=2;", "x")': "a=b",
    }
    assert values(blitz, table, "SetRndSeed 77") == table


def test_strings_in_banks(blitz):
    table = {
        'PokeString(b, 2, "abc")': "9",
        "PeekInt(b, 2) * 1000 + PeekByte(b, 8)": "3099",
        "PeekString(b, 2) + PeekString(b, 9)": "abc",
        'BankStringSize("abc")': "7",
        'PokeString(b, 12, String("x", 99)) + PeekInt(b, 12)': "115",
        "VerifyBank(b) * 100 + VerifyBank(gone) * 10 + VerifyBank(0)": "100",
    }
    assert values(blitz, table, "b = CreateBank(16) : gone = CreateBank() : FreeBank gone") == table
    source = "b = CreateBank(8) : PokeInt b, 0, 5 : PeekString b, 0"
    assert "PeekString: offset out of range" in blitz.error(source, debug=True)


def test_a_programs_own_names_win(blitz):
    source = "Max = 3 : Print Distance(Max)\nFunction Distance(a) : Return a * 2 : End Function"
    assert blitz.lines(source) == ["6"]


def test_memory_is_live_until_a_snapshot_is_taken(blitz):
    source = """
        Function Grow()
            b = CreateBank(64 Shl 20)
            For i = 0 To BankSize(b) - 1 Step 4096 : PokeByte b, i, 1 : Next
            Delay 150
        End Function
        Print TotalPhys() : Print AvailPhys() : Print MemoryLoad()
        Print TotalVirtual() - AvailVirtual()
        was = CurrPhys() : Grow : Print CurrPhys() - was
        UpdateMemoryStats : was = CurrPhys() : Grow : Print CurrPhys() - was
        UpdateMemoryStats : Print CurrPhys() - was
    """
    total, free, load, mapped, live, frozen, renewed = map(int, blitz.lines(source))
    assert total == pytest.approx(psutil.virtual_memory().total >> 20, rel=0.02)
    assert 0 < free < total
    assert load == pytest.approx(100 - 100 * free / total, abs=2)
    assert mapped > 0
    assert (live, frozen, renewed) == (pytest.approx(64, abs=8), 0, pytest.approx(64, abs=8))


def test_the_language_and_wine(blitz, monkeypatch):
    source = "Print GetUserLanguage() + GetLocaleInfo() + RunningOnWine()"
    if systems.on_windows():
        assert blitz.lines(source) == ["en-USENU1"]
        return
    for setting, expected in ("pt_BR.UTF-8", "pt-BRPTB0"), ("de_LU@euro", "de-LUDEU0"), ("C", ""):
        monkeypatch.setenv("LC_ALL", setting)
        assert blitz.lines(source) == [expected or "en-USENU0"]
