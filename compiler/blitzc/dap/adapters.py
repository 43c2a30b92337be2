"""The debug adapters of gdb and LLDB."""

import os
import re
import shutil
import subprocess
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from blitzc.dap.wire import Message, RequestError, Sender, messages_from

VARIABLE = "BLITZLLVM_DEBUGGER"
OLDEST_GDB, OLDEST_LLDB, NEWEST_LLDB = 15, 22, 40
SECONDS_TO_END = 5
# gdb's own remarks would pass for the program's output.
GDB_SETTINGS = (f"logging file {os.devnull}", "logging redirect on", "logging enabled on")
ENDED: Message = {"success": False, "message": "the debugger has ended"}


class Debugger(NamedTuple):
    command: list[str]
    is_gdb: bool


def debugger_at(path: str) -> Debugger | None:
    """Return None if it is too old."""
    if "lldb" in Path(path).name.lower():
        return Debugger([path], is_gdb=False)
    banner = subprocess.run([path, "--version"], capture_output=True, check=False).stdout
    version = re.search(rb"\) \D*(\d+)\.", banner)
    if not version or int(version[1]) < OLDEST_GDB:
        return None
    return Debugger(
        [path, "-nx", "-q", "-i=dap", *(f"-ex=set {each}" for each in GDB_SETTINGS)], is_gdb=True
    )


def find_debugger() -> Debugger:
    numbered = (f"lldb-dap-{number}" for number in range(NEWEST_LLDB, OLDEST_LLDB - 1, -1))
    chosen = os.environ.get(VARIABLE)
    for name in [chosen] if chosen else ["gdb", *numbered, "lldb-dap"]:
        if (path := shutil.which(name)) and (debugger := debugger_at(path)):
            return debugger
    where = f"{VARIABLE} names {chosen}, which is neither" if chosen else "neither is on the PATH"
    raise RequestError(
        f"debugging needs gdb {OLDEST_GDB} or the lldb-dap of LLDB {OLDEST_LLDB}, or later; {where}"
    )


class Adapter:
    def __init__(
        self, debugger: Debugger, executable: Path, on_event: Callable[[Message], None]
    ) -> None:
        """`on_event` is called on another thread, last of all with an event named "gone"."""
        self.debugger = debugger
        self.process = subprocess.Popen(
            [*debugger.command, *[executable] * debugger.is_gdb],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self.process.stdin
        self.sender = Sender(self.process.stdin)
        self.waiting: dict[int, Future[Message]] = {}
        self.is_gone = False
        threading.Thread(target=self.listen, args=[on_event], daemon=True).start()

    def listen(self, on_event: Callable[[Message], None]) -> None:
        assert self.process.stdout
        with suppress(ValueError):  # it was not speaking the protocol
            for message in messages_from(self.process.stdout):
                if message["type"] == "event":
                    on_event(message)
                elif future := self.waiting.pop(message.get("request_seq", 0), None):
                    future.set_result(message)
        self.is_gone = True
        self.give_up()
        on_event({"type": "event", "event": "gone"})

    def give_up(self) -> None:
        with suppress(KeyError):
            while True:
                self.waiting.popitem()[1].set_result(ENDED)

    def tell(self, command: str, **arguments: object) -> Future[Message]:
        number, future = next(self.sender.numbers), Future[Message]()
        self.waiting[number] = future
        with suppress(OSError):
            self.sender.send("request", {"command": command, "arguments": arguments}, number)
        if self.is_gone:
            self.give_up()
        return future

    def ask(self, command: str, **arguments: object) -> Message:
        return body_of(self.tell(command, **arguments).result())

    def close(self) -> None:
        with suppress(TimeoutError):
            self.tell("disconnect", terminateDebuggee=True).result(SECONDS_TO_END)
        with suppress(OSError):
            self.sender.stream.close()
        try:
            self.process.wait(SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            self.process.kill()


def body_of(response: Message) -> Message:
    body = response.get("body") or {}
    if not response["success"]:
        reason = body.get("error", {}).get("format") or response.get("message")
        raise RequestError(reason or "the debugger refused")
    return dict(body)
