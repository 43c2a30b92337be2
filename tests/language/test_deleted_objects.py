"""Seeded changes to a Type's list in which many deleted objects are still held, against a list."""

import random

SLOTS = 12
PROGRAM = f"""
Type T : Field number : End Type
Dim held.T({SLOTS})
steps = ReadFile("steps")
While Not Eof(steps)
	a = ReadByte(steps) : b = ReadByte(steps)
	Select Chr(ReadByte(steps))
	Case "n" : made = made + 1 : held(a) = New T : held(a)\\number = made
	Case "d" : Delete held(a)
	Case "f" : Delete First T
	Case "b" : Insert held(a) Before held(b)
	Case "a" : Insert held(a) After held(b)
	End Select
	For o.T = Each T : Write o\\number + " " : Next
	o = Last T
	While o <> Null : Write o\\number + " " : o = Before o : Wend
	Print
Wend
"""


def test_walks_in_both_directions_pass_over_every_run_of_deleted_objects(blitz):
    choices = random.Random(1)
    order, live, held, steps, expected = [], set(), {}, bytearray(), []
    for step in range(4000):
        a, b = step % SLOTS, choices.randrange(SLOTS)
        action = "n" if step < SLOTS else choices.choice("nnddfbbbaaa")
        if action == "n":
            held[a] = len(order) + 1
            order.append(held[a])
            live.add(held[a])
        elif action in "df":
            live.discard(held[a] if action == "d" else min(live, key=order.index, default=0))
        elif a != b:
            order.remove(held[a])
            order.insert(order.index(held[b]) + (action == "a"), held[a])
        steps += bytes([a, b, ord(action)])
        forwards = [str(number) for number in order if number in live]
        expected.append(forwards + forwards[::-1])
    (blitz.folder / "steps").write_bytes(steps)
    assert [line.split() for line in blitz.lines(PROGRAM)] == expected


def test_a_deleted_object_that_a_function_returns_can_be_kept(blitz):
    source = """
        Type T : Field number : End Type
        Function Doomed.T() : o.T = New T : Delete o : Return o : End Function
        Function Drop() : p.T = Doomed() : End Function
        one.T = New T : Drop : kept.T = Doomed()
        For i = 1 To 5000 : o.T = New T : Next
        Print kept = Null
        kept = Null
        For i = 1 To 5000 : o = New T : Next
        For o = Each T : count = count + 1 : Next
        Print count
    """
    assert blitz.lines(source) == ["1", "10001"]
