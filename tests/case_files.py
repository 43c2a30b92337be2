"""Tests written as Blitz source with the expected results in comments.

=== A title                 begins a case; ending in [debug] or [release], for that build only
Print 1 + 1     ;> 2        the next line that the program prints
x = 1 / 0       ;! zero     a compile error on this line, with these words in any letter case
Read x          ;? data     likewise a runtime error
--- lib/part.bb             begins another file, beside the program
"""

import re
from dataclasses import dataclass

import pytest

from blitzc.cli import main as blitzc


@dataclass
class Case:
    source: str
    files: dict[str, str]
    debug: bool

    def marked(self, mark):
        """Return (line, text) for each comment that begins with the mark."""
        pattern = re.compile(rf";{re.escape(mark)} ?(.*)")
        matches = enumerate(map(pattern.search, self.source.split("\n")), 1)
        return [(line, match[1]) for line, match in matches if match]

    def check(self, blitz, capsys):
        for name, text in self.files.items():
            path = blitz.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="latin-1")
        assert self.marked(">") or self.marked("!") or self.marked("?")
        if self.marked("!"):
            self.check_refusal(blitz, capsys)
        else:
            self.check_run(blitz)

    def check_refusal(self, blitz, capsys):
        path = blitz.folder / "program.bb"
        path.write_text(self.source, encoding="latin-1")
        assert blitzc([str(path), "-c", *(["-d"] if self.debug else [])]) == 1
        errors = re.findall(r"program\.bb:(\d+):\d+: error: (.*)", capsys.readouterr().err)
        assert [int(line) for line, _ in errors] == [line for line, _ in self.marked("!")], errors
        for (_, message), (_, words) in zip(errors, self.marked("!"), strict=True):
            assert words.lower() in message.lower()

    def check_run(self, blitz):
        process = blitz.run(self.source, debug=self.debug)
        expected = [text for _, text in self.marked(">")]
        assert process.stdout.splitlines() == expected, process.stderr
        assert process.returncode == len(self.marked("?")), process.stderr
        for line, words in self.marked("?"):
            assert words.lower() in process.stderr.lower()
            assert f"program.bb:{line}: error: " in process.stderr


def cases_in(folder):
    """Return a pytest parameter for each case and build."""
    parameters = []
    for path in sorted(folder.glob("*.test")):
        _, *parts = re.split(r"(?m)^=== (.*)\n", path.read_text(encoding="latin-1"))
        for title, text in zip(parts[::2], parts[1::2], strict=True):
            source, *others = re.split(r"(?m)^--- (.*)\n", text)
            files = dict(zip(others[::2], others[1::2], strict=True))
            title, _, only = title.removesuffix("]").partition(" [")
            for build in [only] if only else ["release", "debug"]:
                case = Case(source, files, debug=build == "debug")
                marks = [pytest.mark.runs_no_program] if case.marked("!") else []
                name = f"{path.stem}: {title}: {build}"
                parameters.append(pytest.param(case, id=name, marks=marks))
    return parameters
