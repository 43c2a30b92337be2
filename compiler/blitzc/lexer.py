"""Source text to tokens.

A token is (kind, text, position). The kind of a keyword is its usual spelling, that of punctuation
is the character, and the rest are the constants below.
"""

import re
import string
from itertools import accumulate

from blitzc.diagnostics import BuildError
from blitzc.source import SourceFile

Token = tuple[str, str, int]

MAX_TOKENS = 20_000_000

NAME = "name"
INTEGER = "integer"
FLOAT = "float"
STRING = "string"
NEWLINE = "\n"
END_OF_FILE = "end of file"

KEYWORDS = """
    Abs After And Before Case Const Data Default Delete Dim Each Else ElseIf EndIf Exit False Field
    First Float For Forever Function Global Gosub Goto Handle If Include Insert Int Last Local Mod
    New Next Not Null Object Or Pi Read Repeat Restore Return Sar Select Sgn Shl Shr Step Str Then
    To True Type Until Wend While Xor
""".split()  # noqa: SIM905

WORD_KINDS = {keyword.lower(): keyword for keyword in KEYWORDS} | {
    "else if": "ElseIf",
    "end if": "EndIf",
    "end function": "End Function",
    "end select": "End Select",
    "end type": "End Type",
}
OTHER_SPELLINGS = {"=<": "<=", "=>": ">=", "><": "<>"}

# What is skipped, and then a token.
TOKEN = re.compile(
    r"""( [ \t\r\f\v]* (?: ;.* )? )
    ( (?i: end[ ](?:if|function|select|type) | else[ ]if ) \b | [A-Za-z]\w*
    | \d+\.?\d* | \.\d+ | \$[0-9A-Fa-f]+ | %[01]+
    | "[^"\n]*"?
    | <[=>] | >[=<] | =[<>] | [\s\S]
    )""",
    re.VERBOSE | re.ASCII,
)


def tokenize(file: SourceFile) -> list[Token]:
    """Any character that begins nothing else is a token, which the parser then refuses."""
    # Whole lists at a time, which is three times as fast as a loop over matches.
    pieces = TOKEN.split(file.text, MAX_TOKENS)
    if pieces[-1]:
        raise BuildError(f"{file.path} is past the limit of {MAX_TOKENS:,} tokens for a source")
    texts = pieces[2::3]
    positions = list(accumulate(map(len, pieces), initial=file.start))[2::3]
    kinds = {text: kind_of(text) for text in set(texts)}
    tokens = list(zip(map(kinds.__getitem__, texts), texts, positions, strict=True))
    tokens.append((END_OF_FILE, "", positions[-1]))
    return tokens


def kind_of(text: str) -> str:
    first = text[0]
    if first in string.ascii_letters:
        return WORD_KINDS.get(text.lower(), NAME)
    if first == '"':
        return STRING
    if first in string.digits or (first in ".$%" and len(text) > 1):
        return FLOAT if "." in text else INTEGER
    return OTHER_SPELLINGS.get(text, text)
