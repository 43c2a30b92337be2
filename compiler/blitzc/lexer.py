"""Source text to tokens.

A token is (kind, text, position). The kind of a keyword is its usual spelling, that of punctuation
is the character, and the rest are the constants below.
"""

import re

from blitzc.source import SourceFile

Token = tuple[str, str, int]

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

TOKEN = re.compile(
    r"""[ \t\r\f\v]* (?: ;.* )?
    (?: (?P<word>    (?i: end[ ](?:if|function|select|type) | else[ ]if ) \b | [A-Za-z]\w* )
      | (?P<float>   \d+\.\d* | \.\d+ )
      | (?P<integer> \d+ | \$[0-9A-Fa-f]+ | %[01]+ )
      | (?P<string>  "[^"\n]*"? )
      | (?P<mark>    <[=>] | >[=<] | =[<>] | [\s\S] )
    )""",
    re.VERBOSE | re.ASCII,
)


def tokenize(file: SourceFile) -> list[Token]:
    """Any character that begins nothing else is a token, which the parser then refuses."""
    tokens: list[Token] = []
    start = file.start
    for match in TOKEN.finditer(file.text):
        group = match.lastgroup or ""
        text = match[group]
        if group == "word":
            kind = WORD_KINDS.get(text.lower(), NAME)
        elif group == "mark":
            kind = OTHER_SPELLINGS.get(text, text)
        else:
            kind = group
        tokens.append((kind, text, start + match.start(group)))
    tokens.append((END_OF_FILE, "", tokens[-1][2]))
    return tokens
