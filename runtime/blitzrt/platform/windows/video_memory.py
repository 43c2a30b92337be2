"""Asks DXGI for the size of a GPU's memory."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from ctypes import byref, c_size_t, c_uint32, c_uint64, c_void_p, c_wchar
from itertools import count
from typing import Any

assert sys.platform == "win32"

FACTORY_1 = bytes.fromhex("78ae0a77 6ff2 ba4d a829253c83d1b387")
ADAPTER_3 = bytes.fromhex("a4675964 9213 1043 a7988053ce3e93fd")
# Methods, by their places in the interfaces.
QUERY_INTERFACE, RELEASE, ENUM_ADAPTERS, GET_DESC, QUERY_VIDEO_MEMORY_INFO = 0, 2, 7, 8, 14
LOCAL_SEGMENT = 0


class Description(ctypes.Structure):
    _fields_ = (
        ("name", c_wchar * 128),
        ("vendor", c_uint32),
        ("device", c_uint32),
        ("revisions", c_uint32 * 2),
        ("dedicated", c_size_t),
        ("rest", c_uint64 * 3),
    )


class Usage(ctypes.Structure):
    _fields_ = (("budget", c_uint64), ("rest", c_uint64 * 3))


def call(interface: c_void_p, method: int, *arguments: Any) -> bool:
    """Return whether it succeeded."""
    function: Any = ctypes.WINFUNCTYPE(ctypes.c_long, *[c_void_p] * len(arguments))(method, "")
    return bool(function(interface, *arguments) >= 0)


def adapters(releases: ExitStack) -> Iterator[c_void_p]:
    factory = c_void_p()
    if ctypes.WinDLL("dxgi").CreateDXGIFactory1(FACTORY_1, byref(factory)) < 0:
        return
    releases.callback(call, factory, RELEASE)
    for index in count():
        adapter, newer = c_void_p(), c_void_p()
        if not call(factory, ENUM_ADAPTERS, index, byref(adapter)):
            return
        releases.callback(call, adapter, RELEASE)
        if call(adapter, QUERY_INTERFACE, ADAPTER_3, byref(newer)):
            releases.callback(call, newer, RELEASE)
            yield newer


def direct3d_memory(vendor: int, device: int) -> tuple[int, int] | None:
    """Return the total and this program's budget. A GPU without memory of its own has only that."""
    with ExitStack() as releases:
        for adapter in adapters(releases):
            description, usage = Description(), Usage()
            call(adapter, GET_DESC, byref(description))
            if (description.vendor, description.device) == (vendor, device):
                call(adapter, QUERY_VIDEO_MEMORY_INFO, 0, LOCAL_SEGMENT, byref(usage))
                total = max(description.dedicated, usage.budget)
                return (total, usage.budget or total) if total else None
    return None
