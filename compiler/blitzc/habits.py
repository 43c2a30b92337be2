"""What people bring from C, Python, Visual Basic and BlitzMax, and how Blitz spells it.

A habit only ever rewords an error at a place that made no sense, so it cannot refuse a program.
"""

import re
from collections.abc import Iterator

from blitzc.datatypes import BY_NAME
from blitzc.diagnostics import MAX_ERRORS, Diagnostic, Diagnostics
from blitzc.dialects import PASS_TSS
from blitzc.source import Sources

REACH = 200  # characters on each side of an error


def any_of(characters: str) -> str:
    """Return a pattern for them as they lie in a source, in UTF-8 or in Windows-1252."""
    forms = (c.encode(name, "ignore") for name in ("utf-8", "cp1252") for c in characters)
    return "|".join(form.decode("latin-1") for form in forms if form)


def statement(pattern: str) -> str:
    """Return a pattern for all of a statement that begins so."""
    return rf"(?:^|(?<=:)|(?<=then )|(?<=else ))\s*(?:{pattern})\b(?![%#$]?\s*=)[^:\n]*\n?"


NAME = r"\b[a-z]\w*"
COMMENT = "a comment begins with ';'"
FIELD = r"a field is reached with '\\'"
INSTEAD_OF_CONTINUE = "put the rest of the loop in an 'If'"
SIGILS = "a type is given by a sigil: n%, x#, s$ or p.TypeName"

# Each pattern covers the place of the error. The first that does so counts.
HABITS = {
    r"^\s*(#\s*include|import|using|framework)\b.*": 'another file is taken in by Include "a.bb"',
    r"//.*|/\*.*|^\s*(#|--|rem\b).*": COMMENT,
    r"(?<=[=(,+ ])'[^' ][^']*'(?!\w)": "a string stands between double quotes",
    r"'.*": COMMENT,
    any_of("“”„‘’«»"): 'this is a typographic quote; a string stands between plain ones: "',  # noqa: RUF001
    any_of("\xa0\u2009\u202f\u3000"): "this is a non-breaking or wide space; type a plain one",
    any_of("\u200b\ufeff"): "there is an invisible character here; delete it",
    any_of("\u2212\u2013\u2014"): "this is a typographic dash; type a plain '-'",
    r"[\x80-\xff]+": "names are ASCII: A to Z, digits and '_'; other text belongs in a string",
    r"!==|~=": "'not equal' is written '<>'",
    r"!=": f"'not equal' is written '<>'; {PASS_TSS}",
    r"===?": "'=' compares as well as assigns; there is no '=='",
    r"!": f"write 'Not' in place of '!'; {PASS_TSS}",
    r"&h[0-9a-f]+\b": "a hexadecimal number is written like $FF",
    r"\b\d+\.?\d*e[-+]?\d+": r"an exponent needs a suffix: \g<0>f, or \g<0>d for a Double",
    r"\b(\d+)([hfd]|fp16|fp32|fp64)\b": r"this suffix needs a point: \1.\2",
    r"\b(\d+|0x[0-9a-f]+)(u?)ll?\b": r"the suffix for 64 bits is \2i64: \1\2i64",
    r"(\$[0-9a-f]+|%[01]+)(u?i\d+|u)\b": "only a number with 0x or 0b can have a suffix",
    rf"({NAME}[\w\\%#$]*) *([-+*/])=": r"there is no '\2='; write \1 = \1 \2 ...",
    rf"({NAME}[\w\\%#$]*) *:([-+*/])": r"there is no ':\2'; write \1 = \1 \2 ...",
    rf"({NAME}[\w\\%#$]*) *([-+])\2\s*(:|$)\n?": r"there is no '\2\2'; write \1 = \1 \2 1",
    r"[-+*/]=": "an operator cannot be joined to '='; write it out, as in x = x + 1",
    r":=": "assignment is a plain '='",
    r"&&": "write 'And' in place of '&&'",
    r"&": f"write 'And' in place of '&', or '+' to join strings; {PASS_TSS}",
    r"\|\|?": rf"write 'Or' in place of '\g<0>'; {PASS_TSS}",
    r"<<": "write 'Shl' in place of '<<'",
    r">>": "write 'Shr' or 'Sar' in place of '>>'",
    r"\*\*": "a power is written with '^'",
    rf"->|(?<=\))\.{NAME}|{NAME}\.{NAME}\.{NAME} *=": FIELD,
    r"\?": "there is no '?'; use 'If'",
    r"[{}]": "there are no braces; a block ends with EndIf, Wend, Next or End Function",
    r"\b_\s*$|\\\s*$": "a statement cannot go on in the next line",
    r"\b_\w*": "a name begins with a letter",
    r'\\"\w*': "a string has no escapes; Chr(34) is a quote",
    rf"\bdim +({NAME}[%#$]?) *\[": r"Dim takes parentheses: Dim \1(...)",
    rf"\b(local|global|field) +({NAME}[%#$]?) *\(": r"an array is Dim \2(...), or \1 \2[...]",
    r"(?<=[\w)])( +% *|%)[\w(]": "a remainder is written with 'Mod'",
    rf"\bnew +({NAME}) *\(": r"'New' takes no parentheses: New \1",
    rf"\bas +{NAME}|(?<=\w):{NAME} *[,)]": SIGILS,
    rf"{NAME}: ?({'|'.join(BY_NAME)})\b": f"{SIGILS}; name:Type needs ;#pragma modern at the top",
    rf"^\s*(int|float|double|string|bool|char) +{NAME}.*": SIGILS,
    r"\bfor +each\b.*|\beachin\b.*": "the objects of a type are walked by For p.T = Each T",
    r"\bfor *\(.*|\bfor\b.*\b(in|until)\b.*": "a loop is written like For i = 0 To 9",
    rf"\bnext +{NAME}": "'Next' does not name its variable",
    r"\bselect +case\b": "write 'Select' without 'Case'",
    r"\bcase +else\b": "write 'Default' in place of 'Case Else'",
    r"\bend +while\b.*\n": "a 'While' ends with 'Wend'",
    r"\bend\s+(if|function|select|type)\b.*\n": r"'End \1' is written with exactly one space",
    r"\bexit +(for|while|do)\b.*\n": "'Exit' stands alone, and leaves the innermost loop",
    r"\bexit +(function|sub)\b.*\n": "a function is left by 'Return'",
    statement("break"): "a loop is left by 'Exit'",
    statement("continue"): f"there is no 'Continue'; {INSTEAD_OF_CONTINUE}; {PASS_TSS}",
    statement("elif|elsif"): "write 'ElseIf'",
    statement("do|loop"): "a loop is While ... Wend, or Repeat ... Until",
    statement("switch"): "write Select ... Case ... End Select",
    statement("sub|def|void|method"): "write Function Name() ... End Function, outside any Type",
    statement("var|let"): "a variable is declared by 'Local' or 'Global', or by its first use",
    statement("redim"): "'Dim' itself gives an array a new size",
    statement("(super)?strict"): 'a file is made strict by Dialect "secure" at its top',
}


def explain_habits(sources: Sources, diagnostics: Diagnostics) -> None:
    """On a line with a habit, put one error that names it in the place of all that it caused."""
    errors = []
    explained: dict[int, Diagnostic] = {}  # by line
    for error in sorted(diagnostics.errors):
        is_odd = error.position in diagnostics.not_understood
        advice = next(habits_at(sources, error.position), None) if is_odd else None
        if advice:
            explained.setdefault(sources.program_line(error.position), advice)
        errors.append(advice or error)
    if len(errors) < MAX_ERRORS:  # or else their number must show that there may be more
        errors = [e for e in errors if sources.program_line(e.position) not in explained]
        errors += explained.values()
    diagnostics.errors = errors


def habits_at(sources: Sources, position: int) -> Iterator[Diagnostic]:
    file, _ = sources.locate(position)
    start = file.line_start(position)
    code = without_strings(file.between(start, file.line_end(position)))
    left = max(0, position - start - REACH)
    near, column = code[left : left + 2 * REACH] + "\n", position - start - left
    for pattern, advice in HABITS.items():
        if sources.is_tss and advice.endswith(PASS_TSS):
            continue
        for match in re.finditer(pattern, near, re.IGNORECASE | re.ASCII):
            if match.start() <= column < match.end():
                first = match.end() - len(match[0].lstrip(" \t"))
                yield Diagnostic(position - column + first, "error", match.expand(advice))


def without_strings(line: str) -> str:
    """Blank out the comment and what is between quotes, but for a backslash before the last."""
    line = re.sub(r'"([^"]*?)(\\?)"', lambda m: f'"{" " * len(m[1])}{m[2]}"', line)
    return line.partition(";")[0].ljust(len(line))
