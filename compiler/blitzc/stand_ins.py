"""The DLL functions that the host stands in for, read from its source without importing it."""

import ast
import re
from functools import cache
from pathlib import PureWindowsPath
from typing import NamedTuple

from blitzc.installation import host_folder

OTHER_SPELLINGS = {"inicontroller": "inicontroler", "inicontroller_strict": "inicontroler"}


class StandIn(NamedTuple):
    dll: str  # names its module in blitzrt.stand_ins
    symbol: str
    function: str
    documentation: str


def dll_name(library: str) -> str:
    """Return `fmod` for `libs\\FMOD.dll`."""
    return PureWindowsPath(library.strip()).name.lower().removesuffix(".dll")


def undecorated(symbol: str) -> str:
    """Windows compilers decorate `Name` as `_Name@8`."""
    return re.sub(r"^_?(.*?)@.*", r"\1", symbol)


def find_stand_in(library: str, symbol: str) -> StandIn | None:
    dll = OTHER_SPELLINGS.get(dll_name(library), dll_name(library))
    return stand_ins_for(dll).get(undecorated(symbol)) if dll in known_dlls() else None


@cache
def known_dlls() -> list[str]:
    return sorted(path.stem for path in host_folder().glob("stand_ins/[a-z]*.py"))


@cache
def stand_ins_for(dll: str) -> dict[str, StandIn]:
    """By exported name."""
    tree = ast.parse((host_folder() / "stand_ins" / f"{dll}.py").read_bytes())
    return {
        symbol: StandIn(dll, symbol, function.name, ast.get_docstring(function) or "")
        for function in tree.body
        if isinstance(function, ast.FunctionDef)
        for decorator in function.decorator_list
        if isinstance(decorator, ast.Call) and ast.unparse(decorator.func) == "exported"
        for symbol in map(ast.literal_eval, decorator.args)
    }
