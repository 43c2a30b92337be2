import pytest

from blitzc.blitzcc import main as blitzcc
from blitzc.cli import main as blitzc

pytestmark = pytest.mark.runs_no_program


@pytest.fixture
def check(tmp_path, capsys):
    def check(source, *options):
        (tmp_path / "game.bb").write_text(source, encoding="utf-8")
        return blitzc([str(tmp_path / "game.bb"), "-c", *options]), capsys.readouterr().err

    return check


@pytest.mark.parametrize(
    "source",
    [
        "far# = Infinity",
        "Type T : Field x : End Type\nIf p.T <> Null And p\\x > 1 Then End",
        "Type T : Field x : End Type\nIf a And p.T <> Null And Abs(p\\x) Then End",
    ],
)
def test_what_would_misbehave_without_the_option_gets_a_warning(check, source):
    status, said = check(source)
    assert status == 0
    assert said.count("warning") == 1
    assert "pass --dialect tss" in said
    assert check(source, "--dialect", "tss") == (0, "")


def test_what_means_the_same_in_both_gets_none(check):
    source = "Type T : Field x : End Type\nInfinity = 9\nIf p.T <> Null And q.T\\x < Infinity End"
    assert check(source) == (0, "")


def test_strings_of_the_tss_dialect_are_utf8(check):
    assert "--encoding" in check('Print "é"')[1]
    assert check('Print "é"', "--dialect", "tss") == (0, "")


def test_the_option_wins_over_the_project_and_blitzcc_reads_both(check, tmp_path):
    source = str(tmp_path / "game.bb")
    assert check("Print 1 Lor 2")[0] == 1
    assert [blitzcc([*flags, "-c", source]) for flags in ([], ["-p", "-nlaa"])] == [1, 0]
    (tmp_path / "blitz.toml").write_text('dialect = "tss"')
    assert blitzcc(["-c", source]) == 0
    assert check("Print 1 Lor 2", "--dialect", "classic")[0] == 1


@pytest.mark.parametrize(
    ("source", "status", "words"),
    [
        ('#pragma message "hello"', 0, "1:1: note: hello"),
        ("#ifdef A\nPrint 1", 0, "1:1: warning: this has no '#endif_'"),
        ("#endif_", 0, "warning: '#endif_' without"),
        ("/*\nPrint 1", 0, "1:1: warning: this comment goes on"),
        ("#define F Nothing(1)\n\nPrint F", 1, "3:7: error: there is no function"),
        ("#if_ " + "(" * 2000, 1, "limit of 1000 levels"),
        ("".join(f"#define A{k} A{k + 1}\n" for k in range(101)) + "Print A0", 1, "100 levels"),
        ("".join(f"#define A{k} A{k + 1}+A{k + 1}\n" for k in range(60)) + "x = A0", 1, "tokens"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_the_preprocessor_says(check, source, status, words):
    result, said = check(source, "--dialect", "tss")
    assert result == status
    assert words in said
