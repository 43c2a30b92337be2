"""The extension's files, held against the compiler."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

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


RESTARTS = """
const Module = require("module"), load = Module._load, anything = new Proxy(() => {}, {
  get: (_, key) => (key === "get" ? () => [] : anything), apply: () => anything });
let running = 0;
class LanguageClient {
  isRunning = () => this.runs;
  async start() { await new Promise(setImmediate); this.runs = true; running++; }
  async stop() { this.runs = false; running--; throw new Error("Stopping the server timed out"); }
}
const fakes = { vscode: anything, "vscode-languageclient/node": { LanguageClient } };
Module._load = (name, ...more) => fakes[name] ?? load(name, ...more);
const start = () => require("./extension.js").activate({ subscriptions: [] });
Promise.all([start(), start()]).then(start).then(() => console.log(running));
"""


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_restarts_leave_one_server_even_if_the_old_one_hangs():
    assert subprocess.check_output(["node", "-e", RESTARTS], cwd=FOLDER, timeout=60) == b"1\n"
