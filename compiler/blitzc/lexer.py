"""Source text to tokens.

A token is (kind, text, position). The kind of a keyword is its usual spelling, that of punctuation
is the character, and the rest are the constants below.
"""

import re
import string
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from operator import itemgetter

from blitzc.datatypes import NUMBERS
from blitzc.diagnostics import BuildError, CompileError, Diagnostics
from blitzc.source import STRING_OR_COMMENT, SourceFile

Token = tuple[str, str, int]

MAX_TOKENS = 20_000_000

NAME = "name"
INTEGER = "integer"
FLOAT = "float"
TYPED_NUMBER = "typed number"  # with a suffix, or with 0x or 0b
STRING = "string"
NEWLINE = "\n"
END_OF_FILE = "end of file"

KEYWORDS = """
    Abs After And Before Case Const Data Default Delete Dim Each Else ElseIf EndIf Exit False Field
    First Float For Forever Function Global Gosub Goto Handle If Include Insert Int Last Local Mod
    New Next Not Null Object Or Pi Read Repeat Restore Return Sar Select Sgn Shl Shr Step Str Then
    To True Type Until Wend While Xor
""".split()  # noqa: SIM905
TSS_KEYWORDS = ["Continue", "Infinity", "Lor", "PowTwo"]

# The kinds of tokens, by their text in lower case.
KINDS = {keyword.lower(): keyword for keyword in KEYWORDS} | {
    "else if": "ElseIf",
    "end if": "EndIf",
    "end function": "End Function",
    "end select": "End Select",
    "end type": "End Type",
    "=<": "<=",
    "=>": ">=",
    "><": "<>",
}
TSS_KINDS = (
    KINDS
    | {keyword.lower(): keyword for keyword in TSS_KEYWORDS}
    | {"&": "And", "|": "Or", "||": "Lor", "!": "Not", "!=": "<>"}
)

# What is skipped, and then a token.
PLAIN_TOKEN = r"""(?ax) ( [ \t\r\f\v]* (?: ;.* )? )
    ( (?i: end[ ](?:if|function|select|type) | else[ ]if ) \b | [A-Za-z]\w*
    | \d+\.?\d* | \.\d+ | \$[0-9A-Fa-f]+ | %[01]+ | %%(?![01]) | \#\#
    | "[^"\n]*"?
    | <[=>] | >[=<] | =[<>] | [\s\S]
    )"""
INTEGER_SUFFIXES = "|".join(each for kind in NUMBERS if not kind.is_real for each in kind.suffixes)
REAL_SUFFIXES = "|".join(each for kind in NUMBERS if kind.is_real for each in kind.suffixes)
TYPED = rf"""(?= [\d.]++ [A-Za-z] ) (?i:
      (?: 0x[\da-f]+ | 0b[01]+ | \d+ ) (?: {INTEGER_SUFFIXES} | u | \.(?:{REAL_SUFFIXES}) )
    | 0x[\da-f]+ | 0b[01]+
    | (?: \d+\.\d* | \.\d+ | (?: \d+\.?\d* | \.\d+ ) e[-+]?\d+ ) \.? (?:{REAL_SUFFIXES})
    ) \b"""
TOKEN = PLAIN_TOKEN.replace(r"| \d+", rf"| {TYPED} | \d+")
TSS_TOKEN = TOKEN.replace(r"[\s\S]", r"!= | \|\| | __[A-Z]+__ | [\s\S]")
SIGILS = ("%", "#", "$", "%%", "##")
BEFORE_LABELS = ("Goto", "Gosub", "Restore")
COMMENT_MARK = r"(?m)^[ \t]*(/\*|\*/)"


def tokenize(file: SourceFile, diagnostics: Diagnostics, *, is_tss: bool = False) -> list[Token]:
    """Any character that begins nothing else is a token, which the parser then refuses."""
    text = without_block_comments(file, diagnostics)
    # Whole lists at a time, which is three times as fast as a loop over matches.
    pieces = re.split(TSS_TOKEN if is_tss else TOKEN, text, maxsplit=MAX_TOKENS)
    if pieces[-1]:
        raise BuildError(f"{file.path} is past the limit of {MAX_TOKENS:,} tokens for a source")
    texts = pieces[2::3]
    positions = list(accumulate(map(len, pieces), initial=file.start))[2::3]
    kinds = {text: kind_of(text, TSS_KINDS if is_tss else KINDS) for text in set(texts)}
    tokens = list(zip(map(kinds.__getitem__, texts), texts, positions, strict=True))
    tokens.append((END_OF_FILE, "", positions[-1]))
    return tokens


def kind_of(text: str, kinds: dict[str, str]) -> str:
    first = text[0]
    if first in string.ascii_letters:
        return kinds.get(text.lower(), NAME)
    if first == '"':
        return STRING
    if first in "$%" and text[-1] != first:
        return INTEGER
    if first in string.digits or (first == "." and len(text) > 1):
        if text.isdigit():
            return INTEGER
        return FLOAT if text.replace(".", "", 1).isdigit() else TYPED_NUMBER
    return kinds.get(text, text)


def plain_tokens(token: Token) -> list[Token]:
    """Return what Blitz3D takes a typed number for: `0xFF` is 0, and then the name xFF."""
    _, text, position = token
    parts = re.finditer(PLAIN_TOKEN, text)
    return [(kind_of(part[2], KINDS), part[2], position + part.start(2)) for part in parts]


def index_at(tokens: list[Token], position: int) -> int:
    """Return the index of the first token that starts at a position, or after it."""
    return bisect_left(tokens, position, key=itemgetter(2))


def lines_of(tokens: list[Token]) -> Iterator[list[Token]]:
    kinds, start = list(map(itemgetter(0), tokens)), 0
    while start < len(tokens) - 1:
        end = kinds.index(NEWLINE, start) + 1
        yield tokens[start:end]
        start = end


def comments(file: SourceFile) -> list[tuple[int, int]]:
    """Return the positions at which each comment starts and ends, in order."""
    found, done = [], 0
    for start, end, _ in [*block_comments(file.text), (len(file.text), 0, True)]:
        matches = STRING_OR_COMMENT.finditer(file.text, done, start)
        found += [match.span() for match in matches if match[0][0] == ";"]
        found += [(start, end)] if end else []
        done = end
    return [(file.start + start, file.start + end) for start, end in found]


def block_comments(text: str) -> Iterator[tuple[int, int, bool]]:
    """Yield where each outermost one starts and ends, and whether it is closed."""
    depth = start = 0
    for mark in re.finditer(COMMENT_MARK, text) if "/*" in text else ():
        if mark[1] == "/*":
            start = start if depth else mark.start(1)
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield start, mark.end(), True
    if depth:
        yield start, len(text), False


def without_block_comments(file: SourceFile, diagnostics: Diagnostics) -> str:
    """Return the text with blanks in their place."""
    pieces: list[str] = []
    done = 0
    for start, end, is_closed in block_comments(file.text):
        comment = file.text[start:end]
        if not is_closed and re.search(r"\S[ \t]*\*/", comment):
            message = "this comment never ends: its '*/' must begin a line"
            diagnostics.report(CompileError(file.start + start, message))
        elif not is_closed:
            message = "this comment goes on to the end of the file"
            diagnostics.warn(file.start + start, message, "unclosed-comment")
        pieces += file.text[done:start], re.sub(".", " ", comment)
        done = end
    return "".join([*pieces, file.text[done:]])
