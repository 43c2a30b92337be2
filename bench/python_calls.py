"""Calls of a Python userlib, against C calling an empty cffi callback.

The peer runs in the same process, and takes turns with ours: the Python module hands its
callback to a C library, whose loop calls it with the GIL released. Each figure is the best round.
"""

from bench.framework import Session, build_blitz, execute

ROUNDS = 9
PEER = """
void call_often(long long address, int count) {
    while (count--) {
        ((int (*)(int))address)(count);
    }
}
"""
MODULE = """
import cffi
ffi = cffi.FFI()
def same(value): return value
def one(value): return 1
callback = ffi.callback("int(int)", one)
def address(): return int(ffi.cast("long long", callback))
"""
DECLARATIONS = """
.lib "peer"
CallOften(address%%, count%) : "call_often"
.python "called"
address%%()
OfInt%(n%) : "one"
OfFloat#(x#) : "same"
OfString%(text$) : "one"
OfBank%(bank*) : "one"
OfObject%(thing.Thing) : "one"
NewThing.Thing(n%) : "same"
"""
WORKS = {
    "An int": "OfInt k",
    "A float": "OfFloat k",
    "An object": "OfObject thing",
    "A string": 'OfString "player one"',
    "A bank": "OfBank bank",
}
PROGRAM = """
    bank = CreateBank(1000000) : thing = NewThing(1)
    For round = 1 To {rounds}
        start%% = Microseconds()
        For k = 1 To {calls} : {statement} : Next
        middle%% = Microseconds()
        CallOften Address(), {calls}
        Print (middle - start) + " " + (Microseconds() - middle)
    Next
"""


def run(session: Session) -> None:
    userlibs, calls = session.folder / "userlibs", 5_000 if session.quick else 50_000
    userlibs.mkdir()
    for name, text in (("peer.c", PEER), ("called.py", MODULE), ("called.decls", DECLARATIONS)):
        (userlibs / name).write_text(text)
    execute("gcc", "-O2", "-shared", "-fPIC", "peer.c", "-o", "peer.so", cwd=userlibs)
    table = session.table("Calling Python")
    for work, statement in WORKS.items():
        source = PROGRAM.format(rounds=ROUNDS, calls=calls, statement=statement)
        printed = execute(build_blitz(session.folder, "calls", source), cwd=session.folder).stdout
        microseconds = list(map(int, printed.split()))
        ours, peer = min(microseconds[::2]), min(microseconds[1::2])
        figures = {"ns": 1000 * ours / calls}
        table.cost(work, ours, peer, against="an empty callback", at_most=2, figures=figures)
