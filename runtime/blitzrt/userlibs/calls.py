"""Makes a Python function callable by generated code, as its sigils declare it."""

from collections.abc import Callable, Sequence
from typing import Any

from blitzrt.failures import fail
from blitzrt.native import CData, ffi, lib, new_string, string_bytes
from blitzrt.profiling import counted_as

C_TYPES = {"": "void", "%": "BBInt", "#": "BBFloat", "$": "BBString *", "*": "char *, BBInt"}
C_TYPES |= {":UInt": "BBUInt", "%%": "BBLong", ":ULong": "BBULong", "##": "BBDouble"}

interrupt = ffi.addressof(lib, "bb_interrupted")  # quicker to read than through `lib`


def c_function(
    command: str, function: Callable[..., Any], result: str, parameters: Sequence[str]
) -> CData:
    """`function` takes and gives strings as bytes, and takes banks as memoryviews."""
    if lib.bb_profiling:
        function = counted_as(lib.BB_PROFILE_HOST)(function)
    if "$" in parameters or "*" in parameters:
        function = unpacking(function, parameters)

    def call(*arguments: Any) -> Any:
        if interrupt[0]:
            lib.bb_interrupts_check()
        value = function(*arguments)
        return new_string(value) if result == "$" else value

    def on_error(_kind: object, error: BaseException, trace: Any) -> None:
        fail(command, error.with_traceback(trace))

    listed = ", ".join(C_TYPES[sigil] for sigil in parameters) or "void"
    return ffi.callback(f"{C_TYPES[result]}(*)({listed})", call, onerror=on_error)


def unpacking(function: Callable[..., Any], parameters: Sequence[str]) -> Callable[..., Any]:
    def call(*c_arguments: Any) -> Any:
        given, arguments, views = iter(c_arguments), [], []
        for sigil in parameters:
            value = next(given)
            if sigil == "$":
                value = string_bytes(value)
            elif sigil == "*":
                value = memoryview(ffi.buffer(value, next(given)))
                views.append(value)
            arguments.append(value)
        result = function(*arguments)
        for view in views:
            view.release()
        return result

    return call
