"""The extension's files, held against the compiler."""

import json
import re
from pathlib import Path

from blitzc.cli import main
from blitzc.lexer import KEYWORDS, TSS_KEYWORDS

FOLDER = Path(__file__).parents[2] / "editors/vscode"
CONTRIBUTES = json.loads((FOLDER / "package.json").read_text())["contributes"]


def test_the_grammar_has_every_keyword():
    rules = json.loads((FOLDER / CONTRIBUTES["grammars"][0]["path"]).read_text())["patterns"]
    patterns = [rule["match"] for rule in rules if "match" in rule]
    for word in [*KEYWORDS, *TSS_KEYWORDS]:
        assert any(re.fullmatch(pattern, word.lower()) for pattern in patterns), word
    for number in ["1", ".5", "$Ff", "%10", "0xFFui8", "3.d", "1.5fp16", "7u", "6.7e-11d"]:
        assert any(re.fullmatch(pattern, number) for pattern in patterns), number


def test_tasks_understand_the_compilers_messages(tmp_path, capsys):
    (source := tmp_path / "a game.bb").write_text("Print 1\nPrint nothing")
    main([str(source), "-c", "--warn"])
    pattern = CONTRIBUTES["problemMatchers"][0]["pattern"]
    found = re.match(pattern["regexp"], capsys.readouterr().err.splitlines()[0])
    parts = [found[pattern[name]] for name in ("file", "line", "column", "severity")]
    assert parts == [str(source), "2", "7", "warning"]


def test_a_new_game_is_set_up_for_the_extension(tmp_path):
    main(["--new", str(tmp_path)])
    launch, settings = (
        json.loads((tmp_path / f".vscode/{name}.json").read_text())
        for name in ("launch", "settings")
    )
    assert launch["configurations"][0]["type"] == CONTRIBUTES["debuggers"][0]["type"]
    assert settings["files.associations"]["*.bb"] == CONTRIBUTES["languages"][0]["id"]
