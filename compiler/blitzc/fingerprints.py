"""Digests that tell which functions an edit has changed, so that the others need no more work.

What a function compiles to follows from its own tokens, from the Consts, function headings and
userlib declarations that it names, from the arrays, and from the main program, which declares all
else. The main program's fingerprint covers those last two, and ignores comments and layout.
"""

from collections.abc import Container, Iterable, Iterator
from hashlib import blake2b
from itertools import groupby
from operator import itemgetter

from blitzc import syntax, typed
from blitzc.checker.scope import Globals
from blitzc.datatypes import Member, spelling
from blitzc.lexer import END_OF_FILE, NEWLINE, Token, index_at
from blitzc.parser import Reader
from blitzc.source import Sources


def take_fingerprints(
    reader: Reader,
    tree: syntax.Program,
    functions: dict[syntax.Function, typed.Function],
    shared: Globals,
) -> None:
    sources, program = reader.sources, shared.program
    meanings = meanings_of(shared)

    def digest(tokens: list[Token], *rest: object) -> str:
        texts = list(map(itemgetter(1), tokens))
        named = sorted(meanings.keys() & {text.lower() for text in set(texts)})
        parts = [*texts, *(meanings[name] for name in named), *map(str, rest)]
        return blake2b("\0".join(parts).encode(errors="surrogateescape")).hexdigest()

    outside = {start: list(tokens) for start, tokens in reader.tokens.items()}
    for node in sorted(functions, key=lambda node: -node.position):
        file, _ = sources.locate(node.position)
        rest = outside[file.start]
        span = slice(index_at(rest, node.position), index_at(rest, node.end) + 1)
        tokens, text = rest[span], file.between(node.position, node.end)
        del rest[span]
        if "Include" in map(itemgetter(0), tokens):  # its lines then move with other files
            text = "".join(each.text for each in sources.files)
        functions[node].fingerprint = digest(tokens, text, file.path, node.arrays_before)

    for constructor in shared.constructors.values():  # whose text is that of its Type
        file, _ = sources.locate(constructor.position)
        tokens = reader.tokens[file.start]
        span = slice(index_at(tokens, constructor.position), index_at(tokens, constructor.end))
        text = file.between(constructor.position, constructor.end)
        constructor.fingerprint = digest(tokens[span], text, file.path)

    busy = {sources.program_line(each.position) for each in (*tree.main, *tree.data, *tree.types)}
    files = [list(lines_that_matter(tokens, sources, busy)) for tokens in outside.values()]
    lines = [line for file in files for line in file]
    tokens = [token for line in lines for token in (*line, (NEWLINE, NEWLINE, 0))]
    # Tokens do not tell types, since `a:Long = 5` declares one and `a :Long = 5` does not.
    types = shapes_of(program), types_of(program.main.locals)
    settings = sorted(program.pragmas), sources.encoding, sources.is_tss, program.is_for_mavless
    program.main.fingerprint = digest(tokens, list(map(len, files)), types, settings)
    program.landmarks = [line[0][2] for line in lines]


def shapes_of(program: typed.Program) -> dict[str, object]:
    """Return what lies in a running program's memory, by what a message calls it."""
    shapes: dict[str, object] = {}
    for struct in program.structs:
        shapes[f"the fields of Type {struct.name} have"] = types_of(struct.fields.values())
    for array in program.arrays:
        shapes[f"the Dim of {array.name} has"] = spelling(array.element), array.lengths
    shapes["the Globals have"] = types_of(program.globals)
    return shapes


def types_of(holders: Iterable[typed.Variable | Member]) -> list[str]:
    return [each.name + spelling(each.type) for each in holders]


def meanings_of(shared: Globals) -> dict[str, str]:
    """Return, by name in lower case, all that matters to a user of that name."""
    commands = shared.program.commands.items()
    entries = [
        (key, f"{each.signature()} {each.binding}") for key, each in commands if each.binding
    ]
    entries += ((each.name.lower(), heading_of(each)) for each in shared.program.functions)
    entries += (
        (key, spelled(each))
        for key, each in shared.entities.items()
        if isinstance(each, typed.Constant)
    )
    entries.sort(key=itemgetter(0))
    return {key: repr(list(group)) for key, group in groupby(entries, itemgetter(0))}


def heading_of(function: typed.Function) -> str:
    defaults = [each.default and spelled(each.default) for each in function.parameters]
    return f"{function.unique_name} {function.signature} {defaults}"


def spelled(constant: typed.Constant) -> str:
    return f"{spelling(constant.type)} {constant.value!r}"


def lines_that_matter(
    tokens: Iterable[Token], sources: Sources, busy: Container[int]
) -> Iterator[list[Token]]:
    """A Const matters only where it is used. `busy` has the lines with more than Consts."""
    for is_end, group in groupby(tokens, lambda token: token[0] in (NEWLINE, END_OF_FILE)):
        line = list(group)
        kind, _, position = line[0]
        if not is_end and (
            kind != "Const"
            or sources.program_line(position) in busy
            or "Include" in map(itemgetter(0), line)
        ):
            yield line
