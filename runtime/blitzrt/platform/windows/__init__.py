"""Windows. Every program with a host imports this, so slow imports wait until they are needed."""

import _winapi
import ctypes
import msvcrt
import os
import select
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_void_p
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import blitznative.platform
from blitzrt.platform.windows import fonts, video_memory

if TYPE_CHECKING:
    from socket import socket

assert sys.platform == "win32"

NAME = "Windows"

kernel32 = ctypes.WinDLL("kernel32")

# A thread keeps the first model of COM that it asks for. Input methods and os.startfile need this
# one, and miniaudio would ask for the other.
APARTMENT_THREADED, WITHOUT_DDE = 2, 4
ctypes.WinDLL("ole32").CoInitializeEx(None, APARTMENT_THREADED | WITHOUT_DDE)


def version() -> str:
    return "Windows {}.{}.{}".format(*sys.getwindowsversion())


def is_wine() -> bool:
    return hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


# Languages

LONGEST_LOCALE_NAME = 85
LOCALE_SYSTEM_DEFAULT, LOCALE_SABBREVLANGNAME = 0x800, 3


def user_language() -> str:
    name = ctypes.create_unicode_buffer(LONGEST_LOCALE_NAME)
    kernel32.GetUserDefaultLocaleName(name, len(name))
    return name.value


def short_language_name() -> str:
    name = ctypes.create_unicode_buffer(LONGEST_LOCALE_NAME)
    kernel32.GetLocaleInfoW(LOCALE_SYSTEM_DEFAULT, LOCALE_SABBREVLANGNAME, name, len(name))
    return name.value


# Libraries

PROGRAM: str | None = _winapi.GetModuleFileName(0)
"""What dlopen takes for the running executable."""
KERNELS_LIBRARY = str(blitznative.LIB / "libblitzkernels.dll")
LIBRARIES = blitznative.platform.LIBRARIES["windows"]
XMP_LIBRARY = "dll/libxmp.dll"
"""In the package sdl2dll."""


def how_to_install(package: str) -> str:
    return f"To get it: pip install {package}"


HAS_WINDOWS_API = True
system_library = cache(ctypes.WinDLL)


def call_windows(dll: str, function: str, *arguments: int | bytes | str | memoryview) -> int:
    """Call the system's own function. A str is passed as UTF-16, and an empty view as NULL."""

    def for_c(value: int | bytes | str | memoryview) -> object:
        if isinstance(value, memoryview):
            return (ctypes.c_char * len(value)).from_buffer(value) if value else None
        return ctypes.c_ssize_t(value) if isinstance(value, int) else value

    return int(getattr(system_library(dll), function)(*map(for_c, arguments)))


@cache
def nowhere() -> int:
    """It stays open, since a driver may keep the handle that it finds when it is loaded."""
    return msvcrt.get_osfhandle(os.open(os.devnull, os.O_WRONLY))


@contextmanager
def silenced_stderr() -> Iterator[None]:
    """wgpu and drivers ask Windows for the stream, while the program's own is the C library's."""
    saved = _winapi.GetStdHandle(_winapi.STD_ERROR_HANDLE)
    kernel32.SetStdHandle(_winapi.STD_ERROR_HANDLE, c_void_p(nowhere()))
    try:
        yield
    finally:
        kernel32.SetStdHandle(_winapi.STD_ERROR_HANDLE, c_void_p(saved))


# Threads

THIS_THREAD = c_void_p(-2)
BELOW_NORMAL = -1


def core_count() -> int:
    allowed, present = ctypes.c_size_t(), ctypes.c_size_t()
    process = c_void_p(_winapi.GetCurrentProcess())
    kernel32.GetProcessAffinityMask(process, ctypes.byref(allowed), ctypes.byref(present))
    return allowed.value.bit_count() or os.cpu_count() or 1


def lower_thread_priority() -> None:
    kernel32.SetThreadPriority(THIS_THREAD, BELOW_NORMAL)
    kernel32.SetThreadPriorityBoost(THIS_THREAD, True)  # none, so that waking never preempts


# Memory

PAGE = 4096
MEM_RESET, PAGE_READWRITE = 0x80000, 4


def discard_memory(address: int, size: int) -> None:
    """Give the system the whole pages among these bytes, whose contents no longer matter."""
    start, end = -(-address // PAGE) * PAGE, (address + size) // PAGE * PAGE
    if start < end:
        # DiscardVirtualMemory does both at once, but players' Wine may lack it.
        pages = c_void_p(start), ctypes.c_size_t(end - start)
        kernel32.VirtualAlloc(*pages, MEM_RESET, PAGE_READWRITE)
        kernel32.VirtualUnlock(*pages)  # takes pages that are not locked out of the working set


# Files

REPLACING_NAPS = 0.01, 0.02, 0.05, 0.1, 0.2


def replace_file(draft: Path, path: Path) -> None:
    """Windows renames no file that is open, and virus scanners open every new one for a moment."""
    for nap in REPLACING_NAPS:
        try:
            draft.replace(path)
        except PermissionError:
            time.sleep(nap)
        else:
            return
    # What has it open may be this very program, and may allow writing.
    path.write_bytes(draft.read_bytes())


# Graphics

GPU_BACKENDS = {"Vulkan": "Vulkan", "Direct3D 12": "DX12", "OpenGL": "GL"}
"""The graphics APIs, best first, each with wgpu's name for it."""
VULKAN_LIBRARY = "vulkan-1.dll"
NO_GPU_DRIVER = "no Vulkan, Direct3D 12 or OpenGL driver was found. Install the driver of your GPU"
direct3d_memory = video_memory.direct3d_memory


# Sound

SOUND_SERVER = "wasapi"
SOUND_BACKENDS = [SOUND_SERVER, "dsound", "winmm"]
"""As miniaudio names them."""
SOUND_FONTS = blitznative.platform.SOUND_FONTS["windows"]
NO_SOUND_FONT = f"it needs a SoundFont. {how_to_install('pretty-midi')}"


# Fonts

best_face, face_with, has_family = fonts.best_face, fonts.face_with, fonts.has_family


# Sockets

SIO_UDP_CONNRESET, SIO_UDP_NETRESET = 0x9800000C, 0x9800000F


def socket_is_ready(native: "socket", seconds: float, *, for_writing: bool) -> bool:
    """A socket that has failed is ready too."""
    if for_writing:  # a refused connection shows only as an exception
        return any(select.select([], [native], [native], seconds))
    return any(select.select([native], [], [], seconds))


def socket_error(code: int) -> OSError:
    return ctypes.WinError(code)


def send(native: "socket", data: memoryview) -> int:
    return native.send(data)


def allow_port_reuse(native: "socket") -> None:
    """Windows always does. Its SO_REUSEADDR would also take a port that is in use."""


def ignore_refusals(native: "socket") -> None:
    """A datagram that nobody took, or that expired on its way, would fail the next receiving."""
    reports, unused = ctypes.c_int(False), ctypes.byref(ctypes.c_ulong())
    for control in (SIO_UDP_CONNRESET, SIO_UDP_NETRESET):
        setting = ctypes.c_ulong(control), ctypes.byref(reports), ctypes.sizeof(reports)
        system_library("ws2_32").WSAIoctl(
            c_void_p(native.fileno()), *setting, None, 0, unused, None, None
        )


# Other programs

FOREIGN_PROGRAMS: set[str] = set()
"""The suffixes of programs that cannot be run here, and that are no documents either."""
PROGRAMS = ".exe", ".com", ".bat", ".cmd"
ELEVATION_REQUIRED = 740


def program_name(written: bytes) -> bytes:
    """A program that asks for "editor" gets "editor.exe"."""
    return written if os.fsdecode(written).lower().endswith(PROGRAMS) else written + b".exe"


def is_runnable(path: Path) -> bool:
    return path.is_file()


def start_program(program: str, arguments: list[str]) -> None:
    import subprocess

    try:
        subprocess.Popen([program, *arguments])
    except OSError as error:
        if error.winerror != ELEVATION_REQUIRED:
            raise
        os.startfile(program, arguments=subprocess.list2cmdline(arguments))  # which asks the user


def open_on_desktop(document: str) -> str | None:
    """Show a file or an address in the user's own program for it, or return what that needs."""
    try:
        os.startfile(document)
    except OSError as error:
        return f"a program that opens {document} ({error.strerror})"
    return None
