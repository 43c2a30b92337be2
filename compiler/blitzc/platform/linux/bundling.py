"""The files of a bundle for Linux."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from blitzc.platform.bundling import NoLibraryError, PythonLayout
from blitzc.platform.target import Target

# Every Linux has these, and graphics drivers need the machine's own.
SYSTEMS_OWN = re.compile(
    r"lib(c|m|mvec|dl|rt|util|resolv|pthread|gcc_s|stdc\+\+|python[\d.]*)\.so|ld-linux"
)
DISTRIBUTES_LIBRARIES = True
OWN_FOLDER = re.compile(r"\$(ORIGIN|\{ORIGIN\})(/\.?)*")
SHF_ALLOC = 2
MACHINES = {"x86_64": "EM_X86_64", "aarch64": "EM_AARCH64"}


def libpython_place(version: str) -> Path:
    return Path("libpython.so")


def python_layout(prefix: Path, version: str) -> PythonLayout:
    lib, name = prefix / "lib", f"python{version}"
    others = [path for path in lib.glob("*.so.*") if not path.is_symlink()]
    return PythonLayout(
        prefix / "bin" / name,
        lib / f"lib{name}.so.1.0",
        lib / name,
        lib / name / "lib-dynload",
        others,
    )


def is_compilers_own(name: str) -> bool:
    """GCC's libraries come with the system."""
    return False


def is_library(path: Path) -> bool:
    return ".so" in path.suffixes


def is_systems_own(name: str) -> bool:
    return bool(SYSTEMS_OWN.match(name))


@contextmanager
def reading(binary: Path) -> Iterator[Any]:
    from elftools.common.exceptions import ELFError
    from elftools.elf.elffile import ELFFile

    with binary.open("rb") as file:
        try:
            yield ELFFile(file)
        except ELFError as error:
            raise NoLibraryError from error


def dynamic_tags(binary: Path, kind: str) -> list[Any]:
    """The loader reads segments, and a library need have no sections."""
    with reading(binary) as elf:
        segments = elf.iter_segments("PT_DYNAMIC")
        return [tag for segment in segments for tag in segment.iter_tags(kind)]


def name_for_loader(library: Path) -> str:
    return next((tag.soname for tag in dynamic_tags(library, "DT_SONAME")), library.name)


def imports_of(binary: Path) -> list[str]:
    return [tag.needed for tag in dynamic_tags(binary, "DT_NEEDED")]


def delayed_imports_of(binary: Path) -> list[str]:
    return []


def looks_beside_itself(library: Path) -> bool:
    paths = [tag.runpath for tag in dynamic_tags(library, "DT_RUNPATH")]
    paths = paths or [tag.rpath for tag in dynamic_tags(library, "DT_RPATH")]
    return any(map(OWN_FOLDER.fullmatch, ":".join(paths).split(":")))


def without_debugging(library: Path) -> bytes:
    """Keep what is loaded, and the headers of its sections. There may be no `strip` for it here."""
    content = library.read_bytes()
    with reading(library) as elf:
        end = max(segment["p_offset"] + segment["p_filesz"] for segment in elf.iter_segments())
        sections = list(elf.iter_sections())
        names = sections[elf["e_shstrndx"]]
        kept: bytes = content[:end] + names.data()
        kept += bytes(-len(kept) % 8)
        elf.header.e_shoff, names.header.sh_offset = len(kept), end
        for section in sections:
            is_kept = section["sh_flags"] & SHF_ALLOC or section is names
            kept += elf.structs.Elf_Shdr.build(section.header) if is_kept else bytes(64)
        header: bytes = elf.structs.Elf_Ehdr.build(elf.header)
        return header + kept[len(header) :]


def shortcoming(library: Path, target: Target) -> str | None:
    needed = [(0, 0)]
    with reading(library) as elf:
        if elf.elfclass != 64:
            return "is a 32-bit library, which no program of blitzc can load"
        if elf["e_machine"] != MACHINES.get(target.architecture, elf["e_machine"]):
            return "is a library for another processor"
        for section in elf.iter_sections("SHT_GNU_verneed"):
            names = " ".join(one.name for _, some in section.iter_versions() for one in some)
            needed += [(int(a), int(b)) for a, b in re.findall(r"GLIBC_(\d+)\.(\d+)", names)]
    if target.glibc and max(needed) > tuple(map(int, target.glibc.split("."))):
        return "needs glibc {}.{}, and the rest of the bundle only {}".format(
            *max(needed), target.glibc
        )
    return None


def name_clashes(places: Iterable[Path]) -> list[str]:
    return []
