"""Gives a source one style. It changes blanks and the case of keywords, and never moves a token to
another line, so the program stays the same down to the line numbers in its errors.

soundness     whether a file has syntax errors, and what it needs of the rest of its program
spacing       the tokens of one line
indentation   the depth of each line
command       the command line, and the files
"""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from blitzc.diagnostics import Diagnostics
from blitzc.dialects import MODERN
from blitzc.formatter.indentation import Indentation
from blitzc.formatter.soundness import Setting, SyntaxErrors, dialect_if_sound
from blitzc.formatter.spacing import Line, Style, spellings_for
from blitzc.lexer import Token, block_comments, lines_of, tokenize
from blitzc.source import SourceFile, text_of

__all__ = ["Setting", "SyntaxErrors", "formatted"]

BLANKS = " \t\f\v"
LINE_END = re.compile(rb"\r{0,3}\n|\r|")
SWITCH = re.compile(r";\s*format (on|off)", re.IGNORECASE)


def formatted(path: Path, data: bytes, setting: Setting) -> bytes:
    """Raise SyntaxErrors if it has any."""
    file = SourceFile(path, text_of(data), 0, 0)
    is_modern = dialect_if_sound(path, data, setting) == MODERN
    tokens = tokenize(file, Diagnostics(stops=False), is_tss=setting.is_tss)
    style = Style(setting.is_tss, is_modern, spellings_for(tokens), setting.macros)
    choices = list(choices_for(file, tokens, style))

    # Some blanks cannot be changed: `Else  If` is not `Else If`, nor `Str% 1` `Str%1`.
    trial = file._replace(text="".join(f"{best}\n" for best, _, _ in choices))
    read_back = lines_of(tokenize(trial, Diagnostics(stops=False), is_tss=setting.is_tss))
    lines = [
        best if [text for _, text, _ in again[:-1]] == words else safe
        for (best, safe, words), again in zip(choices, read_back, strict=True)
    ]
    return with_lines(data, file.text.split("\n")[:-1], lines)


def choices_for(
    file: SourceFile, tokens: list[Token], style: Style
) -> Iterator[tuple[str, str, list[str]]]:
    """Yield each line in the style, the same with its own spacing, and the former's tokens."""
    indentation, start, is_on = Indentation(), 0, True
    commented = [(first, last) for first, last, _ in block_comments(file.text)][::-1]
    for *code, (_, _, end) in lines_of(tokens):
        line = Line(code, style)
        indent, written = "\t" * indentation.depth_of(line), file.text[start:end]
        code_end = code[-1][2] + len(code[-1][1]) if code else start
        comment = file.text[code_end:end].strip(BLANKS)
        while commented and commented[-1][1] <= start:
            commented.pop()
        if switch := not code and SWITCH.fullmatch(comment):
            is_on = switch[1].lower() == "on"

        if (commented and commented[-1][0] <= end) or not (is_on or switch):
            best = safe = written
        elif code:
            ending = f" {comment}" if comment else ""
            safe = f"{indent}{file.text[code[0][2] : code_end]}{ending}"
            best = safe if line.is_foreign else f"{indent}{line.text()}{ending}"
        else:
            best = safe = indent + comment if comment else ""
        yield best, safe, line.words
        start = end + 1


def with_lines(data: bytes, old: list[str], new: list[str]) -> bytes:
    """Each line keeps its own end, and the file its mark and whatever follows a Ctrl-Z."""
    done = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
    pieces, line_end = [data[:done]], b"\n"
    for before, after in zip(old, new, strict=True):
        found = LINE_END.match(data, done + len(before))
        assert found
        done, line_end = found.end(), found[0] or line_end
        if pieces[-1] == b"\r" and not after and line_end != b"\r":  # they would become one
            after = before
        pieces += after.encode("latin-1"), line_end if found[0] or after else b""
    return b"".join([*pieces, data[done:]])
