"""Joins the host to the program. The embedding imports this module, and nothing else does."""

import importlib
import os
from collections.abc import Callable
from typing import Any

from blitzrt import parts
from blitzrt.failures import fail, failing_in_words
from blitzrt.native import CData, ffi, lib, new_string, string_bytes
from blitzrt.profiling import CountedAs

STRING = ffi.typeof("BBString *")

# numpy's algebra library would start a thread for each core, and they spin for a while unasked.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

interrupt = ffi.addressof(lib, "bb_interrupted")  # quicker to read than through `lib`
callbacks: list[CData] = []  # C keeps their addresses for good


def wrap(function: Callable[..., Any], name: str, command: str | None) -> CData:
    """Return a C function of the declared type bb_<name> that calls `function`."""
    signature = ffi.typeof(f"bb_{name} *")
    strings = [index for index, kind in enumerate(signature.args) if kind is STRING]
    returns_string = signature.result is STRING
    if lib.bb_profiling:
        function = CountedAs(lib.BB_PROFILE_HOST)(function)

    def call(*c_arguments: Any) -> Any:
        if interrupt[0]:
            lib.bb_interrupts_check()
        arguments = list(c_arguments)
        for index in strings:
            arguments[index] = string_bytes(arguments[index])
        result = function(*arguments)
        return new_string(result) if returns_string else result

    def on_error(_kind: object, error: BaseException, trace: Any) -> None:
        fail(command, error.with_traceback(trace))

    return ffi.callback(signature, call, onerror=on_error)


def find_function(c_module: CData, c_name: CData) -> CData:
    module_name, name = ffi.string(c_module).decode(), ffi.string(c_name).decode()
    with failing_in_words():
        module = importlib.import_module(f"blitzrt.{module_name}")
        functions = {key.replace("_", ""): value for key, value in vars(module).items()}
        function = functions[name.replace("_", "").lower()]
    command = name if module_name.startswith("commands.") else None
    with failing_in_words(command):
        function = parts.supply(function)
        if command and lib.bb_is_watched:
            function = parts.watcher().noting_loads(command, function)
        callbacks.append(wrap(function, name, command))
    return callbacks[-1]


def shut_down() -> None:
    with failing_in_words():
        parts.on_exit.close()


c_find_function = ffi.callback("void *(*)(const char *, const char *)", find_function)
c_shut_down = ffi.callback("void (*)(void)", shut_down)
lib.bb_host_find_function = c_find_function
lib.bb_at_exit(c_shut_down)
