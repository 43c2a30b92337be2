"""The commands, as declared in include/blitz/commands/*.h."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import blitznative
from blitzc.datatypes import ANY, FLOAT, INT, NUMBERS, STRING, VOID, Basic, Number, Value
from blitzc.diagnostics import BuildError
from blitzc.numbers import fit

HEADERS = blitznative.INCLUDE / "blitz" / "commands"

DECLARATION = re.compile(
    r"""\n(?P<extension> BB_EXTENSION\s+ )? BB_(?P<kind> CORE|ENGINE|PYTHON )
        \s+ (?:BB_NORETURN\s+)? (?P<result> \w+ ) [\s*]+
        bb_(?P<name> \w+ ) \( (?P<parameters> [^;]* ) \);
    """,
    re.VERBOSE,
)
PARAMETER = re.compile(r'(\w+)[\s*]+(\w+)(?:\s+BB_DEFAULT\(("[^"]*"|[^)]*)\))?')
C_TYPES = {"void": VOID, "BBString": STRING} | {f"BB{kind.name}": kind for kind in NUMBERS}


class Parameter(NamedTuple):
    name: str
    type: Basic
    default: Value  # None if a call must give it


class Binding(NamedTuple):
    """Where a function of a .decls file is to be found."""

    library: str
    symbol: str
    decls_folder: Path
    is_python: bool = False  # `library` is then a module
    # For the result and each parameter: the name of its kind of Python object, or "".
    object_tags: tuple[str, ...] = ()


class Command(NamedTuple):
    name: str
    result: Basic
    parameters: list[Parameter]
    kind: str  # CORE, ENGINE, PYTHON, USERLIB or INTRINSIC
    group: str
    is_extension: bool
    documentation: str
    binding: Binding | None = None
    c_types: tuple[str, ...] = ()  # of its parameters

    @property
    def is_hosted(self) -> bool:
        return self.kind in ("ENGINE", "PYTHON") or self.calls_python

    @property
    def calls_python(self) -> bool:
        """Whether it is a function of the program's own modules or packages."""
        return bool(self.binding and self.binding.is_python)

    @property
    def is_intrinsic(self) -> bool:
        return self.kind == "INTRINSIC"

    def signature(self) -> str:
        """Return the command as a manual writes it: `Mid$(string$, start, count=-1)`."""
        listed = ", ".join(
            tagged(name, kind) + ("" if default is None else f"={spelled(default)}")
            for name, kind, default in self.parameters
        )
        if self.result is VOID:
            return f"{self.name} {listed}".rstrip()
        return f"{tagged(self.name, self.result)}({listed})"

    def quick_help(self) -> str:
        """Return the command as editors expect it from `+k`: `Mid$ ( string$,start[,count] )`."""
        listed = ""
        for name, kind, default in self.parameters:
            item = ("," if listed else "") + tagged(name, classic(kind))
            listed += item if default is None else f"[{item}]"
        if self.result is VOID:
            return f"{self.name} {listed}"
        return f"{tagged(self.name, classic(self.result))} ( {listed}{' )' if listed else ')'}"


def tagged(name: str, kind: Basic) -> str:
    return name if kind is INT else name + kind.sigil


def classic(kind: Basic) -> Basic:
    """Return the nearest type that Blitz3D has."""
    return (FLOAT if kind.is_real else INT) if isinstance(kind, Number) else kind


def spelled(value: Value) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    return f"{value:g}" if isinstance(value, float) else str(value)


def intrinsics() -> Iterator[Command]:
    """The commands that take a number of any type, and so are written by the compiler."""

    def command(name: str, result: Basic, documentation: str, *more: Parameter) -> Command:
        parameters = [Parameter("value", ANY, None), *more]
        return Command(name, result, parameters, "INTRINSIC", "numbers", True, documentation)

    for kind in NUMBERS:
        what = f"{kind.description}, which is a real of {kind.bits} bits"
        if not kind.is_real:
            what = f"{kind.description}, from {kind.lowest:,} to {kind.highest:,}"
        if kind not in (INT, FLOAT):  # which are keywords
            yield command(kind.name, kind, f"Converts to {what}.")
        yield from (command(alias, kind, f"The same as {kind.name}.") for alias in kind.aliases)
        if not kind.is_real:
            yield command(
                f"Sat{kind.name}",
                kind,
                f"Converts to {kind.description}, and stops at the ends of its range.",
            )
    count = Parameter("count", INT, None)
    yield command("PopCount", INT, "Counts the bits that are 1, at the width of the value's type.")
    yield command("LeadingZeros", INT, "Counts the bits above the highest 1; for 0, all of them.")
    yield command("TrailingZeros", INT, "Counts the bits below the lowest 1; for 0, all of them.")
    yield command("ByteSwap", ANY, "Reverses the order of the bytes, and keeps the type.")
    yield command("RotL", ANY, "Rotates the bits to the left, and keeps the type.", count)
    yield command("RotR", ANY, "Rotates the bits to the right, and keeps the type.", count)


class Commands(Mapping[str, Command]):
    """By name in lower case. A declaration is only taken apart when it is asked for."""

    def __init__(self, folder: Path = HEADERS) -> None:
        self._found = {
            match["name"].lower(): (header.stem, match)
            for header in sorted(folder.glob("*.h"))
            for match in DECLARATION.finditer(header.read_text(encoding="latin-1"))
        }
        self._parsed = {command.name.lower(): command for command in intrinsics()}
        self._keys = [*self._found, *self._parsed]

    def __getitem__(self, key: str) -> Command:
        if key not in self._parsed:
            self._parsed[key] = parse_command(*self._found[key])
        return self._parsed[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def parse_command(group: str, match: re.Match[str]) -> Command:
    parameters, declared = [], PARAMETER.findall(match["parameters"])
    for c_type, name, default in declared:
        kind = blitz_type(c_type)
        parameters.append(Parameter(name, kind, default_value(default, kind) if default else None))

    above = match.string[: match.start()].split("\n")
    comment: list[str] = []
    while above[-1].startswith("///"):
        comment.insert(0, above.pop().removeprefix("///").strip())

    result, is_extension = blitz_type(match["result"]), bool(match["extension"])
    return Command(
        match["name"],
        result,
        parameters,
        match["kind"],
        group,
        is_extension,
        " ".join(comment),
        c_types=tuple(c_type for c_type, _, _ in declared),
    )


def blitz_type(c_type: str) -> Basic:
    if c_type.endswith("Handle"):
        return INT
    if c_type not in C_TYPES:
        raise BuildError(f"a command is declared with the type {c_type}, which Blitz lacks")
    return C_TYPES[c_type]


def default_value(text: str, kind: Basic) -> Value:
    if not isinstance(kind, Number):
        return text[1:-1]
    return fit(float(text.rstrip("f")) if kind.is_real else int(text, 0), kind)
