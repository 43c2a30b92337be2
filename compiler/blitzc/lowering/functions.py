"""A whole function: its locals, its body, and its one way out."""

from blitzc import typed
from blitzc.checker.folding import zero
from blitzc.datatypes import STRING, VOID, Vector
from blitzc.lowering import layout, locations, profiling, splitting
from blitzc.lowering.layout import ir_type
from blitzc.lowering.module import Shared
from blitzc.lowering.places import owns_its_value
from blitzc.lowering.statements import StatementLowering

MAX_STACK_VECTOR_SIZE = 2048
MAX_UNROLLED_LEVELS = 3
MAX_UNROLLED_SIZE = 24_000  # characters of IR
# Reading a field of Null must fault, and endless recursion must overflow the stack.
ATTRIBUTES = 'nomerge nounwind uwtable null_pointer_is_valid "disable-tail-calls"="true"'


class FunctionLowering(StatementLowering):
    def define(self) -> None:
        function = self.function
        symbol, result = layout.function_symbol(function), ir_type(function.result)
        self.open_frame()
        variables = function.parameters + function.locals
        storage = {variable: self.open_variable(variable) for variable in variables}
        opening = self.take_code()
        self.lower_body()
        body = self.take_code()

        self.start("exit")
        if function.result is not VOID:
            for variable, block in storage.items():
                self.close_variable(variable, block)
        if self.debug_info:
            self.emit("call void @frame.leave(ptr %frame)")
        returned = "" if function.result is VOID else self.compute(f"load {result}, ptr %result")
        self.emit(f"ret {result} {returned}")

        if len(body) > splitting.SPLIT_ABOVE and not self.debug_info:
            whole = splitting.Body(body, self.cuts, "exit", list(self.slots), self.scratch)
            allocas, body, parts = splitting.split(symbol, whole)
            for name, (parameters, code) in parts.items():
                self.publish(name, "i32", parameters, code)
        else:
            allocas = [f"  {n} = alloca {kind}" for n, kind in (self.slots | self.scratch).items()]
        listed = ", ".join(f"{ir_type(p.type)} %p.{p.name}" for p in function.parameters)
        self.publish(symbol, result, listed, allocas + opening + body + self.code)
        if not self.debug_info:
            self.module.lines[symbol[1:]] = (function.name, list(self.lines))

    def take_code(self) -> list[str]:
        code, self.code = self.code, []
        return code

    def lower_body(self) -> None:
        function = self.function
        if self.context.profile and not function.name:
            profiling.start(self)
        self.block(function.body)
        if function.result is not VOID:
            self.slots["%result"] = ir_type(function.result)
            self.move_to(function.end)
            self.return_(typed.Return(function.end, zero(function.result)))
            return
        # The end of the main program is a Return: back to a pending Gosub, or else out.
        self.enter("return")
        if self.gosub_sites:
            self.switch(self.compute("call i32 @bb_gosub_pop()"), self.gosub_sites, "exit")
        else:
            self.jump("exit")

    def publish(self, symbol: str, result: str, parameters: str, code: list[str]) -> None:
        signature, body = f"{result} {symbol}({parameters})", "\n".join(["{\nentry:", *code, "}"])
        frames = ' "frame-pointer"="all"' if self.debug_info else ""
        head = f'{signature} {ATTRIBUTES}{frames} section "{self.module.target.code_section}"'
        size = len(body) - body.count(locations.SCOPE) * len(locations.location(1))
        if self.debug_info:
            tail = f"{head} !dbg {self.debug_info.subprogram(self.function)} {body}"
        else:
            body = self.unroll_recursion(symbol, head, body, size)
            tail = self.with_scope(symbol, head, body)
        self.module.shared[symbol] = Shared(
            "define ",
            tail,
            f"declare hidden {signature} nomerge nounwind",
            is_function=True,
            may_loop="\nloop" in body or "\nlabel." in body or f"{symbol}.level" in body,
            size=len(head) + size,
        )

    def with_scope(self, symbol: str, head: str, body: str) -> str:
        scope = locations.scope(self.module, symbol, layout.function_symbol(self.function)[1:])
        return f"{head} !dbg {scope} {body.replace(locations.SCOPE, scope)}"

    def unroll_recursion(self, symbol: str, head: str, body: str, size: int) -> str:
        """LLVM never inlines a function into itself, but it does inline copies of it."""
        call, unrolled = f"{symbol}(", body
        calls = body.count(call)
        for level in range(1, MAX_UNROLLED_LEVELS + 1):
            if not calls or size * calls**level * level > MAX_UNROLLED_SIZE:
                break
            copy = f"{symbol}.level{level}"
            copy_head = head.replace(call, f"{copy}(").replace(
                " section ", " alwaysinline section "
            )
            self.module.private[copy] = (
                f"define internal {self.with_scope(copy, copy_head, unrolled)}"
            )
            unrolled = body.replace(call, f"{copy}(")
        return unrolled

    def open_frame(self) -> None:
        if self.debug_info:
            function = self.function
            name = self.module.c_string(function.name) if function.name else "null"
            line = self.context.sources.program_line(function.position)
            self.scratch["%frame"] = "{ptr, ptr, i32}"
            self.emit(f"%line = call ptr @frame.enter(ptr %frame, ptr {name}, i32 {line})")

    def open_variable(self, variable: typed.Variable) -> str:
        """Give a local its first value. Return the storage of a [] array, if it has its own."""
        kind, slot = variable.type, f"%v.{variable.name}"
        self.slots[slot] = ir_type(kind)
        storage, first = "", "zeroinitializer"
        if variable.is_parameter:
            first = f"%p.{variable.name}"
            if kind is STRING and owns_its_value(variable):
                self.emit(f"call void @string.retain(ptr {first})")
        elif isinstance(kind, Vector):
            size = layout.size_of(kind)
            if size > MAX_STACK_VECTOR_SIZE:
                storage = self.compute(f"call ptr @bb_allocate(i64 1, i64 {size})")
            else:
                storage = self.compute(f"alloca [{size} x i8], align 16")
                self.emit(f"call void @llvm.memset.p0.i64(ptr {storage}, i8 0, i64 {size}, i1 0)")
            first = self.compute(f"getelementptr i8, ptr {storage}, i64 {layout.slack_size(kind)}")
        self.emit(f"store {ir_type(kind)} {first}, ptr {slot}")
        if self.debug_info:
            self.code.append(self.debug_info.local(self.function, variable, slot))
        return storage

    def close_variable(self, variable: typed.Variable, storage: str) -> None:
        kind = variable.type
        if layout.is_counted(kind) and owns_its_value(variable):
            self.release(kind, self.compute(f"load ptr, ptr %v.{variable.name}"))
        if isinstance(kind, Vector) and storage:
            if layout.is_counted(kind.element):
                self.emit(
                    f"call void @bb_values_release(ptr {storage}, "
                    f"i32 {layout.value_kind(kind.element)}, i64 {layout.padded_length(kind)})"
                )
            if layout.size_of(kind) > MAX_STACK_VECTOR_SIZE:
                self.emit(f"call void @bb_free(ptr {storage})")
