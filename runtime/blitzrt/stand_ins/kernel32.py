"""Windows' functions for memory, modules and files."""

import os
from pathlib import Path

from blitzrt.encoding import decode, path_for_program, take
from blitzrt.native import ffi, lib
from blitzrt.platform import system
from blitzrt.stand_ins import exported
from blitzrt.structures import write_ints, write_text

LARGEST_INT = 2**31 - 1
MEMORY_STATUS_SIZE, MEMORY_STATUS_SIZE_IN_64_BITS = 32, 56


@exported("GlobalMemoryStatus")
def global_memory_status(status: memoryview) -> None:
    """Writes eight ints about memory, as in a 32-bit program: no size is above 2 GB."""
    if system.HAS_WINDOWS_API and len(status) == MEMORY_STATUS_SIZE_IN_64_BITS:
        system.call_windows("kernel32", "GlobalMemoryStatus", status)
        return
    import psutil

    # Swap would seldom show below 2 GB, and Windows tells of it only while its counters are on.
    memory = psutil.virtual_memory()
    total, free = memory.total, memory.available
    sizes = total, free, total, free
    address_space = LARGEST_INT, LARGEST_INT
    capped = (min(size, LARGEST_INT) for size in sizes)
    write_ints(status, MEMORY_STATUS_SIZE, 100 * (total - free) // total, *capped, *address_space)


def program_path() -> bytes:
    name = Path(os.fsdecode(ffi.string(lib.bb_program_file()))).name
    return take(lib.bb_path_of_folder(lib.bb_path_of_program())) + path_for_program(name)


@exported("GetModuleFileNameA")
def get_module_file_name_a(module: int, name: memoryview, size: int) -> int:
    """With the module 0, writes the executable's path into a bank, and gives its length."""
    if module:
        return system.call_windows("kernel32", "GetModuleFileNameA", module, name, size)
    return write_text(name, size, program_path())


@exported("GetModuleFileNameW")
def get_module_file_name_w(module: int, name: memoryview, size: int) -> int:
    """The same, in UTF-16."""
    if module:
        return system.call_windows("kernel32", "GetModuleFileNameW", module, name, size)
    path = decode(program_path()).encode("utf-16-le")
    return write_text(name, 2 * size, path + b"\0") // 2


@exported("FlushFileBuffers")
def flush_file_buffers(file: int) -> int:
    """Writes out what waits to be written to a file that the program has opened."""
    # To Windows, the number of such a file may mean a pipe, and then it would wait for the reader.
    return lib.bb_userlib_flush(file) or system.call_windows("kernel32", "FlushFileBuffers", file)
