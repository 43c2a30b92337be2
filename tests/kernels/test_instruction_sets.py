"""Vector kernels give the reference's bytes: on this processor, and on the other architecture."""

import ctypes
import platform
import shutil
import subprocess
from pathlib import Path

import pytest

import systems
from blitzc.kits import native
from blitzc.kits.store import UnavailableError
from blitzc.platform import portable, target_named
from blitznative import INCLUDE
from blitzrt import kernels

COMPARE_SETS = Path(__file__).with_name("compare_sets.c")
EMULATED = Path(__file__).with_name("emulated")
SOURCES = Path(__file__).parents[2] / "runtime" / "kernels"
CASES = 14 * 25  # sizes, times kernels and their variants


def alike_counts(*command):
    process = subprocess.run(command, capture_output=True, text=True, check=True)
    assert process.stderr == ""
    return {name: int(count) for name, count in map(str.split, process.stdout.splitlines())}


def test_installed_library(tmp_path):
    program = tmp_path / "compare"
    systems.current.build_with_kernels(COMPARE_SETS, program)
    assert alike_counts(program) == {each.name: CASES for each in kernels.instruction_sets()[1:]}


def test_a_bundles_library_finds_the_same_sets():
    """It has another compiler, with another way to ask the processor."""
    try:
        folder = native.libraries(portable(target_named(None)))
    except UnavailableError as error:
        pytest.skip(str(error))
    has = ctypes.CDLL(str(folder / "libblitzkernels.so")).px_has_instruction_set
    has.restype = ctypes.c_bool
    assert list(filter(has, kernels.InstructionSet)) == list(kernels.instruction_sets())


def test_other_architecture_under_qemu(tmp_path):
    machine, expected = (
        ("x86_64", "AVX2") if platform.machine() == "aarch64" else ("aarch64", "NEON")
    )
    compiler, emulator = f"{machine}-linux-gnu-gcc", f"qemu-{machine}"
    if not (shutil.which(compiler) and shutil.which(emulator)):
        pytest.skip(f"needs {compiler} and {emulator}")
    program = tmp_path / "compare"
    flags = ["-O2", "-static", "-Wall", "-Wextra", "-Werror", f"-I{INCLUDE}", f"-I{SOURCES}"]
    subprocess.run(
        [compiler, *flags, COMPARE_SETS, *SOURCES.rglob("*.c"), "-lm", "-o", program], check=True
    )
    assert alike_counts(emulator, "-cpu", "max", program)[expected] == CASES


def test_avx512_on_a_processor_without_it(tmp_path):
    has_simde = Path("/usr/include/simde").exists()
    if not (has_simde and kernels.InstructionSet.AVX2 in kernels.instruction_sets()):
        pytest.skip("needs libsimde-dev and AVX2")
    source, emulated, program = SOURCES / "vector/avx512.c", tmp_path / "a.o", tmp_path / "compare"
    others = [path for path in SOURCES.rglob("*.c") if path != source]
    gcc = ["gcc", "-O1", "-Wno-psabi", f"-I{INCLUDE}", f"-I{SOURCES}"]
    in_plain_c = [f"-I{EMULATED}", "-DSIMDE_NO_NATIVE", "-Dtarget(sets)=", "-Dalways_inline=unused"]
    subprocess.run([*gcc, *in_plain_c, "-c", source, "-o", emulated], check=True)
    has_all = "-D__builtin_cpu_supports(set)=1"
    subprocess.run(
        [*gcc, has_all, COMPARE_SETS, *others, emulated, "-lm", "-o", program], check=True
    )
    assert alike_counts(program)["AVX512"] == CASES


def test_vector_instructions_are_found():
    flags = Path("/proc/cpuinfo").read_text().split()
    found = {each.name for each in kernels.instruction_sets()}
    assert ("AVX2" in found) == ("avx2" in flags)
    assert ("AVX512" in found) == ("avx512vbmi" in flags)
    assert ("NEON" in found) == ("asimd" in flags)


def test_a_set_that_the_processor_lacks_is_refused():
    lacking = next(
        each for each in kernels.InstructionSet if each not in kernels.instruction_sets()
    )
    with pytest.raises(ValueError, match=lacking.name), kernels.using(lacking):
        pass
