"""The files of a bundle for Windows."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from blitzc.platform.bundling import NoLibraryError, PythonLayout
from blitzc.platform.target import Target

# The DLLs that every Windows 10 has, as far as games and their libraries are known to import them.
SYSTEMS_OWN = re.compile(
    r"""( (api|ext)-ms-win-.* | advapi32 | avicap32 | avifil32 | avrt | bcrypt(primitives)?
    | cfgmgr32 | combase | comctl32 | comdlg32 | crypt32 | d2d1 | d3d(9|10|11|12) | d3dcompiler_47
    | dbghelp | dcomp | ddraw | dinput8 | dnsapi | dsound | dwmapi | dwrite | dxgi | dxva2 | gdi32
    | gdiplus | glu32 | hid | imm32 | iphlpapi | kernel32 | kernelbase | mpr | msacm32 | msimg32
    | msvcrt | msvfw32 | mswsock | ncrypt | netapi32 | ntdll | ole32 | oleaut32 | opengl32
    | powrprof | propsys | psapi | rpcrt4 | secur32 | setupapi | shcore | shell32 | shlwapi
    | ucrtbase | urlmon | user32 | userenv | usp10 | uxtheme | version | windowscodecs | winhttp
    | wininet | winmm | wintrust | ws2_32 | wsock32 | wtsapi32 | xaudio2_9 | xinput1_4
    | xinput9_1_0 )\.dll
    | winspool\.drv""",
    re.VERBOSE | re.IGNORECASE,
)
DISTRIBUTES_LIBRARIES = False
FORBIDDEN_NAME = re.compile(r'(?i)[<>:"\\|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)')
MACHINE_AMD64 = 0x8664
MACHINE_I386 = 0x14C


def libpython_place(version: str) -> Path:
    """It looks for python3.dll beside itself."""
    return Path("system", f"python{version.replace('.', '')}.dll")


def python_layout(prefix: Path, version: str) -> PythonLayout:
    return PythonLayout(
        prefix / "python.exe",
        prefix / libpython_place(version).name,
        prefix / "Lib",
        prefix / "DLLs",
        [*prefix.glob("*.dll"), *prefix.glob("Library/bin/*.dll")],
    )


def is_compilers_own(name: str) -> bool:
    return name.startswith(("vcruntime140", "msvcp140", "concrt140"))


def is_library(path: Path) -> bool:
    return path.suffix.lower() in (".dll", ".pyd")


def name_for_loader(library: Path) -> str:
    return library.name.lower()


def is_systems_own(name: str) -> bool:
    return bool(SYSTEMS_OWN.fullmatch(name))


def headers_of(binary: Path) -> Any:
    import pefile

    try:
        return pefile.PE(data=binary.read_bytes(), fast_load=True)
    except pefile.PEFormatError as error:
        raise NoLibraryError from error


def dlls_in_table(binary: Path, table: str) -> list[str]:
    import pefile

    image = headers_of(binary)
    image.parse_data_directories(
        [pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{table}"]], import_dllnames_only=True
    )
    imports = getattr(image, f"DIRECTORY_ENTRY_{table}", ())
    return [entry.dll.decode("latin-1").lower() for entry in imports]


def imports_of(binary: Path) -> list[str]:
    return dlls_in_table(binary, "IMPORT")


def delayed_imports_of(binary: Path) -> list[str]:
    return dlls_in_table(binary, "DELAY_IMPORT")


def looks_beside_itself(library: Path) -> bool:
    return True


def without_debugging(library: Path) -> bytes:
    """Microsoft's compiler keeps that in other files."""
    return library.read_bytes()


def shortcoming(library: Path, target: Target) -> str | None:
    processor = headers_of(library).FILE_HEADER.Machine
    if processor == MACHINE_I386:
        return "is a 32-bit DLL, which no program of blitzc can load"
    return None if processor == MACHINE_AMD64 else "is a DLL for another processor"


def name_clashes(places: Iterable[Path]) -> list[str]:
    clashes, seen = [], dict[str, Path]()
    for place in places:
        first = seen.setdefault(place.as_posix().lower(), place)
        if any(map(FORBIDDEN_NAME.search, place.parts)):
            clashes.append(f"Windows does not allow the name {place}")
        elif first != place:
            clashes.append(f"{first} and {place} are one name on Windows")
    return clashes
