"""Sources that ask for far too much get a worded error, in little memory and time."""

import sys
from pathlib import Path

import pytest

from blitzc import lexer
from blitzc.cli import main

BLITZC = Path(sys.executable).with_name("blitzc")
DOUBLINGS = 'Const c0$ = "ab"\n' + "".join(f"Const c{n + 1}$ = c{n} + c{n}\n" for n in range(60))


@pytest.fixture
def check(capped, tmp_path):
    def run(source):
        (tmp_path / "game.bb").write_text(source)
        process = capped(BLITZC, "-c", "game.bb", cwd=tmp_path)
        return process.returncode, process.stderr

    return run


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (lambda: "\n" * 50_000_000, "limit of 1,000,000 lines"),
        (lambda: "x = " + "(" * 100_000, "limit of 1000 levels"),
        (lambda: "x = " + "f(" * 100_000, "limit of 1000 levels"),
        (lambda: "x = " + "a[" * 100_000, "limit of 1000 levels"),
        (lambda: DOUBLINGS, "limit of 16 MB for a constant"),
        (lambda: "Global a[2000000000]", "16,777,216"),
        (lambda: 'Include "/dev/zero"', "there is no file"),
    ],
)
def test_a_source_past_a_limit_is_refused_with_its_name(check, source, cause):
    status, errors = check(source())
    assert status == 1
    assert cause in errors


def test_macros_between_functions_take_little_memory(check, tmp_path):
    (tmp_path / "blitz.toml").write_text('dialect = "tss"')
    macros = "".join(f"#define A{k}\n" for k in range(20_000))
    status, errors = check(macros + "#undef B\nFunction\n" * 20_000)
    assert status == 1
    assert "stopped after 50 errors" in errors


def test_a_file_that_includes_itself_is_read_once(check, tmp_path):
    (tmp_path / "again").symlink_to(".")
    assert check('Include "game.bb"\nInclude "again/again/GAME.bb"\nConst once = 1') == (0, "")


def test_includes_count_as_nesting(check, tmp_path):
    for number in range(1100):
        (tmp_path / f"{number}.bb").write_text(f'Include "{number + 1}.bb"')
    status, errors = check('Include "0.bb"')
    assert status == 1
    assert "limit of 1000 levels" in errors


def test_a_source_that_never_ends_is_refused(capped, tmp_path):
    assert "limit of 256 MB" in capped(BLITZC, "-c", "/dev/zero", cwd=tmp_path).stderr


@pytest.mark.parametrize("start", ["f", "f(", "f(a", "f(a,", "f()", ".lib"])
def test_blanks_in_a_declaration_take_no_time(check, tmp_path, start):
    (tmp_path / "userlibs").mkdir()
    (tmp_path / "userlibs/a.decls").write_text(f'.lib "a"\n{start}{" " * 300_000}?')
    status, errors = check("Print 1")
    assert status == 1
    assert "a.decls:2: expected a declaration" in errors


@pytest.mark.parametrize(("source", "status"), [("x = -1", 0), ("x = 1 + 1", 1)])
def test_tokens_are_limited(monkeypatch, tmp_path, capsys, source, status):
    monkeypatch.setattr(lexer, "MAX_TOKENS", 5)
    (tmp_path / "game.bb").write_text(source)
    assert main(["-c", str(tmp_path / "game.bb")]) == status
    assert capsys.readouterr().err.count("limit of 5 tokens") == status


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Dim a(99999, 99999)", "more than 2,147,483,647 elements"),
        ("Dim a(2147483646, 2147483647, 2147483647)", "more than 2,147,483,647 elements"),
        ("Dim a(2000000000)", "out of memory"),
        ('s$ = "x" : Repeat : s = s + s : Forever', "out of memory"),
    ],
)
def test_a_program_that_wants_too_much_stops_with_an_error(blitz, capped, source, cause):
    process = capped(blitz.build(source), cwd=blitz.folder)
    assert process.returncode == 1
    assert cause in process.stderr
