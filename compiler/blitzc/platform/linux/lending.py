"""What a bundle borrows from a Linux machine: shared libraries, fonts, and their licences."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from blitzc.diagnostics import BuildError
from blitzc.platform.bundling import Licences
from blitzc.platform.linux.bundling import is_systems_own
from blitznative.platform import LIBRARIES, SOUND_FONTS

COMMON_LICENCES = Path("/usr/share/common-licenses")


def ask(*command: str | Path) -> str:
    """Return what a tool prints: nothing, where it is not installed."""
    if not shutil.which(command[0]):
        return ""
    return subprocess.run(
        command, capture_output=True, text=True, errors="surrogateescape", check=False
    ).stdout


def lacking(what: str, package: str) -> BuildError:
    return BuildError(
        f"this bundle needs {what}, which was not found\nOn Debian or Ubuntu: apt install {package}"
    )


def reach() -> str:
    return "{} {} or newer".format(*platform.libc_ver())


def python_folders() -> tuple[Path, Path]:
    # Some systems keep the compiled modules apart from the rest.
    compiled = next(Path(entry) for entry in sys.path if entry.endswith("lib-dynload"))
    return Path(sysconfig.get_path("stdlib")), compiled


def find_library(name: str) -> Path:
    file, package = LIBRARIES["linux"][name]
    found = re.search(rf"{re.escape(file)} \(.*64.*\) => (.*)", ask("/sbin/ldconfig", "-p"))
    if not found:
        raise lacking(file, package)
    return Path(found[1])


def find_sound_font() -> Path:
    for path in SOUND_FONTS["linux"]:
        if path.is_file():
            return path
    raise lacking("a General MIDI SoundFont", "timgm6mb-soundfont")


def find_fonts(pattern: str) -> list[Path]:
    files = ask("fc-list", "--format=%{file}\n", pattern).splitlines()
    if not files:
        raise lacking(f"the font {pattern.partition(':')[0]}", "fontconfig fonts-liberation")
    return sorted(map(Path, files))


def libraries_behind(binaries: Iterable[Path]) -> dict[str, Path]:
    found = re.findall(r"(\S+) => (/.*) \(0x", ask("ldd", *binaries))
    return {name: Path(path) for name, path in found if not is_systems_own(name)}


def loading_order(libraries: dict[str, Path]) -> list[str]:
    """A library has more behind it than any that it needs."""
    return sorted(libraries, key=lambda name: (len(libraries_behind([libraries[name]])), name))


def licences_of(files: Iterable[Path]) -> Licences:
    # For dpkg, a file of /usr/lib may be in /lib.
    endings = {file: str(file.resolve()).removeprefix("/usr") for file in files}
    answer = ask("dpkg-query", "--search", *(f"*{ending}" for ending in endings.values()))
    owners = {path: name for name, path in re.findall(r"(?m)^([^:, ]+).*: (?:/usr)?(/.*)", answer)}
    notices = {name: Path("/usr/share/doc", name, "copyright") for name in owners.values()}
    notices = {name: path for name, path in notices.items() if path.is_file()}
    unknown = [file for file, ending in endings.items() if owners.get(ending) not in notices]
    texts = "".join(path.read_text("latin-1") for path in notices.values())
    cited = {path.name: path for path in COMMON_LICENCES.glob("*") if str(path) in texts}
    owned = {name: [f for f, end in endings.items() if owners.get(end) == name] for name in notices}
    return Licences(notices, owned, cited, unknown)
