"""Quick fixes for warnings, by their names."""

import re
from collections.abc import Callable, Iterator

from lsprotocol import types as lsp

from blitzc import references, syntax
from blitzc.diagnostics import suggested
from blitzc.extents import extent
from blitzc.lexer import NEWLINE, index_at
from blitzc.lints.flow import zero_of
from blitzc.lsp.descriptions import declared
from blitzc.lsp.problems import Problem, replacement
from blitzc.lsp.snapshots import WORD, File, Snapshot
from blitzc.source import STRING_OR_COMMENT

Fixes = Iterator[lsp.CodeAction]

SIGIL = re.compile(r"[%#$]*")


def indent_of(file: File, line: int) -> str:
    text = file.line_text(line)
    return text[: len(text) - len(text.lstrip(" \t"))]


def nodes_around(snapshot: Snapshot, position: int) -> Iterator[syntax.Node]:
    tree, function = snapshot.analysis.tree, snapshot.function_at(position)
    return syntax.walk(*([function] if function else [*tree.constants, *tree.main]))


def offsets_of(snapshot: Snapshot, node: syntax.Node) -> tuple[int, int]:
    start, end = extent(node, snapshot.analysis.reader.tokens_around(node.position))
    offset = snapshot.locate(start)[1]
    return offset, offset + end - start


def lone_local(snapshot: Snapshot, position: int) -> tuple[int, int] | None:
    """Return the offsets of the keyword before a name, if it is a Local of that name alone."""
    tokens = snapshot.analysis.reader.tokens_around(position)
    index, depth = index_at(tokens, position), 0
    for kind, _, _ in tokens[index : index_at(tokens, position + 10_000)]:
        depth += (kind in ("(", "[")) - (kind in (")", "]"))
        if kind == NEWLINE and tokens[index - 1][0] == "Local":
            return snapshot.locate(tokens[index - 1][2])[1], snapshot.locate(position)[1]
        if kind == NEWLINE or (kind == "," and not depth):
            break
    return None


def use_global(snapshot: Snapshot, problem: Problem) -> Fixes:
    position = problem.diagnostic.position
    is_assignment = any(
        isinstance(node, syntax.Declaration) and node.position == position and node.value
        for node in nodes_around(snapshot, position)
    )
    if is_assignment and (keyword := lone_local(snapshot, position)):
        yield replacement(problem.file, *keyword, "", "Assign to the Global")


def make_global(snapshot: Snapshot, problem: Problem) -> Fixes:
    main, word = snapshot.analysis.scopes.main, WORD.match(problem.file.text, problem.start)
    if not word or not (variable := main.locals.get(word[0].lower())):
        return
    title = f"Make '{variable.name}' Global"
    for statement in snapshot.analysis.tree.main:
        if not any(node.position == variable.position for node in syntax.walk(statement)):
            continue
        file, offset = snapshot.locate(statement.position)
        if variable not in main.implicit:
            is_outside_blocks = isinstance(statement, syntax.Declaration)
            if is_outside_blocks and (keyword := lone_local(snapshot, variable.position)):
                yield replacement(file, *keyword, "Global ", title)
        elif isinstance(statement, syntax.Assign) and statement.position == variable.position:
            yield replacement(file, offset, offset, "Global ", title)
        elif not file.text[(start := file.line_starts[file.line_of(offset)]) : offset].strip():
            text = f"Global {declared(variable.name, variable.type)}\n"
            yield replacement(file, start, start, text, title)
        return


def make_float(snapshot: Snapshot, problem: Problem) -> Fixes:
    """Only for a variable or a field that is assigned to. Every '%' on it changes too."""
    position = problem.diagnostic.position
    for node in nodes_around(snapshot, position):
        if not isinstance(node, syntax.Assign | syntax.Declaration):
            continue
        target = node.target if isinstance(node, syntax.Assign) else node.name
        name = getattr(target, "name", target)
        if node.value and node.value.position == position and isinstance(name, syntax.Name):
            reference = snapshot.reference_at(*snapshot.locate(name.position))
            if reference and (changes := float_sigils(snapshot, reference.symbol)):
                title = f"Declare '{name.text}' as a float"
                yield lsp.CodeAction(title, edit=lsp.WorkspaceEdit(changes))


def float_sigils(snapshot: Snapshot, symbol: references.Symbol) -> dict[str, list[lsp.TextEdit]]:
    changes: dict[str, list[lsp.TextEdit]] = {}
    declaration = snapshot.index.declaration(symbol)
    for use in snapshot.index.uses(symbol):
        file, offset = snapshot.locate(use.position + len(use.text))
        sigil = SIGIL.match(file.text, offset)
        if not snapshot.is_written_out(use) or re.match(r":\w", file.text[offset : offset + 2]):
            return {}
        if sigil and (sigil[0] or use == declaration):
            changes.setdefault(file.uri, []).append(lsp.TextEdit(file.range(*sigil.span()), "#"))
    return changes


def round_openly(snapshot: Snapshot, problem: Problem) -> Fixes:
    position, file = problem.diagnostic.position, problem.file
    for node in nodes_around(snapshot, position):
        if node.position == position and isinstance(node, syntax.Expression):
            start, end = offsets_of(snapshot, node)
            edits = [
                lsp.TextEdit(file.range(at, at), text) for at, text in ((start, "Int("), (end, ")"))
            ]
            yield lsp.CodeAction("Round with Int()", edit=lsp.WorkspaceEdit({file.uri: edits}))
            return


def add_return(snapshot: Snapshot, problem: Problem) -> Fixes:
    file, line = problem.file, problem.file.line_of(problem.start)
    if function := snapshot.function_at(problem.diagnostic.position):
        text = f"Return {zero_of(snapshot.analysis.scopes.functions[function].function.result)}"
        start, title = file.line_starts[line], f"Add '{text}'"
        if function.body and not file.text[start : problem.start].strip():
            home, offset = snapshot.locate(function.body[0].position)
            indent = indent_of(home, home.line_of(offset))
            yield replacement(file, start, start, f"{indent}{text}\n", title)
        else:
            yield replacement(file, problem.start, problem.start, f"{text} : ", title)


def remove_line(snapshot: Snapshot, problem: Problem) -> Fixes:
    """Only one that holds an assignment or a call, and nothing else."""
    position, file = problem.diagnostic.position, problem.file
    line = file.line_of(problem.start)
    start, end = file.line_starts[line], file.line_starts[line] + len(file.line_text(line))
    for node in nodes_around(snapshot, position):
        if node.position == position and isinstance(node, syntax.Assign | syntax.Evaluate):
            first, last = offsets_of(snapshot, node)
            if not (file.text[start:first] + file.text[last:end]).strip():
                yield replacement(file, start, end + 1, "", "Remove this line")


def nearest_file(_: Snapshot, problem: Problem) -> Fixes:
    name = suggested(problem.diagnostic.message)
    written = re.compile(r'"(?:[^"\n]*[/\\])?([^"\n]*)"').match(problem.file.text, problem.start)
    if name and written:
        yield replacement(problem.file, *written.span(1), name)


def close_string(_: Snapshot, problem: Problem) -> Fixes:
    end = problem.file.text.index("\n", problem.start)
    yield replacement(problem.file, end, end, '"', "Close the string")


def allow(_: Snapshot, problem: Problem) -> Fixes:
    file, option = problem.file, f"-Wno-{problem.diagnostic.name}"
    line = file.line_of(problem.start)
    text = file.line_text(line)
    last, end = "".join(STRING_OR_COMMENT.findall(text)[-1:]), file.line_starts[line] + len(text)
    is_in_string = last.startswith('"') and last.count('"') == 1
    if not is_in_string:
        addition = f" {option}" if last.startswith(";") else f" ; {option}"
        yield replacement(file, end, end, addition, f"Allow {problem.diagnostic.name} on this line")


BY_NAME: dict[str, list[Callable[[Snapshot, Problem], Fixes]]] = {
    "dead-code": [remove_line],
    "float-to-int": [round_openly, make_float],
    "implicit-return": [add_return],
    "lost-fraction": [make_float],
    "missing-media": [nearest_file],
    "missing-return": [add_return],
    "not-global": [make_global],
    "shadowed-global": [use_global],
    "unclosed-string": [close_string],
}


def of_warning(snapshot: Snapshot, problem: Problem) -> Fixes:
    if name := problem.diagnostic.name:
        for find in (*BY_NAME.get(name, ()), allow):
            yield from find(snapshot, problem)
