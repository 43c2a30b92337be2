"""What lowering records as it writes IR, and what it takes from the headers."""

import re
from pathlib import Path

import pytest
from blitznative.abi import FUNCTIONS

from blitzc import driver
from blitzc.diagnostics import Diagnostics
from blitzc.lowering import abi, ir, runtime, splitting
from blitzc.lowering.builder import Builder
from blitzc.lowering.module import Module
from blitzc.platform import linux
from blitzc.source import Sources

TARGET = linux.target("x86_64")
PRELUDE = Path(runtime.__file__).with_name("prelude.ll").read_text()
PROGRAM = """
Type Ship
    Field name$, cargo[3], escort.Ship
End Type
Global fleet$[2], flagship.Ship = New Ship
Dim grid#(2, 2)
Data 1, 2.5, "@three !4"
Read grid(1, 1), flagship\\name
For ship.Ship = Each Ship
    Select ship\\name
        Case "a" : Gosub dock
        Default : fleet[1] = ship\\name + Depth(3) + PeekByte(0, 0)
    End Select
Next
.dock
LoadMesh "ship.x"
Function Depth(n)
    If n Then Return 1 + Depth(n - 1) / n
End Function
"""


def with_runtime():
    module = Module(TARGET)
    runtime.add_runtime(module)
    return module


@pytest.mark.parametrize("shape", ["release", "parts", "debug", "profile"])
def test_every_name_in_the_text_is_recorded(tmp_path, monkeypatch, shape):
    if shape == "parts":
        monkeypatch.setattr(splitting, "SPLIT_ABOVE", 0)
        monkeypatch.setattr(splitting, "PART_LENGTH", 1)
    (tmp_path / "game.bb").write_text(PROGRAM)
    sources = Sources(tmp_path / "game.bb")
    options = driver.Options(TARGET, debug=shape == "debug", profile=shape == "profile")
    module = driver.translate(driver.analyse(sources, Diagnostics()), sources, options)
    pieces = module.private | {name: item.definition("") for name, item in module.shared.items()}
    for name, (text, references) in pieces.items():
        assert set(re.findall(r"@[\w.]+|!\d+", text)) - {name} <= set(references), name
        assert set(references) <= pieces.keys() | {"@bb_ReadPixelFast", "@bb_WritePixelFast"}


def test_a_call_that_differs_from_its_prototype_is_refused():
    builder = Builder(with_runtime())
    assert builder.call("@bb_int_to_string", ir.integer(1)).type == "ptr"
    for arguments in ([], [ir.integer(1, "i64")], [ir.integer(1), ir.NULL]):
        with pytest.raises(AssertionError, match="bb_int_to_string"):
            builder.call("@bb_int_to_string", *arguments)


def test_the_prelude_calls_c_as_the_headers_declare():
    calls = re.findall(r"call (\w+) @(bb_\w+)\((.*)\)", PRELUDE)
    assert len(calls) == len(re.findall(r"@bb_\w+\(", PRELUDE)) > 0
    for result, name, arguments in calls:
        kinds = tuple(argument.split()[0] for argument in arguments.split(", "))
        assert (result, kinds) == FUNCTIONS[name][:2], name


def test_the_prelude_spells_out_no_offset():
    assert re.findall(r"getelementptr.*i64 \d+", PRELUDE) == []


def test_the_fields_that_the_prelude_loads_together_or_alike():
    assert abi.offset_of("BBSlot", "kind") == abi.offset_of("BBSlot", "handle") + 4
    assert {abi.type_of("BBSlot", field) for field in ("handle", "kind")} == {"i32"}
    fields = re.findall(r"pixel_cache\.field\(.*\$offset\((\w+)\.(\w+)\)", PRELUDE)
    assert {abi.type_of(*field) for field in fields} == {"i32"}


def test_a_struct_is_written_in_the_order_of_its_header():
    written = abi.struct("BBData", as_string=ir.named("@text"), kind=2)
    assert str(written) == "{i32, i32, ptr} {i32 2, i32 zeroinitializer, ptr @text}"
    assert written.references == ("@text",)
    with pytest.raises(AssertionError, match="as_text"):
        abi.struct("BBData", as_text=1)
