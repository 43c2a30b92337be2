"""Links for Windows with LLD, against MinGW's start-up code and Windows' own C library."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from blitzc.platform.target import Target
from blitzc.platform.toolchain import Executable, Toolchain, run_tool
from blitzc.platform.windows.resources import resource_file

PLATFORM_SOURCES = "windows"
# In the order in which they are searched: zig's helpers repeat some of Windows', but are slower.
C_LIBRARY = ["libmingw32.lib", "api-ms-win-crt-*.lib", "kernel32.lib", "ntdll.lib", "shell32.lib"]
C_LIBRARY += ["zigc.lib", "compiler_rt.lib"]
C_LIBRARY_FILES = ["crt2.obj", "dllcrt2.obj", *C_LIBRARY]
STACK_SIZE = 8 << 20  # as on Linux


def needs_zig(target: Target) -> bool:
    return True


def zig_options(target: Target) -> list[str]:
    return ["-target", f"{target.architecture}-windows-gnu"]


def c_library_probes() -> list[list[str]]:
    return [[], ["-shared"]]


def python_development_files(prefix: Path) -> tuple[Path, list[Path]]:
    return prefix / "include", sorted(prefix.glob("libs/python3??.lib"))


def link(
    objects: list[bytes], output: Path, kind: Executable, target: Target, tools: Toolchain
) -> None:
    core, engine = (tools.runtime / f"libblitz{part}.a" for part in ("core", "engine"))
    whole = [f"-wholearchive:{core}", f"-wholearchive:{engine}", "-export-all-symbols"]
    options = [
        f"-subsystem:{'windows' if kind.is_graphical else 'console'}",
        "-entry:mainCRTStartup",
        f"-stack:{STACK_SIZE}",
        *(["-debug:dwarf"] if kind.is_debug else []),
    ]
    with tempfile.TemporaryDirectory(prefix="blitzc-") as folder:
        inputs = [Path(folder, f"{index}.obj") for index in range(len(objects))]
        for path, code in zip(inputs, objects, strict=True):
            path.write_bytes(code)
        inputs.append(Path(folder, "resources.res"))
        inputs[-1].write_bytes(resource_file(kind.identity))
        runtime = whole if kind.has_host else [str(core)]
        # The table of exports holds the file's name, and that of the output is a random draft's.
        linked = Path(folder, "program.exe")
        run_lld([*options, tools.c_library / "crt2.obj", *inputs, *runtime], linked, tools)
        shutil.copy(linked, output)


def link_library(inputs: list[Path], output: Path, tools: Toolchain) -> None:
    options = ["-dll", "-export-all-symbols", "-entry:DllMainCRTStartup"]
    run_lld([*options, tools.c_library / "dllcrt2.obj", *inputs], output, tools)


def run_lld(inputs: list[str | Path], output: Path, tools: Toolchain) -> None:
    options = ["-lldmingw", "-machine:x64", "-brepro", "-noimplib", "-opt:noref"]
    options += ["-alternatename:__image_base__=__ImageBase", f"-out:{output.absolute()}"]
    c_library = [path for name in C_LIBRARY for path in sorted(tools.c_library.glob(name))]
    # A large program has more objects than a command line of Windows has room for.
    with tempfile.TemporaryDirectory(prefix="blitzc-") as folder:
        listing = Path(folder, "arguments")
        arguments = subprocess.list2cmdline(map(str, [*options, *inputs, *c_library]))
        listing.write_text(arguments, "utf-8", "surrogateescape")
        run_tool("linking", [tools.zig, "lld-link", "--rsp-quoting=windows", f"@{listing}"])
