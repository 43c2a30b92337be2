"""Quick fixes. Each finder reads one problem, and offers what would mend it."""

import codecs
import json
import os
import re
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path

from lsprotocol import types as lsp

from blitzc.diagnostics import suggested
from blitzc.dialects import PASS_TSS, TSS
from blitzc.lsp.problems import Problem, problems_of, replacement
from blitzc.lsp.snapshots import WORD, File, Snapshot
from blitzc.lsp.warning_fixes import indent_of, of_warning
from blitzc.outputs import replacing
from blitzc.paths import find_file
from blitzc.project import DEFAULT_MAIN, FILE, Settings
from blitzc.source import read_bytes

ADD_SETTING = "blitzc.addSetting"
SETTINGS = ("dialect", "encoding", "userlibs")

PLACE = r"([a-z][\w\\%#$]*)"
# By words of the message: what stands at its place, and what is to be written there.
REWRITES = {
    "'not equal' is written": (r"!==?|~=", "<>"),
    "there is no '=='": (r"===?", "="),
    "assignment is a plain": (r":=", "="),
    "in place of '!'": (r"! *", "Not "),
    "in place of '&&'": (r"&& *", " And "),
    "in place of '|": (r"\|\|? *", " Or "),
    "in place of '<<'": (r"<< *", " Shl "),
    "in place of '>>'": (r">> *", " Sar "),
    "a power is written": (r"\*\*", "^"),
    "a remainder is written": (r"% *", " Mod "),
    "a comment begins with": (r"//|--|'|rem\b", ";"),
    "a hexadecimal number": (r"&h", "$"),
    "this suffix needs a point": (r"\d+", r"\g<0>."),
    "i64 to keep it": (r"\w+", r"\g<0>i64"),
    "the suffix 'd' keeps": (r"\d*\.\d*(?![\w.])", r"\g<0>d"),
    "a field is reached with": (r"->|\.", r"\\"),
    "a string stands between double": (r"'([^'\"\n]*)'", r'"\1"'),
    "non-breaking or wide space": (r"[\x80-\xff]+", " "),
    "typographic dash": (r"[\x80-\xff]+", "-"),
    "typographic quote": (r"[\x80-\xff]+", '"'),
    "='; write": (rf"{PLACE} *([-+*/])= *([\w.\\%#$]+)(?= *($|[:;]))", r"\1 = \1 \2 \3"),
    "++'; write": (rf"{PLACE} *\+\+", r"\1 = \1 + 1"),
    "--'; write": (rf"{PLACE} *--", r"\1 = \1 - 1"),
    "a loop is left by": (r"break", "Exit"),
    "write 'ElseIf'": (r"\w+", "ElseIf"),
    "ends with 'Wend'": (r"end +while", "Wend"),
    "in place of 'Case Else'": (r"case +else", "Default"),
    "'Select' without 'Case'": (r"(select) +case", r"\1"),
    "does not name its variable": (r"(next) +\w+", r"\1"),
    "takes no parentheses": (r"(new +\w+) *\( *\)", r"\1"),
    "with exactly one space": (r"(end)\s+(\w+)", r"\1 \2"),
    "' ends with 'End ": (r"(end)(\w+)", r"\1 \2"),
    "without parentheses is a variable": (r"\w+[%#$]?", r"\g<0>()"),
}
GOES_ON_WITH = re.compile(r"[ \t]*(else|elseif|case|default|\.\w+)\b|[ \t]*(;|$)", re.IGNORECASE)


def quick_fixes(snapshot: Snapshot, file: File, start: int, end: int) -> list[lsp.CodeAction]:
    """Return those for the problems on some lines."""
    lines, actions = range(file.line_of(start), file.line_of(end) + 1), []
    for problem in problems_of(snapshot):
        if problem.file is file and file.line_of(problem.start) in lines:
            for action in (action for find in FINDERS for action in find(snapshot, problem)):
                action.kind, action.diagnostics = lsp.CodeActionKind.QuickFix, [problem.shown()]
                actions.append(action)
    return actions


def spelling(_: Snapshot, problem: Problem) -> Iterator[lsp.CodeAction]:
    name, word = (
        suggested(problem.diagnostic.message),
        WORD.search(problem.file.text, problem.start),
    )
    if name and word and problem.diagnostic.name != "missing-media":
        yield replacement(problem.file, *word.span(), name)


def habit(_: Snapshot, problem: Problem) -> Iterator[lsp.CodeAction]:
    file, start, message = problem.file, problem.start, problem.diagnostic.message
    for words, (pattern, template) in REWRITES.items():
        if words in message and (match := re.compile(f"(?aim){pattern}").match(file.text, start)):
            text = file.decoded(match.expand(template))
            is_spaced = file.text[start - 1 : start] == " " and len(text) > 1
            yield replacement(file, *match.span(), text.lstrip() if is_spaced else text)
    if (
        "a field is written" in message
        and (dot := file.text.rfind(".", max(0, start - 1), start + 1)) >= 0
    ):
        yield replacement(file, dot, dot + 1, "\\")


def missing_end(_: Snapshot, problem: Problem) -> Iterator[lsp.CodeAction]:
    """The block is taken to end where the indentation does."""
    lack = re.fullmatch(r"'\w+' without '(EndIf|Wend|Next|End \w+)'", problem.diagnostic.message)
    if not lack:
        return
    file, last = problem.file, problem.file.line_of(problem.start)
    indent = indent_of(file, last)
    for line in range(last + 1, len(file.line_starts)):
        text = file.line_text(line)
        if not text.startswith((f"{indent} ", f"{indent}\t")) and not GOES_ON_WITH.match(text):
            break
        last = line if text.strip() else last
    end = file.line_starts[last] + len(file.line_text(last))
    yield replacement(file, end, end, f"\n{indent}{lack[1]}", f"Add '{lack[1]}'")


def setting(snapshot: Snapshot, problem: Problem) -> Iterator[lsp.CodeAction]:
    """An option that a message asks for goes into blitz.toml."""
    main, message = snapshot.settings.main, problem.diagnostic.message
    if message.endswith(PASS_TSS):
        key, value = "dialect", TSS
    elif "pass --encoding utf-8" in message:
        key, value = "encoding", "utf-8"
    elif folder := message.partition("so pass --userlibs ")[2]:
        key, value = (
            "userlibs",
            Path(os.path.relpath(shlex.split(folder)[0], main.parent)).as_posix(),
        )
    else:
        return
    project = find_file(main.parent, FILE.encode())
    if main.is_file() and not (project and key in Settings(project).values):
        title = f"Add {toml_line(key, value)} to {FILE}"
        yield lsp.CodeAction(
            title, command=lsp.Command(title, ADD_SETTING, arguments=[str(main), key, value])
        )


def toml_line(key: str, value: str) -> str:
    return f"{key} = {json.dumps([value] if key == 'userlibs' else value, ensure_ascii=False)}"


def add_setting(main: Path, key: str, value: str) -> None:
    project, lines, data = find_file(main.parent, FILE.encode()), [toml_line(key, value)], b""
    if project:
        if key in Settings(project).values:
            return
        data = read_bytes(project)
    elif main.name != DEFAULT_MAIN:
        lines.insert(0, toml_line("main", main.name))
    line_end = b"\r\n" if b"\r\n" in data else b"\n"
    data += b"" if data.removeprefix(codecs.BOM_UTF8)[-1:] in b"\n" else line_end
    with replacing(project or main.parent / FILE) as draft:
        draft.write_bytes(data + b"".join(line.encode() + line_end for line in lines))


FINDERS: list[Callable[[Snapshot, Problem], Iterator[lsp.CodeAction]]] = [
    spelling,
    habit,
    missing_end,
    setting,
    of_warning,
]
