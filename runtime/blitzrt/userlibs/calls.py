"""Makes a Python function callable by generated code, as its sigils declare it."""

import gc
import sys
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, NamedTuple

from blitzrt.errors import BlitzError
from blitzrt.failures import fail
from blitzrt.native import CData, ffi, lib, new_string
from blitzrt.profiling import CountedAs

C_TYPES = {"": "void", "%": "BBInt", "#": "BBFloat", "$": "BBString *", "*": "char *, BBInt"}
C_TYPES |= {":UInt": "BBUInt", "%%": "BBLong", ":ULong": "BBULong", "##": "BBDouble"}

Conversion = Callable[[Any], Any]

CALL = """
def call({given}):
    if interrupt[0]:
        lib.bb_interrupts_check(){lend}
    result = finish(function({arguments})){take_back}
    return {result}
"""
LEND = """
    memory{k} = buffer(p{k}, size{k})
    own_references = references(memory{k})
    view{k} = memoryview(memory{k})"""
# A slice or an array made from the view outlives its release, and still refers to the memory.
TAKE_BACK = """
    for is_last_try in (False, True):
        try:
            view{k}.release()
        except BufferError:
            pass
        if references(memory{k}) == own_references:
            break
        if is_last_try:
            raise BlitzError("it has kept a view of the bank, which may move or be freed")
        gc.collect()"""
HELPERS: dict[str, Any] = {
    "BlitzError": BlitzError,
    "buffer": ffi.buffer,
    "gc": gc,
    "interrupt": ffi.addressof(lib, "bb_interrupted"),  # quicker to read than through `lib`
    "lib": lib,
    "new_string": new_string,
    "references": sys.getrefcount,
    "unpack": ffi.unpack,
}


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
    scope = HELPERS | {"function": function, "finish": finish}
    scope |= {f"convert{index}": conversion for index, conversion in conversions.items()}
    exec(source_of_call(result, parameters, conversions), scope)

    def on_error(_kind: object, error: BaseException, trace: Any) -> None:
        fail(command, explain(error.with_traceback(trace)))

    kind, *kinds = (C_TYPES.get(sigil, "BBInt") for sigil in (result, *parameters))
    signature = f"{kind}(*)({', '.join(kinds) or 'void'})"
    return ffi.callback(signature, scope["call"], onerror=on_error)


def source_of_call(result: str, parameters: Sequence[str], converted: Container[int]) -> str:
    """Straight code for one signature, since a loop over the arguments would double the cost."""
    given, arguments = [], []
    for k, sigil in enumerate(parameters):
        given.append(f"p{k}, size{k}" if sigil == "*" else f"p{k}")
        value = {"$": f"unpack(p{k}.bytes, p{k}.length)", "*": f"view{k}"}.get(sigil, f"p{k}")
        arguments.append(f"convert{k}({value})" if k in converted else value)
    banks = [k for k, sigil in enumerate(parameters) if sigil == "*"]
    return CALL.format(
        given=", ".join(given),
        lend="".join(LEND.format(k=k) for k in banks),
        arguments=", ".join(arguments),
        take_back="".join(TAKE_BACK.format(k=k) for k in banks),
        result="new_string(result)" if result == "$" else "result",
    )
