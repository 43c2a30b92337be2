"""Linux. Every program with a host imports this, so slow imports wait until they are needed."""

import os
import re
import select
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import blitznative.platform

if TYPE_CHECKING:
    from socket import socket

assert sys.platform == "linux"

NAME = "Linux"


def version() -> str:
    import platform

    return platform.platform()


def is_wine() -> bool:
    return False


# Languages

# Windows names a language by the two letters of ISO 639 and a third for its variety.
SHORT_LANGUAGE_NAMES = {
    "en": "ENU", "en-GB": "ENG", "en-AU": "ENA", "en-CA": "ENC", "zh": "CHS", "zh-TW": "CHT",
    "zh-HK": "ZHH", "pt": "PTG", "pt-BR": "PTB", "es": "ESN", "es-MX": "ESM", "fr": "FRA",
    "fr-CA": "FRC", "de": "DEU", "de-AT": "DEA", "de-CH": "DES", "ru": "RUS", "uk": "UKR",
    "ja": "JPN", "ko": "KOR", "it": "ITA", "nl": "NLD", "pl": "PLK", "cs": "CSY", "sk": "SKY",
    "hu": "HUN", "ro": "ROM", "bg": "BGR", "el": "ELL", "tr": "TRK", "sv": "SVE", "da": "DAN",
    "fi": "FIN", "nb": "NOR", "he": "HEB", "ar": "ARA", "th": "THA", "vi": "VIT", "id": "IND",
}  # fmt: skip
UNKNOWN_LANGUAGE = "ZZZ"


def user_language() -> str:
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    tag = re.match(r"[a-z]{2,3}(_[A-Z]{2})?\b", setting)
    return tag[0].replace("_", "-") if tag else "en-US"


def short_language_name() -> str:
    tag, names = user_language(), SHORT_LANGUAGE_NAMES
    return names.get(tag) or names.get(tag.partition("-")[0], UNKNOWN_LANGUAGE)


# Libraries

PROGRAM: str | None = None
"""What dlopen takes for the running executable."""
KERNELS_LIBRARY = str(blitznative.LIB / "libblitzkernels.so")
LIBRARIES = blitznative.platform.LIBRARIES["linux"]
XMP_LIBRARY = "dll/libxmp.so.4"
"""In the package sdl2dll."""


def how_to_install(package: str) -> str:
    return f"On Debian or Ubuntu: apt install {package}"


HAS_WINDOWS_API = False


def call_windows(dll: str, function: str, *arguments: int | bytes | str | memoryview) -> int:
    """Without Windows every function gives 0, which most of them mean as a failure."""
    return 0


STDERR = 2


@contextmanager
def silenced_stderr() -> Iterator[None]:
    """Drivers complain of whatever they look for in vain: ALSA alone writes dozens of lines."""
    saved = os.dup(STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STDERR)
        yield
    finally:
        os.dup2(saved, STDERR)
        os.close(saved)


# Threads

NICENESS = 10
"""More makes frames steadier, but lets other processes starve a load that the program awaits."""


def core_count() -> int:
    return len(os.sched_getaffinity(0))


def lower_thread_priority() -> None:
    with suppress(OSError):  # a sandbox may forbid it
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))  # so that waking never preempts
        thread = threading.get_native_id()
        os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + NICENESS)


# Memory

MADV_DONTNEED = 4


def discard_memory(address: int, size: int) -> None:
    """Give the system the whole pages among these bytes, whose contents no longer matter."""
    import ctypes

    page = os.sysconf("SC_PAGESIZE")
    start, end = -(-address // page) * page, (address + size) // page * page
    if start < end:
        ctypes.CDLL(None).madvise(
            ctypes.c_void_p(start), ctypes.c_size_t(end - start), MADV_DONTNEED
        )


# Files


def replace_file(draft: Path, path: Path) -> None:
    draft.replace(path)


# Graphics

GPU_BACKENDS = {"Vulkan": "Vulkan", "OpenGL": "GL"}
"""The graphics APIs, best first, each with wgpu's name for it."""
VULKAN_LIBRARY = "libvulkan.so.1"
NO_GPU_DRIVER = (
    "no Vulkan or OpenGL driver was found. Install libvulkan1 and the driver of your GPU; "
    "on Debian or Ubuntu, mesa-vulkan-drivers covers most GPUs and also draws without one"
)


def direct3d_memory(vendor: int, device: int) -> tuple[int, int] | None:
    return None


# Sound

SOUND_SERVER = "pulseaudio"  # which PipeWire speaks too
SOUND_BACKENDS = [SOUND_SERVER, "alsa"]
"""As miniaudio names them."""
SOUND_FONTS = blitznative.platform.SOUND_FONTS["linux"]
NO_SOUND_FONT = f"it needs a SoundFont. {how_to_install('timgm6mb-soundfont')}"


# Fonts. A face is a file, and which of its faces.


def best_face(families: tuple[str, ...], *, bold: bool, italic: bool) -> tuple[str, int] | None:
    style = f"{'bold' if bold else 'regular'}:{'italic' if italic else 'roman'}"
    return ask_fontconfig("fc-match", families, style)


def face_with(character: str, families: tuple[str, ...]) -> tuple[str, int] | None:
    return ask_fontconfig("fc-match", families, f"charset={ord(character):x}")


def has_family(family: str) -> bool:
    return ask_fontconfig("fc-list", (family,), "") is not None


@cache
def ask_fontconfig(tool: str, families: tuple[str, ...], properties: str) -> tuple[str, int] | None:
    """Return the first face that the tool names; None on a system without fonts or fontconfig."""
    import subprocess

    escaped = (re.sub(r"([\\:,-])", r"\\\1", family.replace("\0", "")) for family in families)
    pattern = f"{','.join(escaped)}:outline=true:{properties}"
    try:
        answer = subprocess.run(
            [tool, "--format=%{index} %{file}\n", "--", pattern], capture_output=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        return None
    number, _, file = answer.partition(b"\n")[0].partition(b" ")
    return (os.fsdecode(file), int(number)) if file else None


# Sockets


def socket_is_ready(native: "socket", seconds: float, *, for_writing: bool) -> bool:
    """A socket that has failed is ready too."""
    poller = select.poll()
    poller.register(native, select.POLLOUT if for_writing else select.POLLIN)
    return bool(poller.poll(1000 * seconds))


def socket_error(code: int) -> OSError:
    return OSError(code, os.strerror(code))


def send(native: "socket", data: memoryview) -> int:
    """A peer that has gone is an OSError, and no signal."""
    from socket import MSG_NOSIGNAL

    return native.send(data, MSG_NOSIGNAL)


def allow_port_reuse(native: "socket") -> None:
    """Let it bind a port that a closed connection still holds, but none that is in use."""
    from socket import SO_REUSEADDR, SOL_SOCKET

    native.setsockopt(SOL_SOCKET, SO_REUSEADDR, True)


def ignore_refusals(native: "socket") -> None:
    """Only a connected socket hears of a datagram that nobody took."""


# Other programs

FOREIGN_PROGRAMS = {".exe", ".com", ".bat", ".cmd", ".scr", ".msi"}
"""The suffixes of programs that cannot be run here, and that are no documents either."""


def program_name(written: bytes) -> bytes:
    """A program that asks for "editor.exe" gets "editor"."""
    return re.sub(rb"(?i)\.exe$", b"", written)


def is_runnable(path: Path) -> bool:
    """Files from Windows are often all marked executable, so the content has to agree."""
    if not (path.is_file() and os.access(path, os.X_OK | os.R_OK)):
        return False
    with path.open("rb") as file:
        return file.read(4).startswith((b"\x7fELF", b"#!"))


def start_program(program: str, arguments: list[str]) -> None:
    import subprocess

    subprocess.Popen([program, *arguments])


def open_on_desktop(document: str) -> str | None:
    """Show a file or an address in the user's own program for it, or return what that needs."""
    import shutil
    import subprocess

    if opener := shutil.which("xdg-open"):
        subprocess.Popen([opener, document])
        return None
    return f"xdg-open for {document}. {how_to_install('xdg-utils')}"
