"""Analyses one function again, after an edit that nothing outside it can notice."""

import copy
import re
from bisect import bisect_left
from dataclasses import replace

from blitzc import syntax
from blitzc.checker import check_function
from blitzc.checker.scope import Scope
from blitzc.diagnostics import BuildError, CompileError, Diagnostics
from blitzc.front_end import Analysis, reword, working_on_trees
from blitzc.lexer import END_OF_FILE, NEWLINE, Token, index_at, tokenize
from blitzc.lints import Linter
from blitzc.parser import Parser
from blitzc.source import SourceFile

# What reaches beyond the lines that it is on: directives, block comments, and these keywords.
FAR_REACHING_LINE = re.compile(r"\n[ \t]*(?:#|/\*|\*/)")
FAR_REACHING = {"Const", "Data", "Dim", "End Function", "Function", "Global", "Include", "Type"}


def lines_of(analysis: Analysis, function: syntax.Function) -> tuple[SourceFile, int, int] | None:
    """Return a function's file, and where its lines start and end, if they hold nothing else."""
    file, _ = analysis.sources.locate(function.position)
    tokens = analysis.reader.tokens[file.start]
    first, last = index_at(tokens, function.position), index_at(tokens, function.end)
    ending = [kind for kind, _, _ in tokens[last : last + 2]]
    if ending != ["End Function", NEWLINE] or (first and tokens[first - 1][0] != NEWLINE):
        return None
    return file, file.line_start(function.position), file.line_end(function.end) + 1


@working_on_trees()
def recheck(analysis: Analysis, old: syntax.Function, text: str) -> Analysis | None:
    """Return the analysis with `text` for the function's lines, or None if it must be done whole.

    The text becomes the last of the sources' files. Lints of the whole program, and the typed
    program, stay as they were."""
    if (
        not analysis.tree.checkable
        or analysis.diagnostics.wants_tss
        or not analysis.reader.has_typed_numbers
        or not (lines := lines_of(analysis, old))
    ):
        return None
    file, start, end = lines
    if FAR_REACHING_LINE.search("\n" + file.between(start, end)) or FAR_REACHING_LINE.search(text):
        return None
    diagnostics = Diagnostics(stops=False)
    try:
        piece = analysis.sources.add_text(file.path, text)
        tokens = edited_tokens(analysis, old, lines, piece)
    except (BuildError, CompileError):  # past a limit
        return None
    if not tokens:
        return None

    reader, tree, shared = copy.copy(analysis.reader), analysis.tree, analysis.globals
    reader.tokens = {
        key: each for key, each in reader.tokens.items() if (key, end) != (start, file.end)
    }
    reader.tokens[piece.start] = tokens
    arrays = tree.arrays[: old.arrays_before]
    parsed = Parser(reader, shared.commands, diagnostics).parse_lines(
        tokens, arrays, tree.dialects[file.path]
    )
    if not parsed.checkable or parsed.main or len(parsed.functions) != 1 or parsed.arrays != arrays:
        return None
    new, function = parsed.functions[0], analysis.scopes.functions[old].function
    if new.body and new.body[0].position < piece.line_end(new.position):
        return None
    parameters = [
        replace(
            each,
            position=each.position + piece.start - start,
            is_read=False,
            is_written=False,
            is_read_first=False,
        )
        for each in function.parameters
    ]
    scope = Scope(
        shared,
        replace(function, position=new.position, end=new.end, parameters=parameters, locals=[]),
    )
    check_function(new, scope, diagnostics)
    # The heading is not declared again, so its errors move with it.
    earlier, heading = analysis.diagnostics, range(start, file.line_end(start) + 1)
    errors = [
        each._replace(position=each.position + piece.start - start)
        for each in earlier.errors
        if each.position in heading
    ]
    errors += (each for each in earlier.errors if not start <= each.position < end)
    if analysis.checks.lints and not errors and not diagnostics.errors:
        Linter(analysis.scopes, analysis.sources, diagnostics).function(new, scope)
    reword(diagnostics, reader, [tokens], shared.commands, analysis.checks)
    if diagnostics.wants_tss:
        return None
    diagnostics.errors += errors
    diagnostics.warnings += (each for each in earlier.warnings if not start <= each.position < end)

    scopes = {
        (new if node is old else node): (scope if node is old else each)
        for node, each in analysis.scopes.functions.items()
    }
    return analysis._replace(
        diagnostics=diagnostics,
        reader=reader,
        tree=replace(tree, functions=list(scopes)),
        scopes=analysis.scopes._replace(functions=scopes),
    )


def changed_lines(old: str, new: str) -> tuple[int, int]:
    """Return the lengths of the whole lines that both texts begin with, and end with."""
    head = old.rfind("\n", 0, common_length(old, new)) + 1
    tail = common_length(old[head:][::-1], new[head:][::-1])
    is_whole = all(text[: len(text) - tail][-1:] in ("", "\n") for text in (old, new))
    return head, tail if is_whole else len(old[len(old) - tail :].partition("\n")[2])


def common_length(first: str, second: str) -> int:
    """As os.path.commonprefix, which would go through a long text one character at a time."""
    indexes = range(min(len(first), len(second)))
    return bisect_left(indexes, True, key=lambda last: not second.startswith(first[: last + 1]))


def edited_tokens(
    analysis: Analysis, old: syntax.Function, lines: tuple[SourceFile, int, int], piece: SourceFile
) -> list[Token] | None:
    """Only the lines that differ are read again. The others' tokens move to their new positions."""
    file, start, end = lines
    head, tail = changed_lines(file.between(start, end), piece.text)
    if not head or not tail:
        return None
    tokens = analysis.reader.tokens[file.start]
    a, b, c, d = (index_at(tokens, each) for each in (start, start + head, end - tail, end))
    d -= tokens[d - 1][0] == END_OF_FILE
    middle = piece._replace(text=piece.text[head:-tail], start=piece.start + head)
    added = (
        tokenize(middle, Diagnostics(), is_tss=analysis.sources.is_tss)[:-1] if middle.text else []
    )
    if preprocessor := analysis.reader.preprocessor:
        added = preprocessor.expand_in(old.position, added, old.position + piece.start - start)
    if any(kind in FAR_REACHING for kind, _, _ in tokens[b:c] + added):
        return None
    if any(start <= position < end for _, _, position in analysis.reader.included):
        return None
    before, after = piece.start - start, piece.end - end
    return [
        *[(kind, text, position + before) for kind, text, position in tokens[a:b]],
        *added,
        *[(kind, text, position + after) for kind, text, position in tokens[c:d]],
        (END_OF_FILE, "", piece.end - 1),
    ]
