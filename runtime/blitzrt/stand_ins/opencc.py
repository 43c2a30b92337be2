"""OpenCC.dll: converts between Simplified and Traditional Chinese, with the package opencc."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path

from blitzrt.errors import BlitzError
from blitzrt.native import resolve_path
from blitzrt.platform import system
from blitzrt.stand_ins import exported
from blitzrt.toolbox.table import Table

Conversion = Callable[[str], str]
Converters = Table[Callable[[], Conversion]]

TEXTS_KEPT = 1024  # games convert every label in every frame


def open_conversion(configuration: Path) -> Conversion:
    try:
        import opencc
    except ImportError as error:
        raise BlitzError("it needs the extra blitzc[chinese]: pip install opencc") from error
    try:
        with system.silenced_stderr():  # which would hear of every older kind of configuration
            return lru_cache(TEXTS_KEPT)(opencc.OpenCC(str(configuration)).convert)
    except (RuntimeError, ValueError, TypeError) as error:
        raise BlitzError(f'cannot use "{configuration}": {error}') from error


@exported("CreateOpenCC")
def create(chinese_converters: Converters, configuration: bytes) -> int:
    """Makes a converter, which reads its configuration and dictionaries when it is first used."""
    path = resolve_path(configuration).absolute()
    return chinese_converters.add(cache(partial(open_conversion, path)))


@exported("OpenCConvert")
def convert(chinese_converters: Converters, converter: int, text: bytes) -> bytes:
    """Converts UTF-8. This needs the extra `blitzc[chinese]`."""
    return chinese_converters[converter]()(text.decode(errors="replace")).encode()


@exported("FreeOpenCC")
def free(chinese_converters: Converters, converter: int) -> None:
    """Frees a converter."""
    chinese_converters.pop(converter, None)
