"""Holds each command's one declaration against its implementation and against Blitz3D's."""

import ast
import csv
import importlib
import inspect
import re
import subprocess
from pathlib import Path

import pytest

import blitznative
from blitzc.commands import HEADERS, Commands
from blitzc.datatypes import FLOAT, INT, STRING, VOID
from blitzrt.parts import MAKERS

COMMANDS = Commands()
PYTHON_TYPES = {INT: {"int"}, FLOAT: {"float"}, STRING: {"bytes"}, VOID: {"None", "NoReturn"}}
# Tests that name commands without looking at what they do.
ONLY_MISUSE = r"/test_(errors|every_command\w*|fuzz)\.py$"
RESULTS = {"none": VOID, "int": INT, "float": FLOAT, "string": STRING}


def test_every_declaration_is_read_once_and_documented():
    declared = [
        name.lower()
        for header in HEADERS.glob("*.h")
        for name in re.findall(r"\bbb_([A-Z]\w*)\(", header.read_text())
    ]
    assert sorted(declared) == sorted(k for k, each in COMMANDS.items() if not each.is_intrinsic)
    assert [command.name for command in COMMANDS.values() if not command.documentation] == []


@pytest.mark.parametrize("kind", ["CORE", "ENGINE"])
def test_c_commands_are_in_their_library(kind):
    """The C compiler has already held each definition against its prototype."""
    library = blitznative.LIB / f"libblitz{kind.lower()}.a"
    symbols = subprocess.check_output(["nm", "--defined-only", library], text=True)
    defined = set(re.findall(r" T bb_([A-Z]\w*)", symbols))
    assert defined == {command.name for command in COMMANDS.values() if command.kind == kind}


def test_the_core_needs_nothing_of_the_engine(blitz):
    calls = [
        f"{command.name} {', '.join('0' for _ in command.parameters)}"
        for command in COMMANDS.values()
        if command.kind == "CORE"
    ]
    assert blitz.lines("\n".join(["Print 1 : End", *calls]), debug=True) == ["1"]


def test_python_commands_have_the_declared_signatures():
    for key, command in COMMANDS.items():
        if command.kind == "PYTHON":
            module = importlib.import_module(f"blitzrt.commands.{command.group}")
            functions = {name.replace("_", ""): value for name, value in vars(module).items()}
            signature = without_parts(inspect.signature(functions[key]))
            bound = signature.bind(*(parameter.type for parameter in command.parameters))
            for name, kinds in bound.arguments.items():
                for kind in kinds if isinstance(kinds, tuple) else [kinds]:
                    written = spelled(signature.parameters[name].annotation)
                    assert written in PYTHON_TYPES[kind] or (written, kind) == ("float", INT), key
            result = spelled(signature.return_annotation).replace("bool", "int")
            assert result in {"Any", *PYTHON_TYPES[command.result]}, key


def without_parts(signature):
    """Each part must be annotated as what it is."""
    parameters = list(signature.parameters.values())
    while parameters and (make := MAKERS.get(parameters[0].name.removeprefix("get_"))):
        parameter, made = parameters.pop(0), make.__annotations__["return"]
        written = re.sub(r"(\w+\.)+|'", "", inspect.formatannotation(parameter.annotation))
        assert written == (f"Callable[[], {made}]" if parameter.name.startswith("get_") else made)
    return signature.replace(parameters=parameters)


def spelled(annotation):
    return getattr(annotation, "__name__", str(annotation))


def test_signatures_are_those_of_blitz3d(shared):
    """Further parameters may follow if they can be left out, and any may gain a default."""
    with (shared / "spec" / "commands.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        original = {row["name"].lower(): row for row in rows}
    wrong = []
    for key, command in COMMANDS.items():
        row = original.get(key)
        if command.is_extension != (row is None) or (row and not agrees(command, row)):
            wrong.append((command.signature(), row))
    assert wrong == []
    assert original.keys() <= COMMANDS.keys()


def test_every_command_is_used_by_a_test():
    words = {
        word
        for path in Path(__file__).parents[1].rglob("*")
        if path.suffix in (".py", ".test") and not re.search(ONLY_MISUSE, path.as_posix())
        for word in re.findall(r"\w+", path.read_text("latin-1"))
    }
    assert [command.name for command in COMMANDS.values() if command.name not in words] == []


def agrees(command, row):
    expected = re.findall(r'\w+([%#$])(?:=("[^"]*"|[^,]+))?', row["parameters"])
    ours, added = command.parameters[: len(expected)], command.parameters[len(expected) :]
    return (
        command.result is RESULTS[row["returns"]]
        and [parameter.type.sigil for parameter in ours] == [sigil for sigil, _ in expected]
        and all(parameter.default is not None for parameter in added)
        and all(
            not default or parameter.default == pytest.approx(ast.literal_eval(default))
            for parameter, (_, default) in zip(ours, expected, strict=True)
        )
    )
