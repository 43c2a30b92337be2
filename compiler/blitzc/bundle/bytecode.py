"""Python goes as bytecode, or each start from a read-only folder would compile it again.

A kit's Python runs this file too, so it imports only the standard library.
"""

import importlib.util
import json
import marshal
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType


def write_bytecode(source: Path, bundle: Path, place: Path) -> None:
    code = SourceFileLoader(source.stem, str(source)).get_code(source.stem)
    assert code
    header = importlib.util.MAGIC_NUMBER + bytes(12)
    content = header + marshal.dumps(refiled(code, place.as_posix()))
    (bundle / place).with_suffix(".pyc").write_bytes(content)


def refiled(code: CodeType, file: str) -> CodeType:
    """Players have no business with the names of the author's folders."""
    constants = (refiled(c, file) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_filename=file, co_consts=tuple(constants))


if __name__ == "__main__":
    for arguments in json.load(sys.stdin):
        write_bytecode(*map(Path, arguments))
