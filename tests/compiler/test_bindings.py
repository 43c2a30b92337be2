"""What the build translates from include/ for Python, the compiler and the shaders."""

import subprocess
import sys
from pathlib import Path

import pytest

from blitznative import abi, kernels_ffi, runtime_ffi

ROOT = Path(__file__).parents[2]


def generate(folder, header, *outputs):
    (folder / "test.h").write_text(header)
    generator = [sys.executable, "-B", ROOT / "cmake" / "generate_ffi.py", "cc", ROOT / "include"]
    command = [*generator, *outputs, "--", folder / "test.h"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_layouts_are_those_that_libffi_works_out():
    assert len(abi.STRUCTS) > 40
    for name, (_, size, fields) in abi.STRUCTS.items():
        assert runtime_ffi.ffi.sizeof(f"struct {name}") == size
        for field, (_, offset) in fields.items():
            assert runtime_ffi.ffi.offsetof(f"struct {name}", field) == offset


EACH_STRUCT_FIRST = """
import runpy
from blitznative import abi, runtime_ffi
for name in abi.STRUCTS:
    runpy.run_module(runtime_ffi.__name__)["ffi"].new(f"struct {name} *")
"""


def test_cffi_can_work_out_the_types_whichever_is_used_first():
    subprocess.run([sys.executable, "-W", "ignore", "-c", EACH_STRUCT_FIRST], check=True)


@pytest.mark.parametrize("name", ["Vertex", "Influence"])
def test_the_engine_takes_what_the_kernels_write(name):
    def layout(ffi, struct):
        return [
            (key, field.offset, ffi.sizeof(field.type)) for key, field in ffi.typeof(struct).fields
        ]

    assert layout(kernels_ffi.ffi, f"Mesh{name}") == layout(runtime_ffi.ffi, f"BB{name}")


@pytest.mark.parametrize(
    ("member", "advice"),
    [("long count", "fixed size"), ("unsigned long count", "fixed size"), ("int a : 3", "bit-")],
)
def test_what_differs_between_systems_stops_the_build(tmp_path, member, advice):
    result = generate(tmp_path, f"\nstruct Odd {{ {member}; }};", "abi.py")
    assert result.returncode
    assert "test.h:2" in result.stderr
    assert advice in result.stderr


def test_a_compiler_that_lays_out_otherwise_stops_the_build(tmp_path):
    header = '#include "blitz/base.h"\nstruct Pair { bool flag; int64_t count; };'
    assert generate(tmp_path, header, "test_checks.c").returncode == 0
    command = ["cc", "-fsyntax-only", f"-I{ROOT / 'include'}", tmp_path / "test_checks.c"]
    subprocess.run(command, check=True)
    assert b"Pair, count" in subprocess.run([*command, "-fpack-struct"], capture_output=True).stderr


def test_a_struct_that_shaders_would_misread_stops_the_build(tmp_path):
    header = "struct BBViewUniforms { float first; float position[3]; };"
    assert "BBViewUniforms.position at 16" in generate(tmp_path, header, "shared.wgsl").stderr


def test_mypy_checks_calls_into_c(tmp_path):
    lines = [
        "from blitznative.runtime_ffi import Library",
        "def use(lib: Library) -> None:",
        "    lib.bb_string_release(lib.bb_string_new(b'a', 1))",
        "    lib.bb_string_new('a', 1)",
        "    lib.bb_canvas_free(lib.bb_string_new(b'a', 1))",
        "    lib.bb_string_new(b'a', 1).size",
        "    lib.bb_string_new(b'a')",
    ]
    (tmp_path / "use.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "use.py"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert [line.split(":")[1] for line in output.splitlines() if ": error:" in line] == list(
        "4567"
    )
