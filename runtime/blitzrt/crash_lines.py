"""A program's own words for the report of a crash."""

from collections.abc import Callable

from blitzrt.encoding import decode


class CrashLines:
    def __init__(self) -> None:
        self.room = 0
        self.lines: dict[int, bytes] = {}
        self.macros: dict[str, Callable[[], object]] = {}

    def take(self) -> str:
        """Return the text, which is then forgotten, so that no report has it twice."""
        text = "\n".join(decode(line) for _, line in sorted(self.lines.items()) if line)
        self.lines = {}
        for name, value in self.macros.items():
            if name in text:
                text = text.replace(name, str(value()))
        return text
