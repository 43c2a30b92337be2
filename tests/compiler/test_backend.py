"""Targets, and what we assume of LLVM beyond llvmlite's documented interface."""

import pickle
import struct
import subprocess
import sys

import pytest

from blitzc import backend, driver, units
from blitzc.cache import Cache
from blitzc.diagnostics import Diagnostics
from blitzc.lowering.module import Effort
from blitzc.platform import linux, windows
from blitzc.source import Sources

X86, ARM = linux.target("x86_64"), linux.target("aarch64")
COFF = windows.target()
PROGRAM = """Print Outer(Rnd(9))
Function Inner(x#)
    Print x
    If x > 1 Then Return Inner(x / 2) + Inner(x / 3) + Inner(x / 5)
End Function
Function Outer(x#)
    Return Inner(x)
End Function
Dim heights(999), means(999)
Function Smooth()
    For k = 1 To 998
        means(k) = heights(k - 1) + heights(k) + heights(k + 1)
    Next
End Function
Smooth() : Smooth()
"""


def unit_for(target, tmp_path, debug=False):
    (tmp_path / "game.bb").write_text(PROGRAM)
    sources = Sources(tmp_path / "game.bb")
    program = driver.analyse(sources, Diagnostics())
    module = driver.translate(program, sources, driver.Options(target, debug))
    return units.whole_program(module, optimise=not debug)


@pytest.mark.parametrize("debug", [False, True])
@pytest.mark.parametrize(
    ("target", "offset", "machine"), [(X86, 18, 62), (ARM, 18, 183), (COFF, 0, 0x8664)]
)
def test_the_target_alone_decides_what_an_object_is_for(tmp_path, target, offset, machine, debug):
    code, _ = backend.object_code(unit_for(target, tmp_path, debug))
    assert code.startswith(b"\x7fELF") == (target.system == "linux")
    assert struct.unpack_from("<H", code, offset) == (machine,)


def test_targets_do_not_share_cached_units(tmp_path):
    cache, unit = Cache(tmp_path), units.Unit(X86, "", Effort.FULL)
    cache.put(unit, b"code")
    assert cache.get(unit) == b"code"
    for other in (ARM, COFF, X86._replace(is_pie=False)):
        assert cache.get(unit._replace(target=other)) is None


@pytest.mark.parametrize("target", [X86, ARM, COFF])
def test_llvm_writes_one_line_table_for_the_code_section_from_its_start(tmp_path, target):
    _, code_map = backend.object_code(unit_for(target, tmp_path))
    marks = list(struct.iter_unpack("Ii", code_map.function_marks))
    functions = [code_map.functions[index] for _, index in marks]
    assert (marks[0][0], functions[0]) == (0, "blitz")
    assert {"bb_main", "function.Inner"} <= set(functions)
    assert marks[-1][0] < code_map.size


def test_llvm_keeps_functions_in_their_order():
    names = ["zebra", "ant", "mole"]
    ir = "".join(f"define void @{name}() {{ ret void }}\n" for name in names)
    unit = units.Unit(X86, ir, Effort.FULL)
    assembly = backend.target_machine(X86, 2).emit_assembly(backend.load(unit))
    assert sorted(names, key=lambda name: assembly.index(f"\n{name}:")) == names


WITHOUT_AN_OPTION = """
import pickle, sys
from blitzc import backend
backend.OPTIONS = [option for option in backend.OPTIONS if option != sys.argv[1]]
if sys.argv[1] == backend.BRANCH_ALIGNMENT:
    backend.BRANCH_ALIGNMENT += "-that-is-unknown"
sys.stdout.buffer.write(backend.object_code(pickle.load(sys.stdin.buffer))[0])
"""


def test_each_option_changes_what_llvm_writes(tmp_path):
    """LLVM passes over an option that it does not know, and says nothing."""
    unit = unit_for(X86, tmp_path)

    def code_without(option):
        command = [sys.executable, "-c", WITHOUT_AN_OPTION, option]
        return subprocess.check_output(command, input=pickle.dumps(unit))

    code, _ = backend.object_code(unit)
    assert code_without("-no-such-option") == code
    for option in [*backend.OPTIONS, backend.BRANCH_ALIGNMENT]:
        assert code_without(option) != code, option


def test_a_name_may_be_very_long(blitz):
    name = "n" * 5000
    assert blitz.lines(f"{name} = Rand(1, 1) : Goto {name} : End\n.{name} : Print {name}") == ["1"]
