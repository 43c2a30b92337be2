"""How the time of a build grows with each form of statement.

Each form is repeated 25 and 250, or 400 and 4,000 times, and built with an empty cache, with and
without -d. The figure is the processor time of the larger build over that of the smaller. A quick
run takes the first four forms.
"""

from collections.abc import Callable
from itertools import product

from bench.framework import Session
from bench.framework.programs import timed_build

SIZES = [(25, 250), (400, 4_000)]  # a small program is optimised as a whole, and a large one not
TYPE = "Type T\nField x, s$, t.T\nEnd Type\n"

Form = Callable[[int], str]


def repeated(*parts: str) -> Form:
    """A part with `@` in it is repeated, with a number in that place. `&` is the next number."""

    def source(count: int) -> str:
        return "".join(
            part.replace("@", str(number)).replace("&", str(number + 1))
            for part in parts
            for number in (range(count) if "@" in part else [0])
        )

    return source


def in_function(*parts: str) -> Form:
    return repeated("Print F(Rand(5))\nFunction F(f)\n", *parts, "\nEnd Function")


FORMS: dict[str, Form] = {
    "Strings and Returns": in_function('s@$ = ReadLine(f) : If s@ = "" Then Return @\n'),
    "Cases": repeated(
        "For k = 1 To 100\nSelect Rand(99999)\n",
        'Case @\nv = v + Rand(@) : s$ = "c@" + v\n',
        "End Select\nNext\nPrint v + s",
    ),
    "Locals": repeated("e@ = Rand(9)\n", "Print e@\n"),
    "Cases of strings": repeated("Select Input()\n", 'Case "c@"\nPrint @\n', "End Select"),
    "Cases of variables": in_function("Select Rand(9)\n", "Case f + @\nReturn @\n", "End Select"),
    "Empty Cases": repeated("Select Rand(9)\n", "Case @ * 7\n", "Default\nPrint 1\nEnd Select"),
    "One Case of many values": repeated("Select Rand(9)\nCase -1", ", @ * 7", "\nEnd\nEnd Select"),
    "ElseIfs": in_function("If f < 0\n", "ElseIf f = Rand(@)\nPrint @\n", "EndIf"),
    "Ifs on numbers": in_function("If f > g + @ Then g = f + g * 3 Else f = f - @\n", "Return g"),
    "Globals": repeated("Global g@$ = Rand(9)\n", "Print g@\n"),
    "Constants": repeated("Const c0 = 1\n", "Const c& = c@ + 1\n", "Print c@\n"),
    "Objects in locals": repeated(
        TYPE,
        "Print F()\nFunction F()\n",
        "t@.T = New T : If Rand(2) = t@\\x Then Return\n",
        "End Function",
    ),
    "Types": repeated("Type T@\nField x\nEnd Type\nt@.T@ = New T@\n"),
    "Fields": repeated("Type T\n", "Field f@$\n", "End Type\nt.T = New T\n", "t\\f@ = Rand(9)\n"),
    "Dims": repeated("Dim a@(Rand(9)) : a@(0) = @\n"),
    "Local arrays": in_function("Local v@[3] : v@[f And 3] = @ : Print v@[1]\n"),
    "For loops": in_function("For i = 0 To f : g = g * 3 + i + @ : Next\n", "Return g"),
    "For Each loops": repeated(TYPE, "For t.T = Each T : t\\x = t\\x + @ : Next\n"),
    "Exits": in_function("While f\n", "If Rand(9) = @ Then Exit\n", "Wend"),
    "Gotos": repeated(".l@ : If Rand(9) = 1 Then Goto l0\n", "If Rand(9) = 1 Then Goto l@\n"),
    "Gosubs": repeated("Gosub s@\n", "End\n", ".s@ : Print @ : Return\n"),
    "Data": repeated('.d@ : Data @, "s@"\n', "Restore d@ : Read a, b$\n"),
    "Functions in a chain": repeated(
        "Function F@(a)\nIf a Then Return F0(a - 1) + Rand(@)\nEnd Function\n", "Print F@(2)\n"
    ),
    "Parameters": repeated(
        "Print F(0",
        ", @",
        ")\nFunction F(a",
        ", p@",
        ")\n",
        "a = a + p@\n",
        "Return a\nEnd Function",
    ),
    "Terms of a sum": repeated("a = Rand(9)\nPrint 0", " + Rand(@) * a"),
    "Parts of a string": repeated('a$ = Input()\nPrint ""', ' + a + "@"'),
}


def run(session: Session) -> None:
    table = session.table("Building ten times as much")
    for name, form in list(FORMS.items())[: 4 if session.quick else None]:
        for sizes, flags in product(SIZES, ((), ("-d",))):
            small, large = (timed_build(session.folder, form(n), *flags).cpu_seconds for n in sizes)
            work = " ".join([f"{name}, {sizes[1]:,}", *flags])
            table.cost(work, large, small, against="a tenth", at_most=12, figures={"s": large})
