"""blitzc --dap, spoken to as an editor does, with a real gdb or LLDB behind it."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from queue import Queue

import pytest

from blitzc.dap.adapters import find_debugger
from blitzc.dap.wire import RequestError

MAIN = """\
Include "ships.bb"
Const TOP = 40
Global level = 7, title$ = "Café", table[2], long# = 0.5
Dim grid#(3, 2) : grid(3, 1) = 1.5 : table[2] = 8
s.Ship = Launch("Kestrel", 2.5)
gone.Ship = Launch("Wreck", 0) : Delete gone
s\\escort = Launch("Wren", 1)
For i = 1 To 5
	total = total + Boost(s, i)
Next
Print CommandLine() + " " + total + " " + GetEnv("GREETING")
Stop
Dim late$(1)
Print grid(level, 0)
"""
SHIPS = """\
Type Ship
	Field name$, speed#, cargo[2], escort.Ship
End Type
Function Launch.Ship(name$, speed#)
	s.Ship = New Ship : s\\name = name : s\\speed = speed : s\\cargo[1] = 9
	Return s
End Function
Function Boost(ship.Ship, level)
	Local words$[1] : words[1] = "go" : char = 3
	double = level * 2
	Return double
End Function
"""


class Client:
    def __init__(self, folder, counting=None, **variables):
        self.folder, self.count, self.events, self.output = folder, 0, [], ""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "blitzc", "--dap"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **variables},
        )
        self.arrived, self.responses = Queue(), {}
        threading.Thread(target=self.listen, daemon=True).start()
        capabilities = self.ask("initialize", adapterID="blitzc", **counting or {})
        assert capabilities["supportsConfigurationDoneRequest"]

    def listen(self):
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            self.arrived.put(json.loads(self.process.stdout.read(int(header.split()[1]))))

    def receive(self):
        message = self.arrived.get(timeout=90)
        if message["type"] == "response":
            self.responses[message["request_seq"]] = message
        elif message["event"] == "output":
            self.output += message["body"]["output"].replace("\r\n", "\n")
        else:
            self.events.append(message)

    def tell(self, command, **arguments):
        self.count += 1
        request = {"seq": self.count, "type": "request", "command": command, "arguments": arguments}
        body = json.dumps(request).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def ask(self, command, **arguments):
        """Return the body, or the message of a refusal."""
        self.tell(command, **arguments)
        while self.count not in self.responses:
            self.receive()
        response = self.responses[self.count]
        return response["body"] if response["success"] else response["body"]["error"]["format"]

    def wait_for(self, name):
        while not (found := [each for each in self.events if each["event"] == name]):
            self.receive()
        self.events.remove(found[0])
        return found[0]["body"]

    def launch(self, program, breakpoints, **arguments):
        self.tell("launch", program=str(self.folder / program), **arguments)
        self.wait_for("initialized")
        for name, each in breakpoints.items():
            self.ask("setBreakpoints", source={"path": str(self.folder / name)}, breakpoints=each)
        self.ask("configurationDone")

    def stop_after(self, command=None):
        """Return the reason, and the stack."""
        if command:
            self.ask(command, threadId=1)
            assert "stopped" not in [each["event"] for each in self.events]  # the answer is first
        reason = self.wait_for("stopped")["reason"]
        self.frames = self.ask("stackTrace", threadId=1)["stackFrames"]
        return reason, *(f"{f['name']} {f['source']['name']}:{f['line']}" for f in self.frames)

    def evaluate(self, expression, frame=0):
        body = self.ask("evaluate", expression=expression, frameId=self.frames[frame]["id"])
        return body if isinstance(body, str) else body["result"]

    def opened(self, *names, frame=0):
        """Return the rows under a scope, or under something within it."""
        rows = self.ask("scopes", frameId=self.frames[frame]["id"])["scopes"]
        for name in names:
            (self.reference,) = (row["variablesReference"] for row in rows if row["name"] == name)
            rows = self.ask("variables", variablesReference=self.reference)["variables"]
        return {row["name"]: row["value"] for row in rows}

    def close(self):
        self.process.stdin.close()
        assert self.process.wait(60) == 0
        self.process.stdout.close()
        assert not list(self.folder.glob(".*"))


@pytest.fixture
def client(tmp_path):
    try:
        find_debugger()
    except RequestError as error:
        pytest.skip(str(error))
    folder = tmp_path / "my game"
    folder.mkdir()
    (folder / "main.bb").write_text(MAIN, encoding="utf-8-sig")
    (folder / "ships.bb").write_text(SHIPS)
    yield (client := Client(folder))
    client.close()


def test_a_session(client):
    breakpoints = {"ships.bb": [{"line": 10, "condition": 'LEVEL = 3 And ship\\name = "Kestrel"'}]}
    breakpoints["main.bb"] = [{"line": 9, "logMessage": "round {i} of {s\\name}"}]
    client.launch("ships.bb", breakpoints, args=["one", "two"], env={"GREETING": "hello"})
    assert client.stop_after() == ("breakpoint", "Boost ships.bb:10", "Main program main.bb:9")
    assert client.output.endswith("".join(f"round {n} of Kestrel\n" for n in (1, 2, 3)))

    kestrel = 'Ship [name="Kestrel", speed=2.5, escort=Ship, ...]'
    assert client.opened("Locals") == {
        "ship": kestrel,
        "level": "3",
        "words": "String[1]",
        "char": "3",
        "double": "0",
    }
    assert client.opened("Locals", "words") == {"[0]": '""', "[1]": '"go"'}
    assert client.opened("Locals", "ship", "cargo") == {"[0]": "0", "[1]": "9", "[2]": "0"}
    assert client.opened("Locals", "ship", "escort")["name"] == '"Wren"'
    assert client.opened("Locals", frame=1) == {
        "s": kestrel,
        "gone": "Null",
        "i": "3",
        "total": "6",
    }
    assert client.opened("Globals") == {
        "grid": "Float(3, 2)",
        "late": "String(no Dim yet)",
        "level": "7",
        "long": "0.5",
        "table": "Int[2]",
        "title": '"Café"',
    }
    assert client.opened("Globals", "grid", "(3, _)") == {
        "(3, 0)": "0.0",
        "(3, 1)": "1.5",
        "(3, 2)": "0.0",
    }
    assert client.opened("Types") == {"Ship": "2 objects"}
    assert client.opened("Types", "Ship", "2")["name"] == '"Wren"'

    for expression, expected in {
        "grid(level, 1) * TOP + table[2]": "68.0",
        'title$ + ": " + SHIP\\escort\\speed': '"Café: 1.0"',
        "After ship = Last Ship": "1",
        "Before ship": "Null",
        "grid#()": "Float(3, 2)",
        "grid(4, 0)": "4 is outside 0 to 3",
        "ship\\escort\\escort\\name": "the object is Null",
        "1 / double": "division by zero",
        "levle": "there is no variable 'levle'; did you mean 'level'?",
        "1 +": "expected an expression, not the end of the line",
    }.items():
        assert client.evaluate(expression) == expected
    assert "calls no functions" in client.evaluate("Boost(ship, 1)")
    assert client.evaluate("level", frame=1) == "7"

    assert client.stop_after("next")[:2] == ("step", "Boost ships.bb:11")
    client.opened("Locals")
    change = {"variablesReference": client.reference, "value": "TOP + 60"}
    assert client.ask("setVariable", name="double", **change)["value"] == "100"
    assert client.stop_after("stepOut") == ("step", "Main program main.bb:9")
    # The step over Boost passes a breakpoint whose condition is false.
    for _ in range(2):
        lines = [*iter(lambda: client.stop_after("next")[1:], ("Main program main.bb:9",))]
        assert lines[0] == ("Main program main.bb:10",) and len(lines) <= 2  # and perhaps the For
    assert client.stop_after("stepIn")[1:] == ("Boost ships.bb:9", "Main program main.bb:9")

    assert client.stop_after("continue") == ("pause", "Main program main.bb:12")
    assert client.stop_after("continue") == ("exception", "Main program main.bb:14")
    assert client.evaluate("late") == "String(1)"
    client.ask("continue", threadId=1)
    assert client.wait_for("exited") == {"exitCode": 1}
    assert "one two 124 hello\n" in client.output and "7 is outside 0 to 3" in client.output
    client.ask("disconnect")


def test_wide_numbers_in_a_game_with_a_screen(client):
    source = ";#pragma modern\nGraphics3D 8, 8 : CreateCamera : RenderWorld : Flip\n"
    source += "Local big%% = 1i64 Shl 40, h:Half = 0.5, u:UByte = 200, d## = 0.1d\nStop"
    # LLDB resumes threads one by one, and loses the status of a program that ends meanwhile.
    source += "\nDelay 1000"
    (client.folder / "wide.bb").write_text(source)
    client.launch("wide.bb", {}, env={"BLITZLLVM_HEADLESS": "1"})
    assert client.stop_after() == ("pause", "Main program wide.bb:4")
    assert client.opened("Locals") == {"big": "1099511627776", "h": "0.5", "u": "200", "d": "0.1"}
    assert client.evaluate("big + u") == "1099511627976"
    client.ask("continue", threadId=1)
    assert client.wait_for("exited") == {"exitCode": 0}


def test_a_pause_inside_a_command_shows_and_steps_blitz(client):
    (client.folder / "wait.bb").write_text(
        'Print "ready"\nStop\nRepeat\nDelay 300\nn = n + 1\nForever'
    )
    client.launch("wait.bb", {})
    client.stop_after()
    client.ask("continue", threadId=1)
    assert client.ask("evaluate", expression="n") == "the program is running"
    threading.Event().wait(0.5)
    assert client.stop_after("pause") == ("pause", "Main program wait.bb:4")
    assert client.stop_after("next") == ("step", "Main program wait.bb:5")
    assert "ready" in client.output


def test_an_editor_may_count_from_0(client):
    other = Client(client.folder, {"linesStartAt1": False, "columnsStartAt1": False})
    other.launch("main.bb", {"ships.bb": [{"line": 4}]})
    assert other.stop_after() == ("breakpoint", "Launch ships.bb:4", "Main program main.bb:4")
    assert (other.frames[0]["column"], other.evaluate("s")) == (0, "Null")
    source = {"path": str(client.folder / "ships.bb")}
    [made] = other.ask("setBreakpoints", source=source, breakpoints=[{"line": 9}])["breakpoints"]
    assert (made["verified"], made["line"]) == (True, 9)
    other.close()


def test_what_cannot_be_launched_says_why(client):
    (client.folder / "bad.bb").write_text("\nFlipp")
    assert "bad.bb:2:1: error:" in client.ask("launch", program=str(client.folder / "bad.bb"))
    assert "there is no program" in client.ask("launch", program=str(client.folder / "none.bb"))
    assert client.ask("continue", threadId=1) == "the program is running"


def test_a_missing_debugger_is_named(tmp_path):
    client = Client(tmp_path, BLITZLLVM_DEBUGGER="no-such-gdb")
    assert "needs gdb 15 or" in client.ask("launch", program=str(tmp_path))
    client.close()


def test_children_do_not_inherit_the_editors_pipe(tmp_path):
    client = Client(tmp_path)
    assert Path(f"/proc/{client.process.pid}/fd/0").samefile(os.devnull)
    client.close()


def test_the_other_number_types(client):
    (client.folder / "numbers.bb").write_text(""";#pragma modern
        Global big:ULong = -1
        Function Show:Void(Out tiny:Byte, rough:Half, exact##)
            tiny = -3
            Print tiny
        End Function
        Show b:Byte, 2.5, 0.1d
    """)
    client.launch("numbers.bb", {"numbers.bb": [{"line": 5}]})
    assert client.stop_after()[:2] == ("breakpoint", "Show numbers.bb:5")
    expected = {"tiny:Byte": "-3", "rough": "2.5", "exact": "0.1", "big / 2": str(2**63 - 1)}
    expected |= {"SatUByte(big)": "255", "Int(rough * 1e10f)": "2147483647"}
    assert {text: client.evaluate(text) for text in expected} == expected
