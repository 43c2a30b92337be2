"""Fits a stand-in to one game's declaration of it, which may differ in types and in length."""

import importlib
import inspect
import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from blitzrt import parts
from blitzrt.encoding import decode, encode
from blitzrt.native import ffi, lib
from blitzrt.userlibs.calls import Adapter, Conversion


def as_integer(value: Any, lowest: int, bits: int) -> int:
    if isinstance(value, float):
        value = round(value) if math.isfinite(value) else 0
    elif value is None or isinstance(value, str | bytes | memoryview):
        value = 0  # the DLL would have seen an address
    return (int(value) - lowest) % (1 << bits) + lowest


def as_int(value: Any) -> int:
    return as_integer(value, -(2**31), 32)


def as_float(value: Any) -> float:
    return float(value) if hasattr(value, "__float__") else 0.0


def as_bytes(value: Any) -> bytes:
    if isinstance(value, memoryview):
        return bytes(value).partition(b"\0")[0]
    return encode(value) if isinstance(value, str) else value if isinstance(value, bytes) else b""


def as_str(value: Any) -> str:
    return decode(as_bytes(value))


def as_memory(value: Any) -> memoryview:
    if isinstance(value, memoryview):
        return value
    if isinstance(value, int) and lib.bb_handle_find(value, lib.BB_KIND_BANK):
        size = lib.bb_userlib_size(value, ffi.NULL)
        return memoryview(ffi.buffer(lib.bb_userlib_bytes(value, ffi.NULL), size))
    return memoryview(bytearray(as_bytes(value)))


def unchanged(value: Any) -> Any:
    return value


BY_ANNOTATION: dict[str, Conversion] = {
    "bool": lambda value: bool(as_int(value)),
    "bytes": as_bytes,
    "float": as_float,
    "int": as_int,
    "memoryview": as_memory,
    "str": as_str,
}
BY_SIGIL: dict[str, Conversion] = {"": lambda _: None, "%": as_int, "#": as_float, "$": as_bytes}
BY_SIGIL |= {
    ":UInt": partial(as_integer, lowest=0, bits=32),
    "%%": partial(as_integer, lowest=-(2**63), bits=64),
    ":ULong": partial(as_integer, lowest=0, bits=64),
    "##": as_float,
}


def conversion_for(parameter: inspect.Parameter) -> Conversion:
    name = getattr(parameter.annotation, "__name__", parameter.annotation)
    return BY_ANNOTATION.get(name, unchanged)


def as_declared(dll: str, name: str, result: str, sigils: Sequence[str]) -> Adapter:
    function = parts.supply(getattr(importlib.import_module(f"blitzrt.stand_ins.{dll}"), name))
    wanted = list(inspect.signature(function).parameters.values())
    conversions = [conversion_for(parameter) for parameter in wanted[: len(sigils)]]
    left_out = [
        conversion_for(parameter)(0) if parameter.default is parameter.empty else parameter.default
        for parameter in wanted[len(sigils) :]
    ]
    finish = BY_SIGIL[result]
    fitting = [BY_SIGIL.get(sigil, as_memory) for sigil in sigils]
    if not left_out and conversions == fitting:
        return Adapter(function, {}, finish)

    def call(*arguments: Any) -> Any:
        given = [convert(value) for convert, value in zip(conversions, arguments, strict=False)]
        return function(*given, *left_out)

    return Adapter(call, {}, finish)
