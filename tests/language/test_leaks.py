"""No way out of a function, loop or expression leaves a string or an object behind.

The program reads the runtime's own counts through a userlib, since RuntimeStats is silent in
release. Each route is the body of a function, which must end with what it began with.
"""

import pytest

import systems
from harness import Blitz

COUNTERS = """
#include "blitz/values.h"
int Strings(void) { return bb_string_count(); }
int Objects(void) { return bb_object_counts.unreleased; }
const char *Echo(const char *text) { return text; }
"""
DECLS = '.lib "counters"\nStrings%()\nObjects%()\nEcho$(text$)'
PRELUDE = r"""
    Type T
        Field s$, link.T, words$[2], links.T[2]
    End Type
    Global g$, serial
    Dim texts$(1), things.T(1)
    Data "datum", 12, 1.5
    Function Fresh$() : serial = serial + 1 : Return "fresh " + serial : End Function
    Function Same$(s$ = "default") : Return s : End Function
    Function Changed$(s$) : s = s + Fresh() : Return s : End Function
    Function Clobber$(s$) : g = Fresh() : Return s + g : End Function
    Function Make.T() : o.T = New T : o\s = Fresh() : Return o : End Function
    Function Doomed.T() : o.T = Make() : Delete o : Return o : End Function
    Function Swap(o.T) : o = Make() : Delete o : End Function
    Function Fill(v$[2]) : v[1] = Fresh() : End Function
    Function Deep$(n) : s$ = Fresh() : If n Then Return s + Deep(n - 1)
    End Function
    Function Give$(Out s$, Out o.T) : s = Fresh() : o = Make() : Return Fresh() : End Function
    Function Grow(InOut s$ = "x", Out spare$ = "y") : s = s + Fresh() : spare = s : End Function
    Function Ruin(InOut s$, InOut o.T) : Delete Each T : s = Fresh() : o = Doomed() : End Function
    ; A program that could need the host exports the runtime's symbols.
    Function Unused() : DottedIP 0 : End Function
"""
ROUTES = {
    "Out": "Give s$, o.T : Give g, things(1) : s = s + Give(s, o) : Give o\\words[1], o\\link",
    "InOut": "Grow : Grow s$ : Grow s, s : Grow texts(1), g : n = SatByte(s) + Long(Fresh())",
    "Out into a deleted object": "o.T = Make() : o\\link = Make() : Ruin o\\s, o\\link",
    "reaching the end": "s$ = Fresh() : o.T = Make() : Delete o",
    "Return from loops": """
        s$ = Fresh() : Make : Make
        For o.T = Each T : While s <> Fresh() : Delete o : Return : Wend : Next""",
    "Exit": "Make : For o.T = Each T : Delete o : Exit : Next",
    "Goto out of Select": """
        Select Fresh()
            Case Fresh(), Fresh()
            Default : Goto out
        End Select
        .out""",
    "Goto into Select": """
        Goto in
        Select Fresh()
            Case "x"
            .in
        End Select""",
    "Return and Exit from Select": """
        s$ = Fresh()
        Repeat : Select s + "" : Case s + "" : Exit : End Select : Forever
        Select s + "" : Case Fresh(), s : Return : End Select""",
    "Select without a match": "Select Fresh() : Case Fresh() : End Select",
    "dropped results": "Fresh : Same : Same Fresh() : Upper Fresh() : Doomed : Echo Fresh()",
    "conditions": """
        If Fresh() Then End ElseIf Fresh() = Fresh() Then End
        While Fresh() < "" : Wend
        Repeat : Until Fresh() > ""
        For i = Fresh() To Len(Fresh()) : Next""",
    "conversions": "n = Fresh() : f# = Fresh() : s$ = n : s = f : s = Str(Make()) : n = Not s",
    "parameters": "s$ = Fresh() : s = Changed(s) + Changed(Fresh()) + Same(s) : Swap Make()",
    "a global changed during a call": "g = Fresh() : g = g + Clobber(g) + g : g = Same(g)",
    "assignment to itself": "s$ = Fresh() : s = s : s = s + s : o.T = Make() : o = o",
    "a long join": "s$ = " + " + ".join(["Fresh()", "s", "1"] * 25),
    "recursion": "Deep 20",
    "fields": r"""
        a.T = Make() : b.T = Make() : a\link = b : b\link = a : a\links[2] = a
        a\words[2] = Fresh() : a\s = a\s + b\s : a\link\s = Fresh() : n = Handle(a)""",
    "arrays in brackets": """
        Local v$[2], large$[1000], o.T[1]
        Fill v : Fill v : large[1000] = Fresh() : o[1] = Make() : Delete o[1]""",
    "Dim again": "texts(1) = Fresh() : texts(Fresh()) = Fresh() : things(1) = Make()",
    "Read": "Restore : Read s$, s, s : Restore : Read n, g",
    "commands": """
        s$ = Fresh()
        s = Left(s, 99) + Mid(s, 2) + Trim(s) + Replace(s, "e", s) + Replace(s, "?", "") + Hex(1)
        s = LSet(s, 3) + RSet(s, 99) + String(s, 2) + CurrentDir() + GetEnv(s) + CurrentTime()
        f = WriteFile(Fresh()) : WriteLine f, s : CloseFile f : DeleteFile "fresh " + serial
        f = ReadFile("PROGRAM.BB") : s = ReadLine(f) : CloseFile f : s = DottedIP(serial)""",
    "keeping a title": "AppTitle Fresh()",
}


@pytest.fixture(scope="module", params=[False, True], ids=["release", "debug"])
def left_behind(request, tmp_path_factory):
    """For each route, the strings and objects that there are more of afterwards."""
    folder = tmp_path_factory.mktemp("leaks")
    (folder / "userlibs").mkdir()
    (folder / "userlibs/counters.decls").write_text(DECLS)
    systems.current.build_library(COUNTERS, folder / "counters")
    source = PRELUDE
    for number, body in enumerate(ROUTES.values()):
        source += f"""
            Function Route{number}()
                {body}
            End Function
            strings = Strings() : objects = Objects()
            Route{number}
            Delete Each T : g = "" : Dim texts(1), things(1)
            strings = Strings() - strings : objects = Objects() - objects
            Print strings + " " + objects
        """
    return dict(zip(ROUTES, Blitz(folder).lines(source, debug=request.param), strict=True))


@pytest.mark.parametrize("route", [*ROUTES][:-1])
def test_nothing_is_left_behind(left_behind, route):
    assert left_behind[route] == "0 0"


def test_what_is_kept_on_purpose_is_counted(left_behind):
    assert left_behind["keeping a title"] == "1 0"


def test_runtime_stats_tells_deleted_objects_from_released_ones(blitz):
    source = """
        Type T
        End Type
        a.T = New T : b.T = New T : Delete a : s$ = Hex(n)
        RuntimeStats
    """
    expected = "Active strings :1\nActive objects :1\nUnreleased objs:2\n"
    assert blitz.run(source, debug=True).stderr == expected
