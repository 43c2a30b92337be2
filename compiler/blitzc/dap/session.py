"""One run of a program: what the editor asks, and what the adapter tells."""

import argparse
import os
import re
import sys
import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from blitzc.dap.adapters import Adapter, body_of, find_debugger
from blitzc.dap.debuggee import Debuggee
from blitzc.dap.evaluation import Evaluator
from blitzc.dap.memory import Memory
from blitzc.dap.variables import Variables
from blitzc.dap.wire import Message, RequestError, Sender, messages_from, refusal
from blitzc.datatypes import INT, STRING
from blitzc.diagnostics import MAX_ERRORS, BuildError, InternalError
from blitzc.front_end import working_on_trees

CAPABILITIES = """ConfigurationDoneRequest ConditionalBreakpoints LogPoints EvaluateForHovers
    SetVariable""".split()  # noqa: SIM905
DEEPEST = 300  # frames, with those of C and Python


class Stop(NamedTuple):
    frames: dict[int, Message]  # those of Blitz, by their numbers and the innermost first
    variables: Variables
    is_in_blitz: bool  # and not inside a command


class Course:
    """What the programmer last asked for. A step has to go on after a stop inside a command, and
    after a breakpoint whose condition is false."""

    def __init__(self, command: str, frames: Collection[Message] = ()) -> None:
        self.command = command
        self.depth = len(frames)
        self.line = next(iter(frames), {}).get("line")
        self.was_interrupted = self.leaves_c = False

    def first_command(self, stop: Stop) -> str:
        """A command is left before a step, since gdb cannot step in a function without a name."""
        if self.command == "stepOut" and self.depth <= 1:
            return "continue"
        return (None if stop.is_in_blitz else self.next_command(stop)) or self.command

    def next_command(self, stop: Stop) -> str | None:
        """Return None at the goal."""
        frames, is_in_blitz = stop.frames.values(), stop.is_in_blitz
        goal = {"next": self.depth, "stepIn": DEEPEST, "stepOut": self.depth - 1}.get(self.command)
        self.leaves_c = bool(goal and frames) and not is_in_blitz
        if self.command == "pause":
            return None
        if not goal or not frames:
            return "continue"
        if len(frames) > goal or not is_in_blitz:
            self.was_interrupted = True
            return "stepOut"
        is_within_line = (len(frames), next(iter(frames))["line"]) == (self.depth, self.line)
        goes_on, self.was_interrupted = self.was_interrupted and is_within_line, False
        return self.command if goes_on else None


class Session:
    """All work is done on one thread, in the order in which it arrives."""

    def __init__(self, options: argparse.Namespace, editor: Sender) -> None:
        self.options = options
        self.editor = editor
        self.work: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self.launched: tuple[Debuggee, Adapter] | None = None
        self.breakpoints: dict[int, Message] = {}  # as the editor set them, by their numbers
        self.thread = 0  # the program's own, which is the only one that is shown
        self.stop: Stop | None = None
        self.course = Course("continue")
        self.is_running = False  # before that, all output is the debugger's
        self.debugs = True
        self.first_line = self.first_column = 1  # as the editor counts
        self.run_program: Callable[[], Future[Message]] = Future

    @property
    def debuggee(self) -> Debuggee:
        return self.started()[0]

    @property
    def adapter(self) -> Adapter:
        return self.started()[1]

    def started(self) -> tuple[Debuggee, Adapter]:
        if not self.launched:
            raise RequestError("no program has been launched")
        return self.launched

    def stopped(self) -> Stop:
        if not self.stop:
            raise RequestError("the program is running")
        return self.stop

    def run(self) -> None:
        try:
            for job in iter(self.work.get, None):
                job()
        finally:
            self.close()

    def close(self) -> None:
        if self.launched:
            self.adapter.close()
            self.debuggee.executable.unlink(missing_ok=True)
            self.launched = None

    def notify(self, event: str, **body: object) -> None:
        self.editor.send("event", {"event": event, "body": body})

    def say(self, text: str, category: str = "console") -> None:
        self.notify("output", category=category, output=f"{text}\n")

    def answer(self, request: Message, work: Callable[[], Message | Future[Message]]) -> None:
        """Work that the adapter has yet to do is answered once it has."""
        response = {"request_seq": request["seq"], "command": request["command"]}
        try:
            if isinstance(result := work(), Future):
                later = partial(self.answer, request, lambda: body_of(result.result()))
                result.add_done_callback(lambda _: self.work.put(later))
                return
            response |= {"success": True, "body": result}
        except (RequestError, BuildError, OSError) as error:
            response |= refusal(str(error))
        except Exception as error:
            response |= refusal(InternalError.explain(error))
        self.editor.send("response", response)

    def request(self, request: Message) -> None:
        command, arguments = request["command"], request.get("arguments") or {}
        self.answer(request, partial(self.carry_out, command, arguments))
        if command == "disconnect":
            self.work.put(None)

    def carry_out(self, command: str, arguments: Message) -> Message | Future[Message]:
        match command:
            case "initialize":
                return self.initialize(arguments)
            case "launch":
                return self.launch(arguments)
            case "setBreakpoints":
                return self.set_breakpoints(arguments["source"], arguments.get("breakpoints") or [])
            case "setExceptionBreakpoints":
                return {}
            case "configurationDone":
                return self.start()
            case "threads":
                return {"threads": [{"id": 1, "name": "The program"}]}
            case "pause":
                self.course = Course(command)
                self.steer(command)
                return {}
            case "continue" | "next" | "stepIn" | "stepOut":
                stop = self.stopped()
                self.course = Course(command, stop.frames.values())
                self.resume(self.course.first_command(stop))
                return {}
            case "disconnect":
                self.close()
                return {}
        return self.inspect(command, arguments)

    def inspect(self, command: str, arguments: Message) -> Message:
        frames, variables, _ = self.stopped()
        reference = arguments.get("variablesReference", 0)
        match command:
            case "stackTrace":
                shown = [*map(self.shown_frame, frames.values())][arguments.get("startFrame", 0) :]
                levels = arguments.get("levels") or DEEPEST
                return {"stackFrames": shown[:levels], "totalFrames": len(frames)}
            case "scopes":
                evaluator = self.evaluator(arguments["frameId"])
                return {"scopes": variables.scopes(evaluator.scope, evaluator.frame["id"])}
            case "variables":
                start, count = arguments.get("start", 0), arguments.get("count", 0)
                is_wanted = arguments.get("filter") != "named"  # nothing has both kinds
                return {"variables": variables.listed(reference, start, count) if is_wanted else []}
            case "evaluate":
                result = self.evaluator(arguments.get("frameId")).result(arguments["expression"])
                described = variables.described(result)
                return {"result": described.pop("value"), **described}
            case "setVariable":
                place = variables.place_named(reference, arguments["name"])
                value = self.evaluator(None).value_as(arguments["value"], place.type)
                variables.memory.write(place, value)
                return variables.described(place)
        raise RequestError(f"blitzc has no request '{command}'")

    def initialize(self, arguments: Message) -> Message:
        if arguments.get("pathFormat", "path") != "path":
            raise RequestError("blitzc takes paths, and no URIs")
        self.first_line = int(arguments.get("linesStartAt1") is not False)
        self.first_column = int(arguments.get("columnsStartAt1") is not False)
        return {f"supports{name}": True for name in CAPABILITIES}

    def launch(self, arguments: Message) -> Message:
        debugger = find_debugger()
        debuggee = Debuggee(Path(arguments.get("program") or "."), self.options)
        diagnostics = debuggee.analysis.diagnostics
        for each in sorted(diagnostics.errors[:MAX_ERRORS] + diagnostics.warnings):
            self.say(debuggee.sources.render(each), "stderr")
        if diagnostics.has_failed:
            errors = (each for each in diagnostics.warnings if each.severity == "error")
            first = min(diagnostics.errors or errors)
            raise RequestError(debuggee.sources.render(first).partition("\n")[0])
        debuggee.build()
        adapter = Adapter(
            debugger, debuggee.executable, lambda event: self.work.put(partial(self.event, event))
        )
        self.launched, self.debugs = (debuggee, adapter), not arguments.get("noDebug")
        counting = {"linesStartAt1": True, "columnsStartAt1": True, "pathFormat": "path"}
        adapter.ask("initialize", adapterID="blitzc", **counting)
        self.run_program = partial(
            adapter.tell,
            "launch",
            **({} if debugger.is_gdb else {"program": str(debuggee.executable)}),
            cwd=str(debuggee.executable.parent),
            args=arguments.get("args") or [],
            env={**os.environ, **(arguments.get("env") or {})},
        )
        if not debugger.is_gdb:  # which may run it at once, before it has its breakpoints
            self.run_program().add_done_callback(self.report_failure)
        return {}

    def start(self) -> Future[Message]:
        self.is_running = True
        self.notify("thread", reason="started", threadId=1)
        if self.adapter.debugger.is_gdb:
            self.run_program().add_done_callback(self.report_failure)
        return self.adapter.tell("configurationDone")

    def report_failure(self, launch: Future[Message]) -> None:
        def report() -> None:
            try:
                body_of(launch.result())
            except RequestError as error:
                self.say(f"blitzc: the program could not be started: {error}", "stderr")
                self.notify("terminated")

        self.work.put(report)

    def set_breakpoints(self, source: Message, wanted: list[Message]) -> Message:
        """Conditions are Blitz, so they are tested here."""
        path = Path(source.get("path", "")).resolve()
        if not (self.debugs and (file := self.debuggee.files.get(path))):
            unset = {"verified": False, "message": "This file is no part of the program"}
            return {"breakpoints": [unset] * len(wanted)}
        lines = [{"line": each["line"] + 1 - self.first_line} for each in wanted]
        body = self.adapter.ask(
            "setBreakpoints", source={"path": str(file.path)}, breakpoints=lines
        )
        for each, made in zip(wanted, body["breakpoints"], strict=True):
            self.breakpoints[made.get("id", 0)] = each
        return {"breakpoints": list(map(self.shown_breakpoint, body["breakpoints"]))}

    def shown_breakpoint(self, made: Message) -> Message:
        shown = {key: made[key] for key in ("id", "verified", "message", "reason") if key in made}
        return shown | ({"line": made["line"] - 1 + self.first_line} if made.get("line") else {})

    def own_thread(self) -> int:
        """LLDB lists it first. gdb lists threads in any order, but numbers them from 1."""
        if not self.thread:
            is_gdb = self.adapter.debugger.is_gdb
            self.thread = 1 if is_gdb else self.adapter.ask("threads")["threads"][0]["id"]
        return self.thread

    def resume(self, command: str) -> None:
        self.stop = None
        self.steer(command)

    def steer(self, command: str) -> None:
        """The editor must have its answer before the next stop, so it cannot wait for this one."""

        def report(response: Future[Message]) -> None:
            try:
                body_of(response.result())
            except RequestError as error:
                self.work.put(partial(self.say, f"blitzc: {error}"))

        self.adapter.tell(command, threadId=self.own_thread()).add_done_callback(report)

    def shown_frame(self, frame: Message) -> Message:
        path = Path(frame["source"]["path"])
        return {
            "id": frame["id"],
            "name": self.debuggee.scope_of(frame).function.name or "Main program",
            "source": {"name": path.name, "path": str(path)},
            "line": frame["line"] - 1 + self.first_line,
            "column": self.first_column,
        }

    def evaluator(self, frame: int | None) -> Evaluator:
        frames, variables, _ = self.stopped()
        if not (found := next(iter(frames.values()), None) if frame is None else frames.get(frame)):
            raise RequestError("the program is in no line of Blitz")
        return Evaluator(self.debuggee, variables.memory, found)

    def event(self, event: Message) -> None:
        name, body = event["event"], event.get("body") or {}
        is_programs = self.is_running and body.get("category") in ("stdout", "stderr")
        if name == "stopped" and self.launched and not self.stop:
            try:
                self.halt(body)
            except RequestError as error:
                self.say(f"blitzc: {error}")
        elif name == "gone":
            self.notify("terminated")
        elif name == "breakpoint":
            self.notify(name, **body | {"breakpoint": self.shown_breakpoint(body["breakpoint"])})
        elif name in ("initialized", "exited", "terminated") or is_programs:
            self.notify(name, **body)

    def halt(self, cause: Message) -> None:
        """The editor only hears of it if the programmer would want to stop here."""
        stack = self.adapter.ask("stackTrace", threadId=self.own_thread(), levels=DEEPEST)
        every, debuggee = stack["stackFrames"], self.debuggee
        frames = {each["id"]: each for each in every if debuggee.position_of(each) is not None}
        is_in_blitz = every[0]["id"] in frames
        memory = Memory(self.adapter, debuggee.program, next(iter(frames), 0))
        self.stop = Stop(frames, Variables(memory, debuggee.sources.encoding), is_in_blitz)

        hit, course = cause.get("hitBreakpointIds") or [], self.course
        if not self.debugs:
            reason = None
        elif hit:
            reason = "breakpoint" if any(list(map(self.halts_at, hit))) else None
            course.was_interrupted = True
        # gdb names no cause when it has left a function without debug information.
        elif cause["reason"] == "step" or (cause["reason"] == "stopped" and course.leaves_c):
            reason = None
        else:  # a pause, a Stop, a runtime error or a fault
            reason = "pause" if is_in_blitz or course.command == "pause" else "exception"
        if not reason and (command := course.next_command(self.stop)):
            self.resume(command)
        else:
            self.notify("stopped", reason=reason or "step", threadId=1, allThreadsStopped=True)

    def halts_at(self, number: int) -> bool:
        """One whose condition cannot be worked out does."""
        wanted = self.breakpoints.get(number, {})
        try:
            evaluator, variables = self.evaluator(None), self.stopped().variables
            if not evaluator.value_as(wanted.get("condition") or "True", INT).value:
                return False
            if not (message := wanted.get("logMessage")):
                return True

            def text(part: re.Match[str]) -> str:
                return variables.text(evaluator.value_as(part[1], STRING), quotes=False)

            self.say(re.sub(r"\{(.+?)\}", text, message))
        except RequestError as error:
            self.say(f"The breakpoint on line {wanted.get('line')}: {error}", "stderr")
            return True
        return False


@working_on_trees()
def serve(options: argparse.Namespace) -> int:
    session = Session(options, Sender(sys.stdout.buffer))
    # On Windows, a child process hangs as it starts if it inherits a pipe that is being read.
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def listen() -> None:
        try:
            with requests:
                for message in messages_from(requests):
                    session.work.put(partial(session.request, message))
        finally:
            session.work.put(None)

    threading.Thread(target=listen, daemon=True).start()
    session.run()
    return 0
