"""What is said of a name: its declaration as Blitz would write it, and its documentation."""

from typing import NamedTuple

from lsprotocol import types as lsp

from blitzc import numbers, references, syntax, typed
from blitzc.commands import Command, spelled, tagged
from blitzc.datatypes import INT, INVALID, VOID, Struct, Type, Vector
from blitzc.help import Topic, explain
from blitzc.lexer import KINDS, TSS_KINDS
from blitzc.lsp.snapshots import WORD, File, Snapshot
from blitzc.references import Names, Symbol
from blitzc.source import STRING_OR_COMMENT

# The keywords that a programmer would take for commands.
KEYWORDS = {
    "Abs": ("Abs(number)", "Gives a number without its sign."),
    "After": ("After object", "Gives the next object of its Type, or Null."),
    "Before": ("Before object", "Gives the previous object of its Type, or Null."),
    "First": ("First Type", "Gives the first object of a Type, or Null."),
    "Float": ("Float(value)", "Converts to a float."),
    "Handle": ("Handle(object)", "Gives an int that Object.Type turns back into the object."),
    "Int": ("Int(value)", "Converts to an int. A float rounds to the nearest, and ties to even."),
    "Last": ("Last Type", "Gives the last object of a Type, or Null."),
    "Lor": ("a Lor b", "Gives a if that is not 0, and only otherwise evaluates and gives b."),
    "Mod": ("a Mod b", "Gives the remainder of a division, with the sign of a."),
    "New": ("New Type", "Makes an object, at the end of its Type's list."),
    "Object": ("Object.Type(handle)", "Gives the object that has a Handle, or Null."),
    "PowTwo": ("PowTwo(number)", "Gives the square of a number."),
    "Sar": ("a Sar bits", "Shifts right, and keeps the sign."),
    "Sgn": ("Sgn(number)", "Gives -1, 0 or 1, by the sign."),
    "Shl": ("a Shl bits", "Shifts left."),
    "Shr": ("a Shr bits", "Shifts right, and fills with zeros."),
    "Str": ("Str(value)", "Converts to a string."),
}
LONGEST_VALUE = 200


class Signature(NamedTuple):
    head: str
    parameters: list[str]
    tail: str
    documentation: str
    command: Command | None = None  # if the reference has more to say

    @property
    def code(self) -> str:
        return f"{self.head}{', '.join(self.parameters)}{self.tail}".rstrip()


def declared(name: str, kind: Type) -> str:
    """Return a name with its sigil."""
    if isinstance(kind, Vector):
        return f"{declared(name, kind.element)}[{kind.length - 1}]"
    if isinstance(kind, Struct):
        return f"{name}.{kind.name}"
    return name if kind is INT else name + kind.sigil


def value_text(snapshot: Snapshot, constant: typed.Constant) -> str:
    value = constant.value
    if isinstance(value, str):
        more = "..." * (len(value) > LONGEST_VALUE)
        return f'"{snapshot.analysis.sources.readable(value[:LONGEST_VALUE])}{more}"'
    if isinstance(value, float):
        return numbers.to_string(value, typed.number_of(constant))
    return "Null" if value is None else str(value)


def command_signature(command: Command) -> Signature:
    parameters = [
        tagged(name, kind) + ("" if default is None else f"={spelled(default)}")
        for name, kind, default in command.parameters
    ]
    documentation = f"From {command.binding.library}." if command.binding else command.documentation
    explained = None if command.binding else command
    if command.result is VOID:
        return Signature(f"{command.name} ", parameters, "", documentation, explained)
    head = f"{tagged(command.name, command.result)}("
    return Signature(head, parameters, ")", documentation, explained)


def topic_text(topic: Topic) -> str:
    """Return what reads well both as Markdown and as plain text."""
    return "\n".join([topic.text, *(f"- {value}: {text}" for value, text in topic.values.items())])


def full_documentation(command: Command) -> str:
    entry = explain(command)
    labelled = [(f"`{', '.join(topic.names)}`", topic) for topic in entry.parameters]
    labelled += entry.outcomes.items()
    parts = (f"{label}: {topic_text(topic)}" for label, topic in labelled)
    return "\n\n".join(filter(None, [command.documentation, entry.about, *parts]))


def function_signature(snapshot: Snapshot, node: syntax.Function) -> Signature:
    function = snapshot.analysis.scopes.functions[node].function
    parameters = [
        f"{each.mode} {declared(each.name, each.type)}".lstrip()
        + (f"={value_text(snapshot, each.default)}" if each.default else "")
        for each in function.parameters
    ]
    head = f"{declared(function.name, function.result)}{':Void' * (function.result is VOID)}("
    return Signature(head, parameters, ")", comment_on(*snapshot.locate(node.position)))


def signatures_of(snapshot: Snapshot, symbol: Symbol) -> list[Signature]:
    """There are several where functions share a name."""
    if symbol.kind == references.COMMAND:
        return [command_signature(snapshot.analysis.globals.commands[symbol.key])]
    nodes = (each for each in snapshot.analysis.tree.functions if each.name.key == symbol.key)
    return [function_signature(snapshot, node) for node in nodes]


def comment_on(file: File, offset: int) -> str:
    """Return the comment at the end of a line, or else the lines of comment just above it."""
    line = file.line_of(offset)
    lines = [each for each in STRING_OR_COMMENT.findall(file.line_text(line)) if each[0] == ";"]
    for above in range(line - 1, -1, -1) if not lines else ():
        if not (text := file.line_text(above).lstrip()).startswith(";"):
            break
        lines.append(text)
    words = (file.decoded(text).lstrip("; \t").rstrip() for text in reversed(lines))
    return "\n".join(text for text in words if any(map(str.isalnum, text)))


def declaration_code(snapshot: Snapshot, symbol: Symbol, name: str) -> str:
    shared, scopes = snapshot.analysis.globals, snapshot.analysis.scopes
    if symbol.kind == references.LABEL:
        return f".{name}"
    if symbol.kind == references.TYPE:
        members = shared.structs[symbol.key].fields.values()
        fields = (f"    Field {declared(*member)}" for member in members)
        return "\n".join([f"Type {name}", *fields, "End Type"])
    if symbol.kind == references.FIELD:
        struct = shared.structs[symbol.owner]
        member = struct.fields.get(symbol.key)
        return f"Field {declared(name, member.type if member else INVALID)} ; of {struct.name}"
    home = snapshot.index.home_of(symbol)
    code = declared(
        name, Names(scopes.functions[home] if home else scopes.main).variable(symbol.key)[1]
    )
    match symbol.kind, shared.entities.get(symbol.key):
        case references.CONSTANT, typed.Constant() as constant:
            return f"Const {code} = {value_text(snapshot, constant)}"
        case references.ARRAY, typed.Array(lengths=lengths):
            bounds = ("?" if length is None else str(length - 1) for length in lengths)
            return f"Dim {code}({', '.join(bounds)})"
        case references.PARAMETER, _:
            return f"{code} ; a parameter"
    return f"{symbol.kind.title()} {code}"


def describe(snapshot: Snapshot, symbol: Symbol) -> tuple[str, str] | None:
    """Return code and documentation."""
    if symbol.kind == references.COMMAND:
        (signature,) = signatures_of(snapshot, symbol)
        if signature.command:
            return signature.code, full_documentation(signature.command)
        return signature.code, signature.documentation
    if symbol.kind == references.FUNCTION and (node := snapshot.index.home_of(symbol)):
        signature = function_signature(snapshot, node)
        return f"Function {signature.code}", signature.documentation
    if not (declaration := snapshot.index.declaration(symbol)):
        return None
    is_commented = declaration.role == references.DECLARES and symbol.kind != references.PARAMETER
    comment = comment_on(*snapshot.locate(declaration.position)) if is_commented else ""
    return declaration_code(snapshot, symbol, declaration.text), comment


def hover(snapshot: Snapshot, file: File, offset: int, *, markdown: bool) -> lsp.Hover | None:
    if reference := snapshot.reference_at(file, offset):
        description, place = (
            describe(snapshot, reference.symbol),
            snapshot.location_of(reference).range,
        )
    else:
        description, place = keyword_at(snapshot, file, offset), None
    if not description:
        return None
    code, documentation = description
    if not markdown:
        return lsp.Hover(
            lsp.MarkupContent(lsp.MarkupKind.PlainText, f"{code}\n\n{documentation}".rstrip()),
            place,
        )
    text = f"```blitzbasic\n{code}\n```\n" + documentation.replace("\n", "  \n")
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text.rstrip()), place)


def keyword_at(snapshot: Snapshot, file: File, offset: int) -> tuple[str, str] | None:
    line = file.line_of(offset)
    code = STRING_OR_COMMENT.sub(lambda match: " " * len(match[0]), file.line_text(line))
    kinds = TSS_KINDS if snapshot.analysis.sources.is_tss else KINDS
    for word in WORD.finditer(code):
        if word.start() <= offset - file.line_starts[line] < word.end():
            return KEYWORDS.get(kinds.get(word[0].lower(), ""))
    return None
