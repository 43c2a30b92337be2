"""Copies Python, the host and the packages that a program's commands need."""

import importlib.util
import marshal
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from importlib.machinery import SourceFileLoader
from pathlib import Path

import blitznative
from blitzc.commands import Command
from blitzc.linker import Installation, this_installation

RUNTIME = "blitz-runtime"
LIBRARIES = f"{RUNTIME}/lib/system"
STDLIB = Path(RUNTIME, sys.platlibdir, f"python{sysconfig.get_python_version()}")
PACKAGES = Path(RUNTIME, "packages")
BUNDLED_WITHOUT_HOST = Installation("", "", "", LIBRARIES)

ALWAYS = {"cffi", "numpy"}
GRAPHICS = {"deflate", "glfw", "pillow", "pillow-jxl-plugin", "wgpu"}
SOUND = {"miniaudio", "soundfile"}
# The packages that the host's commands need, by group. Every other group needs GRAPHICS.
PACKAGES_OF_GROUP = {
    "audio": SOUND,
    "movies": GRAPHICS | SOUND | {"av"},
    "netplay": set(),
    "sockets": set(),
    "system": set(),
}

UNUSED_IN_PACKAGES = re.compile(
    r"(^|/)(\.\.|__pycache__|tests|testing|f2py|include|_pyinstaller)/|\.(pyi|pxd|a|typed)$"
)
UNUSED_IN_STDLIB = re.compile(
    r"""(.*/)?__pycache__/ | (site|dist)-packages/ | config- | (site|user)customize
    | (test|idlelib|tkinter|turtle|ensurepip|lib2to3|pydoc|distutils|venv|sqlite3|curses|dbm)
    | lib-dynload/(_test|_ctypes_test|_?xx|_tkinter|_sqlite3|_ssl|_hashlib|_curses|readline
                   |_g?dbm|nis|_crypt|_uuid)""",
    re.VERBOSE,
)
# Every Linux has these, and graphics drivers need the machine's own.
MACHINES_OWN = re.compile(r"lib(c|m|dl|rt|util|pthread|gcc_s|stdc\+\+|python[\d.]*)\.so")


def copy_host(bundle: Path, commands: Iterable[Command]) -> Installation:
    """Return the paths of the copy, relative to the bundle."""
    libpython = Path(RUNTIME, "lib", "libpython.so")
    copy_file(Path(this_installation().libpython), bundle / libpython)
    copy_folder(Path(sysconfig.get_path("stdlib")), bundle / STDLIB, UNUSED_IN_STDLIB.match)
    binaries = [bundle / libpython, *(bundle / STDLIB).glob("lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-debug", *binaries], check=True)

    spec = importlib.util.find_spec("blitzrt")
    assert spec and spec.origin
    for folder in (Path(spec.origin).parent, blitznative.FOLDER):
        copy_folder(folder, bundle / PACKAGES / folder.name, UNUSED_IN_PACKAGES.search)
    for distribution in distributions(commands):
        for file in distribution.files or []:
            if file.parts[0].endswith(".dist-info") or not UNUSED_IN_PACKAGES.search(str(file)):
                copy_file(Path(file.locate()), bundle / PACKAGES / file)

    copy_system_libraries(binaries + list((bundle / PACKAGES).glob("*.so")), bundle)
    write_notices(bundle)
    # Python takes its home from where its executable would be.
    return Installation(str(libpython), f"{RUNTIME}/python", f"{PACKAGES}/blitznative", LIBRARIES)


def distributions(commands: Iterable[Command]) -> Iterator[metadata.Distribution]:
    """Yield what the commands need and what that needs, as far as it is installed."""
    groups = {command.group for command in commands if command.kind in ("ENGINE", "PYTHON")}
    names = sorted(ALWAYS.union(*(PACKAGES_OF_GROUP.get(group, GRAPHICS) for group in groups)))
    for name in names:  # which grows meanwhile
        with suppress(metadata.PackageNotFoundError):
            distribution = metadata.distribution(name)
            for requirement in distribution.requires or []:
                needed = re.split(r"[^\w.-]", requirement)[0].lower()
                if "extra" not in requirement and needed not in names:
                    names.append(needed)
            yield distribution


def copy_folder(folder: Path, target: Path, is_unused: Callable[[str], object]) -> None:
    for entry in folder.iterdir():
        # Asked of the entry first, so that a large folder that is not wanted is not even read.
        if not is_unused(f"{entry.name}/"):
            for path in (entry, *entry.rglob("*")):
                place = path.relative_to(folder)
                if path.is_file() and not is_unused(str(place)):
                    copy_file(path, target / place)


def copy_file(path: Path, target: Path) -> None:
    """Python goes as bytecode, or each start from a read-only folder would compile it again."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".py":
        code = SourceFileLoader(path.stem, str(path)).get_code(path.stem)
        header = importlib.util.MAGIC_NUMBER + bytes(12)
        target.with_suffix(".pyc").write_bytes(header + marshal.dumps(code))
    else:
        shutil.copyfile(path, target)


def copy_system_libraries(binaries: list[Path], bundle: Path) -> None:
    """Copy what they take from this machine, and its notice where the system keeps one."""
    listing = subprocess.run(["ldd", *binaries], capture_output=True, text=True, check=False).stdout
    for name, path in set(re.findall(r"(\S+) => (/.*) \(0x", listing)):
        if not MACHINES_OWN.match(name) and not Path(path).resolve().is_relative_to(bundle):
            copy_file(Path(path), bundle / LIBRARIES / name)
            if notice := debian_notice(name):
                copy_file(notice, bundle / RUNTIME / "licences" / f"{name}.txt")


def debian_notice(library: str) -> Path | None:
    if not shutil.which("dpkg-query"):
        return None
    search = ["dpkg-query", "--search", f"*/{library}"]
    owner = subprocess.run(search, capture_output=True, text=True, check=False).stdout
    notice = Path("/usr/share/doc", owner.partition(":")[0], "copyright")
    return notice if notice.is_file() else None


def write_notices(bundle: Path) -> None:
    """List the licence files that came along."""
    runtime = bundle / RUNTIME
    notices = sorted(
        str(path.relative_to(runtime))
        for path in runtime.rglob("*")
        if path.is_file() and re.search("(?i)licen[cs]e|copying", str(path.relative_to(runtime)))
    )
    heading = "This program comes with Python and other libraries. Their licences are in:"
    (runtime / "NOTICES.txt").write_text("\n".join([heading, "", *notices, ""]))
