"""How soon the language server answers after an edit, beside a whole `blitzc -c`.

The program has the shape of SCP: Containment Breach: 52,000 lines in a dozen files, with 1,500
global names, 400 functions, and one function of 8,775 lines. A line is typed into the middle of a
function. Each time runs from sending the changed file to receiving the answer, over real pipes.
"""

import json
import random
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bench.framework import Session, execute
from bench.framework.programs import BLITZC, byte_compile_blitzc

GLOBALS, FUNCTIONS, FILES = 1500, 400, 12
LONGEST, USUAL = 8775, 105  # lines in a function


def function(name: str, lines: int, chance: random.Random) -> list[str]:
    text = [f"Function {name}(e.Event, n)"]
    for _ in range(lines // 5):
        a, b, called = *chance.sample(range(GLOBALS), 2), chance.randrange(FUNCTIONS)
        text += [
            f"\tIf e\\state > {a} And Shared{a} = 0",
            f"\t\tPositionEntity e\\entity, Shared{b} * 0.5, n, 1",
            f"\t\tv{a % 50} = Step{called}(e, n + 1)",
            f"\t\t; Then comes step {called}.",
            "\tEndIf",
        ]
    return [*text, "End Function"]


def write_game(folder: Path, share: int) -> Path:
    chance = random.Random(1)
    files: list[list[str]] = [[] for _ in range(FILES)]
    files[0] = function("Longest", LONGEST // share, chance)
    for index in range(FUNCTIONS):
        files[1 + index % (FILES - 1)] += function(f"Step{index}", USUAL // share, chance)
    main = ["Type Event", "\tField state#, entity", "End Type"]
    main += [f"Global Shared{index}" for index in range(GLOBALS)]
    for index, lines in enumerate(files):
        (folder / f"part{index}.bb").write_text("\n".join(lines))
        main.append(f'Include "part{index}.bb"')
    (folder / "main.bb").write_text("\n".join(main))
    return folder / "main.bb"


class Client:
    """As little of one as will do, so that the times are the server's."""

    def __init__(self, *options: str) -> None:
        self.server = subprocess.Popen(
            [BLITZC, "--lsp", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.version = 0
        self.ask("initialize", {"capabilities": {}})

    def send(self, method: str, params: object, **more: object) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self, is_wanted: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        assert self.server.stdout
        while True:
            length = int(self.server.stdout.readline().partition(b":")[2])
            while self.server.stdout.readline().strip():
                pass
            if is_wanted(message := json.loads(self.server.stdout.read(length))):
                return message  # type: ignore[no-any-return]

    def ask(self, method: str, params: object) -> Any:
        self.send(method, params, id=1)
        return self.receive(lambda message: "id" in message)["result"]

    def put(self, path: Path, text: str) -> None:
        self.version += 1
        document = {"uri": path.as_uri(), "version": self.version}
        self.send(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]}
        )

    def open(self, path: Path, text: str) -> None:
        self.version += 1
        document = {"uri": path.as_uri(), "version": self.version, "languageId": "", "text": text}
        self.send("textDocument/didOpen", {"textDocument": document})
        self.diagnostics()

    def diagnostics(self) -> Any:
        message = self.receive(lambda each: each.get("params", {}).get("version") == self.version)
        return message["params"]["diagnostics"]

    def close(self) -> None:
        self.server.communicate()


def edit_times(client: Client, path: Path, line: int, rounds: int) -> tuple[float, float]:
    """Return the shortest times to diagnostics and to completions, for a line typed there."""
    lines = path.read_text("utf-8", "replace").split("\n")
    client.open(path, "\n".join(lines))
    diagnosing, completing = [], []
    for count in range(rounds):
        text = "\n".join([*lines[:line], f"Wrong{count} 1", *lines[line:]])
        start = time.perf_counter()
        client.put(path, text)
        found = client.diagnostics()
        diagnosing.append(time.perf_counter() - start)
        if not any(each["range"]["start"]["line"] == line for each in found):
            raise RuntimeError("the error was not reported")

        text = "\n".join([*lines[:line], "x = e", *lines[line:]])
        place = {"textDocument": {"uri": path.as_uri()}, "position": {"line": line, "character": 5}}
        start = time.perf_counter()
        client.put(path, text)
        items = client.ask("textDocument/completion", place)["items"]
        completing.append(time.perf_counter() - start)
        if len(items) < 100:
            raise RuntimeError("completions are missing")
        client.ask("textDocument/foldingRange", place)  # which waits for the analysis
    return min(diagnosing), min(completing)


def run(session: Session) -> None:
    table, folder = session.table("The language server"), session.folder.resolve()
    byte_compile_blitzc()
    share, rounds = (5, 3) if session.quick else (1, 10)
    main = write_game(folder, share)
    whole = min(execute(BLITZC, main, "-c").seconds for _ in range(rounds // 2))
    client = Client()
    for title, name, lines in (
        ("a usual", "part1.bb", USUAL),
        ("the longest", "part0.bb", LONGEST),
    ):
        times = edit_times(client, folder / name, 1 + lines // share // 10 * 5, rounds)
        for work, seconds, most in zip(
            ("Diagnostics", "Completion"), times, (0.2, 0.05), strict=True
        ):
            figures = {"ms": 1000 * seconds, "-c, ms": 1000 * whole}
            table.cost(
                f"{work}, in {title} function",
                seconds,
                whole,
                against="-c",
                at_most=most,
                figures=figures,
            )
    client.close()
