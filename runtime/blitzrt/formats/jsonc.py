"""JSON that may have comments. Bytes that are not UTF-8 pass through its strings."""

import json
import math
import re
from typing import Any, NoReturn

from blitzrt.formats import FormatError
from blitzrt.formats.limits import check_count

MAX_BYTES = 64 << 20
DEEPEST = 200
STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]++|\\.)*+"?|//[^\r\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
LONGEST_INT = 18


def text_of(content: bytes) -> str:
    return content.decode("utf-8", "surrogateescape")


def bytes_of(text: str) -> bytes:
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:  # half of a surrogate pair
        return text.encode("utf-8", "replace")


def without_comment(match: re.Match[str]) -> str:
    """Line numbers stay as they were."""
    return match[0] if match[0].startswith('"') else " " + "\n" * match[0].count("\n")


def refuse(word: str) -> NoReturn:
    raise FormatError(f"{word} is no value")


def finite(digits: str) -> float:
    """JSON has no way to write an infinity."""
    if math.isinf(value := float(digits)):
        raise FormatError("a number is too large")
    return value


def first_of_each(members: list[tuple[str, Any]]) -> dict[str, Any]:
    return dict(members) | dict(reversed(members))


def check_depth(root: Any) -> None:
    level = [root]
    for _ in range(DEEPEST + 1):
        nests = [value for value in level if isinstance(value, dict | list)]
        if not nests:
            return
        level = [each for nest in nests for each in (nest.values() if type(nest) is dict else nest)]
    raise RecursionError


def parse(content: bytes) -> Any:
    """Raises FormatError."""
    check_count(len(content), MAX_BYTES, "bytes")
    text = STRING_OR_COMMENT.sub(without_comment, text_of(content).removeprefix("\ufeff"))
    try:
        root = json.loads(
            text,
            object_pairs_hook=first_of_each,
            parse_constant=refuse,
            parse_int=lambda digits: int(digits) if len(digits) <= LONGEST_INT else finite(digits),
            parse_float=finite,
        )
        check_depth(root)
    except json.JSONDecodeError as error:
        raise FormatError(f"line {error.lineno}: {error.msg}") from error
    except RecursionError as error:
        raise FormatError(f"it is nested deeper than the limit of {DEEPEST}") from error
    return root


def written(value: Any, indent: int | None = None) -> bytes:
    separators = None if indent else (",", ":")
    return bytes_of(json.dumps(value, ensure_ascii=False, indent=indent, separators=separators))
