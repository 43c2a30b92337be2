"""Python functions as commands."""

import pytest

from blitzc.cli import main


def test_values_arrive_and_return_as_declared(blitz, declare):
    declare(
        """
        Kinds$(a%, b#, c$, d*, e%%, f##, g:UByte) : "kinds"
        Mean#(samples*) : "mean"
        Wide%%(n%%) : "wide"
        Shout$(text$) : "shout"
        Truth%() : "truth"
        Say(text$) : "say"
        .python "math"
        Hypot##(x##, y##) : "hypot"
        .python "os.path"
        BaseName$(path$) : "basename"
        """,
        """
        import numpy as np
        def kinds(*values): return " ".join(type(value).__name__ for value in values)
        def mean(samples):
            numbers = np.frombuffer(samples, np.float32)
            numbers[0] += 1
            return numbers.mean()
        def wide(n): return np.int64(n) << 40
        def shout(text): return f"{text.upper()} {ord(text[0])}"
        def truth(): return np.bool_(True)
        def say(text): print(text, end="!\\n"); return "unused"
        """,
    )
    assert blitz.lines("""
        bank = CreateBank(8) : PokeFloat bank, 0, 1 : PokeFloat bank, 4, 5
        Print Kinds(1, 2, 3, bank, 4, 5, 6)
        Print Mean(bank) : Say "between" : Print PeekFloat(bank, 0)
        Print Wide(3) + " " + Truth() + " " + Hypot(3, 4) + " " + BaseName("a/b")
        Print Shout(Chr(128) + Chr(233)) = Chr(128) + Chr(201) + " 8364"
    """) == [
        "int float str memoryview int float int",
        *("3.5", "between!", "2.0"),
        f"{3 << 40} 1 5.0 b",
        "1",
    ]


OBJECTS = """
NewList.List() : "list"
NewSet.Set() : "set"
Append(items.List, item$) : "list.append"
Describe$(thing.Object) : "repr"
Nothing.List(items.List) : "list.sort"
"""


def test_objects_are_held_by_handles(blitz, declare):
    declare(OBJECTS, module="builtins")
    assert blitz.lines("""
        items = NewList() : Append items, "b" : Append items, "a"
        Print Nothing(items) : Print Describe(items)
        FreePythonObject items : FreePythonObject 0
    """) == ["0", "['a', 'b']"]


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        ('Append NewSet(), ""', "Append: it takes a List, and this handle is that of a Set"),
        ('Append CreateBank(), ""', "Append: Python object does not exist"),
        ('k = NewList() : FreePythonObject k : Append k, ""', "it has been freed"),
        ("FreePythonObject 77", "FreePythonObject: Python object does not exist"),
    ],
)
def test_handles_are_checked(blitz, declare, statements, message):
    declare(OBJECTS, module="builtins")
    assert message in blitz.error(statements)


def test_a_held_file_is_closed_when_the_program_ends(blitz, declare):
    declare("diary.File()", "def diary(): f = open('diary', 'w'); f.write('kept'); return f")
    blitz.lines("file = Diary()")
    assert (blitz.folder / "diary").read_text() == "kept"


def test_a_file_that_a_module_keeps_open_loses_nothing(blitz, declare):
    declare("jot(text$)", "diary = open('diary', 'w')\ndef jot(text): diary.write(text)")
    blitz.lines('Jot "kept"')
    assert (blitz.folder / "diary").read_text() == "kept"


@pytest.mark.parametrize("kept", ["bank[1:]", "bank.cast('i')", "np.frombuffer(bank, 'u1')"])
def test_a_view_that_outlives_the_call_is_an_error(blitz, declare, kept):
    declare("keep(bank*)", f"import numpy as np\nkept = []\ndef keep(bank): kept.append({kept})")
    assert "keep: it has kept a view of the bank" in blitz.error("Keep CreateBank(8)")


def test_the_bank_itself_cannot_be_reached_later_and_garbage_does_not_count(blitz, declare):
    code = """
        def keep(bank, other):
            global kept
            kept, circle = bank, [other[1:]]
            circle.append(circle)
        def read(): return kept[0]
    """
    declare("keep(bank*, other*)\nreread%() : read", code)
    error = blitz.error("Keep CreateBank(8), CreateBank(8)\nPrint ReRead()")
    assert "program.bb:2: error: reread: ValueError: operation forbidden on released" in error


@pytest.mark.parametrize("debug", [False, True])
def test_an_exception_has_the_blitz_line_and_the_users_frames(blitz, declare, debug):
    code = """
        import json
        def outer(text):
            return inner(text)
        def inner(text):
            return json.loads(text)
    """
    declare('Parse%(text$) : "outer"', code)
    first, *frames = blitz.error('\nPrint 1\nPrint Parse("{")', debug=debug).splitlines()
    assert "program.bb:2: error: Parse: JSONDecodeError: Expecting property name" in first
    assert frames == ["userlibs/tools.py:5: in inner", "userlibs/tools.py:3: in outer"]


@pytest.mark.parametrize(
    ("declaration", "code", "message"),
    [
        ("f%()", "def f(): return 'x'", "declared to give an int, but returned the str 'x'"),
        ("f%()", "def f(): return 1.5", "declared to give an int, but returned the float 1.5"),
        ("f%()", "def f(): return 2**31", "to 2147483647, but returned the int 2147483648"),
        ("f#()", "def f(): pass", "declared to give a float, but returned None"),
        ("f$()", "def f(): return [1]", "declared to give a string, but returned the list [1]"),
        ("f()", "def f(a): pass", "declared with 0 parameters, but Python has f(a)"),
        ("F() : AddOne", "def add_one(): pass", 'no function "AddOne"; did you mean "add_one"?'),
        ("f()", "f = 3", '"f" of the Python module "tools" is no function'),
        ("f()", "", 'there is no Python module "tools" in'),
        ("f()", "\nimport absent", "No module named 'absent'\nuserlibs/tools.py:1: in <module>"),
        ("f()", "pass\ndef f(:", "SyntaxError: invalid syntax\nuserlibs/tools.py:2: in <module>"),
    ],
)
def test_mistakes_are_put_into_words(blitz, declare, declaration, code, message):
    declare(declaration, code)
    assert message in blitz.error("F")


def test_a_module_may_have_the_name_of_one_of_pythons(blitz, declare):
    declare("answer%()", "import queue\ndef answer(): return queue.Queue(42).maxsize", "queue")
    assert blitz.lines("Print Answer()") == ["42"]


@pytest.mark.parametrize(("given", "status"), [(3, 3), (-1, 255)])
def test_python_may_end_the_program(blitz, declare, given, status):
    declare('Quit(status%) : "exit"', module="sys")
    process = blitz.run(f"Print 1 : Quit {given} : Print 2")
    assert (process.returncode, process.stdout, process.stderr) == (status, "1\n", "")


@pytest.mark.runs_no_program
@pytest.mark.parametrize(
    ("declarations", "message"),
    [
        ('\nF() : "a b"', 'tools.decls:3: expected a name of Python\'s like "tools.mean"'),
        ('.python "../x"', "tools.decls:2: expected a name of Python's"),
        ('.lib "x"\nF.Thing()', 'tools.decls:3: only a function after .python "module"'),
    ],
)
def test_wrong_declarations(tmp_path, declare, capsys, declarations, message):
    declare(declarations)
    (tmp_path / "game.bb").write_text("")
    assert main([str(tmp_path / "game.bb"), "-c"]) == 1
    assert message in capsys.readouterr().err
