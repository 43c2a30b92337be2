"""Links for Linux: for this machine with its C compiler, and for older ones with LLD."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from blitzc.diagnostics import BuildError
from blitzc.platform.target import Target
from blitzc.platform.toolchain import Executable, Toolchain, run_tool

PLATFORM_SOURCES = "posix"
LIBRARIES = ["-lm", "-ldl", "-pthread", "-static-libgcc"]
# In the order in which they are searched: zig's helpers repeat some of glibc, but are slower.
C_LIBRARY = ["libm.so.6", "libc.so.6", "libpthread.so.0", "libdl.so.2", "libld.so.2"]
C_LIBRARY += ["libunwind.a", "libc_nonshared.a", "libcompiler_rt.a"]
C_LIBRARY_FILES = ["Scrt1.o", *C_LIBRARY]
LOADERS = {"x86_64": "/lib64/ld-linux-x86-64.so.2", "aarch64": "/lib/ld-linux-aarch64.so.1"}
INSTALL_COMPILER = "On Debian or Ubuntu: apt install gcc libc6-dev"


def needs_zig(target: Target) -> bool:
    return bool(target.glibc)


def zig_options(target: Target) -> list[str]:
    return ["-target", f"{target.architecture}-linux-gnu.{target.glibc}", "-fPIC"]


def c_library_probes() -> list[list[str]]:
    return [["-pie", "-lunwind"]]


def python_development_files(prefix: Path) -> tuple[Path, list[Path]]:
    """Python's symbols stay undefined: they come from the library that the program has opened."""
    return next(prefix.glob("include/python3*")), []


def link(
    objects: list[bytes], output: Path, kind: Executable, target: Target, tools: Toolchain
) -> None:
    core, engine = (tools.runtime / f"libblitz{part}.a" for part in ("core", "engine"))
    whole: list[str | Path] = ["--whole-archive", core, engine, "--no-whole-archive", "-E"]
    runtime: list[str | Path] = whole if kind.has_host else [core]
    with nameless_files(objects) as files:
        inputs: list[str | Path] = [
            "-pie",
            "-o",
            output.absolute(),
            *(f"/proc/self/fd/{file}" for file in files),
        ]
        if tools.zig:
            start: list[str | Path] = [
                "--dynamic-linker",
                LOADERS[target.architecture],
                tools.c_library / "Scrt1.o",
            ]
            run_tool("linking", with_lld([*start, *inputs, *runtime], tools), pass_fds=files)
            return
        try:
            run_tool("linking", with_cc(inputs, runtime), pass_fds=files)
        except BuildError as error:
            hint = f"\n{INSTALL_COMPILER}" if "crt" in str(error) else ""
            raise BuildError(f"{error}{hint}") from None


def link_library(inputs: list[Path], output: Path, tools: Toolchain) -> None:
    run_tool("linking", with_lld(["-shared", "-o", output, *inputs], tools))


@contextmanager
def nameless_files(contents: list[bytes]) -> Iterator[list[int]]:
    """Yield their descriptors. Such files leave nothing behind, however the build ends."""
    with ExitStack() as stack:
        files = [stack.enter_context(tempfile.TemporaryFile()) for _ in contents]
        for file, content in zip(files, contents, strict=True):
            file.write(content)
            file.flush()
        yield [file.fileno() for file in files]


def with_cc(inputs: list[str | Path], for_linker: list[str | Path]) -> list[str | Path]:
    compiler = shutil.which("cc") or shutil.which("gcc") or shutil.which("clang")
    if not compiler:
        raise BuildError(
            f"linking needs a C compiler, and there is no cc, gcc or clang\n{INSTALL_COMPILER}"
        )
    gold = ["-fuse-ld=gold"] if shutil.which("ld.gold") else []
    passed_on = [f"-Wl,{each}" if isinstance(each, str) else each for each in for_linker]
    return [compiler, "-Wl,-z,noexecstack", *gold, *inputs, *passed_on, *LIBRARIES]


def with_lld(inputs: list[str | Path], tools: Toolchain) -> list[str | Path | None]:
    c_library = (tools.c_library / name for name in C_LIBRARY)
    return [tools.zig, "ld.lld", "--eh-frame-hdr", *inputs, "--as-needed", *c_library]
