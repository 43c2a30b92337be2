"""What may be typed next."""

import heapq
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types as lsp
from lsprotocol.types import CompletionItemKind as Kind

from blitzc import syntax, typed
from blitzc.datatypes import INVALID, NUMBERS, VOID, Struct
from blitzc.lexer import KEYWORDS, NAME, SIGILS, TSS_KEYWORDS
from blitzc.lsp.descriptions import (
    Signature,
    command_signature,
    declared,
    function_signature,
    signatures_of,
    value_text,
)
from blitzc.lsp.documents import Units
from blitzc.lsp.unfinished import BEFORE_STATEMENTS, OPERAND_ENDS, UnfinishedLine
from blitzc.paths import find_file
from blitzc.references import BEFORE_TYPES
from blitzc.source import SHIPPED_FOLDER

MOST = 100  # after which the editor is told to ask again as more is typed
DECLARING = ("Function", "Type", "Local", "Global", "Const", "Field")
FILE_PARAMETER = re.compile(r"(?i)file|path|dir|folder|archive")
TYPE_NAMES = [*(kind.name for kind in NUMBERS), "String", "Void"]
ENDINGS = ["End Function", "End Select", "End Type"]


class Candidate(NamedTuple):
    name: str
    kind: Kind
    rank: int = 0  # the nearer its declaration, the lower
    detail: str | Callable[[], Signature] = ""


def complete(line: UnfinishedLine, cursor: lsp.Position, units: Units) -> lsp.CompletionList:
    if line.is_in_comment:
        return lsp.CompletionList(items=[], is_incomplete=False)
    if line.open_string is not None:
        typed_so_far = re.split(r"[\\/]", line.open_string)[-1]
        candidates = file_names(line, line.open_string.removesuffix(typed_so_far))
    else:
        typed_so_far = re.split(r"\W", line.head)[-1]
        before = sum(
            position < len(line.head) - len(typed_so_far) for _, _, position in line.tokens
        )
        candidates = names(line, before, typed_so_far.lower())
    key = typed_so_far.lower()
    matching = [each for each in candidates if key in each.name.lower()]
    best = heapq.nsmallest(
        MOST,
        matching,
        key=lambda each: (not each.name.lower().startswith(key), each.rank, each.name.lower()),
    )
    start = lsp.Position(cursor.line, max(0, cursor.character - units.length(typed_so_far)))
    items = [item(each, order, lsp.Range(start, cursor)) for order, each in enumerate(best)]
    # An editor narrows a complete list by itself, but would not widen it when a letter is deleted.
    return lsp.CompletionList(items=items, is_incomplete=len(matching) > MOST or bool(key))


def item(candidate: Candidate, order: int, replaced: lsp.Range) -> lsp.CompletionItem:
    detail, documentation = candidate.detail, ""
    if not isinstance(detail, str):
        signature = detail()
        detail, documentation = signature.code, signature.documentation
    return lsp.CompletionItem(
        candidate.name,
        kind=candidate.kind,
        detail=detail or None,
        documentation=documentation or None,
        sort_text=f"{order:03}",
        text_edit=lsp.TextEdit(replaced, candidate.name),
    )


def names(line: UnfinishedLine, index: int, key: str) -> Iterator[Candidate]:
    """Yield what may stand as the token of that index."""
    before, earlier = line.kind(index - 1), line.kind(index - 2)
    shared, scopes = line.names.globals, line.snapshot.analysis.scopes
    field_marks, type_mark = ("\\.", ":") if line.is_modern else ("\\", ".")
    is_joined = index > 1 and line.tokens[index - 1][2] == line.tokens[index - 2][2] + len(
        line.tokens[index - 2][1]
    )
    if before in DECLARING or key[:1].isdigit() or before in SIGILS:
        return
    if before in set(field_marks):
        owner = line.names.type_before(line.tokens, index - 1, field_marks)
        for member in owner.fields.values() if isinstance(owner, Struct) else ():
            yield Candidate(member.name, Kind.Field, detail=declared(*member))
    elif before == ":" and earlier == NAME and is_joined and line.has_type_names:
        yield from (Candidate(name, Kind.Keyword) for name in TYPE_NAMES)
        for struct in shared.structs.values() if line.is_modern else ():
            yield Candidate(struct.name, Kind.Struct)
    elif before in BEFORE_TYPES or (
        before == type_mark and earlier in (NAME, "Object") and is_joined
    ):
        yield from (Candidate(struct.name, Kind.Struct) for struct in shared.structs.values())
    elif before in ("Goto", "Gosub", "Restore"):
        scope = scopes.main if before == "Restore" else line.names.scope
        yield from (Candidate(label, Kind.Reference) for label in scope.labels.values())
    elif before != ".":
        yield from variables(line, key)
        yield from callees(
            line, key, needs_result=before not in (*BEFORE_STATEMENTS, *OPERAND_ENDS)
        )
        for keyword in KEYWORDS + ENDINGS + (TSS_KEYWORDS if shared.is_tss else []):
            yield Candidate(keyword, Kind.Keyword, 2)


def variables(line: UnfinishedLine, typed_key: str) -> Iterator[Candidate]:
    scope, analysis = line.names.scope, line.snapshot.analysis
    for key, local in scope.locals.items():
        # The word that is being typed may itself have made a variable by now.
        is_accident = key == typed_key and local in scope.implicit
        if local.type is not INVALID and not is_accident:
            yield Candidate(local.name, Kind.Variable, 0, declared(local.name, local.type))
    constants = {each.name.key: each.name.text for each in analysis.tree.constants}
    for key, entity in analysis.globals.entities.items():
        if typed_key not in key or key in scope.locals:
            continue
        if isinstance(entity, typed.Constant):
            detail = (
                f"{declared(constants[key], entity.type)} = {value_text(line.snapshot, entity)}"
            )
            yield Candidate(constants[key], Kind.Constant, 1, detail)
        elif isinstance(entity, typed.Array):
            yield Candidate(
                entity.name, Kind.Variable, 1, f"{declared(entity.name, entity.element)}(...)"
            )
        elif entity.type is not INVALID:
            yield Candidate(entity.name, Kind.Variable, 1, declared(entity.name, entity.type))
    if preprocessor := analysis.reader.preprocessor:
        yield from (Candidate(macro, Kind.Constant, 3, "a macro") for macro in preprocessor.macros)


def callees(line: UnfinishedLine, typed_key: str, *, needs_result: bool) -> Iterator[Candidate]:
    analysis = line.snapshot.analysis
    functions: dict[str, syntax.Function] = {}
    for node in analysis.tree.functions:
        functions.setdefault(node.name.key, node)
    for node in functions.values():
        yield Candidate(
            node.name.text, Kind.Function, 1, partial(function_signature, line.snapshot, node)
        )
    for key in analysis.globals.commands:
        if typed_key in key and key not in functions:
            command = analysis.globals.commands[key]
            if command.result is not VOID or not needs_result:
                yield Candidate(command.name, Kind.Function, 2, partial(command_signature, command))


def file_names(line: UnfinishedLine, folder: str) -> Iterator[Candidate]:
    """A string is taken for a path after Include, as a parameter named like one, or by a slash."""
    is_include = line.kind(len(line.tokens) - 2) == "Include"
    if not (is_include or folder or is_file_parameter(line)):
        return
    if is_include and line.open_string and line.open_string.startswith("<"):
        yield from (Candidate(f"<{path.name}>", Kind.File) for path in SHIPPED_FOLDER.glob("*.bb"))
        return
    home = line.snapshot.settings.main.parent
    found = find_file(home, folder.encode("utf-8", "replace"), "utf-8", Path.is_dir)
    with suppress(OSError):
        for path in found.iterdir() if found else ():
            if path.name.startswith(".") or not path.name.isprintable():
                continue
            if path.is_dir():
                yield Candidate(path.name, Kind.Folder, 1)
            elif not is_include or path.suffix.lower() == ".bb":
                yield Candidate(path.name, Kind.File)


def is_file_parameter(line: UnfinishedLine) -> bool:
    callee, argument = line.open_call()
    signatures = signatures_of(line.snapshot, callee) if callee else []
    parameters = (name for each in signatures for name in each.parameters[argument : argument + 1])
    return any(FILE_PARAMETER.search(name.partition("=")[0]) for name in parameters)
