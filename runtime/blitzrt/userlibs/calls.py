"""Makes a Python function callable by generated code, as its sigils declare it."""

import gc
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from blitzrt.errors import BlitzError
from blitzrt.failures import fail
from blitzrt.native import CData, ffi, lib, new_string, string_bytes
from blitzrt.profiling import CountedAs

C_TYPES = {"": "void", "%": "BBInt", "#": "BBFloat", "$": "BBString *", "*": "char *, BBInt"}
C_TYPES |= {":UInt": "BBUInt", "%%": "BBLong", ":ULong": "BBULong", "##": "BBDouble"}

Conversion = Callable[[Any], Any]

interrupt = ffi.addressof(lib, "bb_interrupted")  # quicker to read than through `lib`


class Adapter(NamedTuple):
    """Before their conversions, and after `finish`, strings are bytes and banks are memoryviews."""

    function: Callable[..., Any]
    conversions: Mapping[int, Conversion]  # by the parameter's index
    finish: Conversion
    explain: Callable[[BaseException], BaseException] = lambda error: error


def c_function(command: str, adapter: Adapter, result: str, parameters: Sequence[str]) -> CData:
    function, conversions, finish, explain = adapter
    if lib.bb_profiling:
        function = CountedAs(lib.BB_PROFILE_HOST)(function)
    steps: list[tuple[int, Conversion]] = [
        (index, string_bytes) for index, sigil in enumerate(parameters) if sigil == "$"
    ]
    steps += conversions.items()
    banks = [index for index, sigil in enumerate(parameters) if sigil == "*"]
    if result == "$":
        finish = lambda value: new_string(adapter.finish(value))  # noqa: E731

    def call(*arguments: Any) -> Any:
        if interrupt[0]:
            lib.bb_interrupts_check()
        return finish(function(*arguments))

    def convert_and_call(*given: Any) -> Any:
        if interrupt[0]:
            lib.bb_interrupts_check()
        arguments = list(given)
        for index, convert in steps:
            arguments[index] = convert(arguments[index])
        return finish(function(*arguments))

    def on_error(_kind: object, error: BaseException, trace: Any) -> None:
        fail(command, explain(error.with_traceback(trace)))

    whole = convert_and_call if steps else call
    kind, *kinds = (C_TYPES.get(sigil, "BBInt") for sigil in (result, *parameters))
    signature = f"{kind}(*)({', '.join(kinds) or 'void'})"
    return ffi.callback(signature, lending(whole, banks) if banks else whole, onerror=on_error)


def lending(function: Callable[..., Any], banks: Sequence[int]) -> Callable[..., Any]:
    """Each bank comes as an address and a size, and goes on as a view that ends with the call."""

    def call(*given: Any) -> Any:
        arguments, lent = list(given), []
        for index in banks:
            memory = ffi.buffer(arguments[index], arguments.pop(index + 1))
            arguments[index] = memoryview(memory)
            lent.append(weakref.ref(memory))
        del memory
        result = function(*arguments)
        for index, memory_left in zip(banks, lent, strict=True):
            take_back(arguments[index], memory_left)
        return result

    return call


def take_back(view: memoryview, memory_left: Callable[[], object]) -> None:
    """A slice or an array made from the view outlives its release, and keeps its memory alive."""
    for _ in range(2):
        with suppress(BufferError):
            view.release()
        if memory_left() is None:
            return
        gc.collect()
    raise BlitzError("it has kept a view of the bank, which may move or be freed; keep a copy")
