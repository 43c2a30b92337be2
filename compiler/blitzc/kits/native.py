"""The runtime's C, compiled for a target other than this machine."""

import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from hashlib import sha256
from pathlib import Path

import blitznative
from blitzc import platform
from blitzc.kits import downloads, progress, store
from blitzc.platform import Target, Toolchain, machine
from blitzc.platform.toolchain import run_tool

SOURCES = blitznative.FOLDER / "source"
# A wheel for Windows compiles nothing. It has these folders among its libraries.
C_LIBRARY, FOR_BUNDLES = "c", "bundles"
# zig is pinned, so no warning comes as a surprise.
OPTIONS = ["-O3", "-g0", "-Werror", "-std=gnu11"]
WHAT_ZIG_LACKS = "platform/zig"


def libraries(target: Target) -> Path:
    """Return a folder that stands in for blitznative.LIB, less the embedding."""
    if target == machine.native_target():
        return blitznative.LIB

    def fill(folder: Path) -> None:
        linker = platform.linker(target)
        tools = Toolchain(folder, downloads.zig(), c_library(target))
        progress.note(f"compiling the runtime for {target.system.title()}, once")
        core = ["core", f"platform/{linker.PLATFORM_SOURCES}", WHAT_ZIG_LACKS]
        archives = {"core": core, "engine": ["engine"]}
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            for name, parts in archives.items():
                objects = compile_parts(parts, [], target, Path(scratch))
                archive = folder / f"libblitz{name}.a"
                run_tool("archiving", [tools.zig, "ar", "rcs", archive, *objects])
            kernels = ["kernels", WHAT_ZIG_LACKS]
            objects = compile_parts(kernels, ["-fvisibility=hidden"], target, Path(scratch))
            linker.link_library(objects, folder / f"libblitzkernels{target.library_suffix}", tools)

    return store.entry(f"runtime-{target.system}", key_of(target), fill)


def embedding(target: Target, python: Path) -> Path:
    """Return the library that starts the Python with this prefix."""
    name = f"libblitzembed{target.library_suffix}"
    if target == machine.native_target():
        return blitznative.LIB / FOR_BUNDLES / name

    def fill(folder: Path) -> None:
        linker = platform.linker(target)
        headers, needed = linker.python_development_files(python)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            objects = compile_parts(["embed"], ["-isystem", str(headers)], target, Path(scratch))
            tools = Toolchain(folder, downloads.zig(), c_library(target))
            linker.link_library([*objects, *needed], folder / name, tools)

    return store.entry(f"embedding-{target.system}", f"{key_of(target)} {python.name}", fill) / name


def c_library(target: Target) -> Path:
    """Return a folder with the start-up code and the libraries that every link needs."""
    if target == machine.native_target():
        return blitznative.LIB / C_LIBRARY
    linker = platform.linker(target)

    # zig makes them as it first links. With them at hand LLD can link alone, which is faster.
    def fill(folder: Path) -> None:
        progress.note(f"preparing the C library for {target.system.title()}, once")
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            source = Path(scratch, "empty.c")
            source.write_text("int main(void) { return 0; }")
            for options in linker.c_library_probes():
                output = source.with_suffix(".out")
                run_zig_cc(["-O2", "-s", *options, source, "-o", output], target, Path(scratch))
            for pattern in linker.C_LIBRARY_FILES:
                for path in Path(scratch).rglob(pattern):
                    shutil.copy(path, folder)

    key = f"{zig_version()} {linker.zig_options(target)} {linker.C_LIBRARY_FILES}"
    return store.entry(f"c-library-{target.system}", key, fill)


def compile_parts(parts: list[str], options: list[str], target: Target, folder: Path) -> list[Path]:
    """Return an object for each source in these folders."""
    flags = [*OPTIONS, *(SOURCES / "compile_flags.txt").read_text().split(), *options]

    def compile_one(source: Path) -> Path:
        parts = source.relative_to(SOURCES).with_suffix(".o").parts
        output = folder / "-".join(parts)
        includes = [f"-I{blitznative.INCLUDE}", f"-I{SOURCES / parts[0]}"]
        anonymous = f"-ffile-prefix-map={blitznative.FOLDER}=blitznative"
        run_zig_cc([*flags, *includes, anonymous, "-c", source, "-o", output], target, folder)
        return output

    sources = sorted(source for part in parts for source in (SOURCES / part).rglob("*.c"))
    with ThreadPoolExecutor(machine.core_count()) as pool:
        return list(pool.map(compile_one, sources))


def run_zig_cc(arguments: list[str | Path], target: Target, cache: Path) -> None:
    command: list[str | Path] = [
        downloads.zig(),
        "cc",
        *platform.linker(target).zig_options(target),
    ]
    caches = {f"ZIG_{kind}_CACHE_DIR": str(cache) for kind in ("GLOBAL", "LOCAL")}
    run_tool("compiling the runtime", [*command, *arguments], env=os.environ | caches)


def zig_version() -> str:
    native = machine.native_target()
    return downloads.pinned("ziglang", native.system, native.architecture)[0].file


@cache
def key_of(target: Target) -> str:
    """Return all that goes into the libraries, this module and the linker's too."""
    code = [Path(__file__), Path(platform.__file__).with_name(target.system) / "linking.py"]
    files = sorted([*code, *SOURCES.rglob("*.*"), *blitznative.INCLUDE.rglob("*.h")])
    digest = sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    return f"{zig_version()} {target} {digest}"
