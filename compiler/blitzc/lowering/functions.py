"""A whole function: its locals, its body, and its one way out."""

from blitzc import typed
from blitzc.checker.folding import zero
from blitzc.datatypes import STRING, VOID, Vector
from blitzc.lowering import layout, profiling
from blitzc.lowering.layout import ir_type
from blitzc.lowering.module import Shared
from blitzc.lowering.places import owns_its_value
from blitzc.lowering.statements import StatementLowering

MAX_STACK_VECTOR_SIZE = 2048
# Reading a field of Null must fault, and endless recursion must overflow the stack.
ATTRIBUTES = 'nounwind uwtable null_pointer_is_valid "disable-tail-calls"="true"'


class FunctionLowering(StatementLowering):
    def define(self) -> None:
        function, result = self.function, ir_type(self.function.result)
        self.open_frame()
        storage = {variable: self.open_variable(variable) for variable in self.variables()}
        self.move_to(function.position)
        if self.context.profile and not function.name:
            profiling.start(self)
        self.block(function.body)

        if function.result is VOID:
            self.leave_main_program()
        else:
            self.allocas.append(f"  %result = alloca {result}")
            self.move_to(function.end)
            self.return_(typed.Return(function.end, zero(function.result)))
            self.start("return")
            for variable, block in storage.items():
                self.close_variable(variable, block)
            if self.debug_info:
                self.emit("call void @frame.leave(ptr %frame)")
            self.emit(f"ret {result} {self.compute(f'load {result}, ptr %result')}")

        listed = ", ".join(f"{ir_type(p.type)} %p.{p.name}" for p in function.parameters)
        self.publish(layout.function_symbol(function), result, listed)

    def variables(self) -> list[typed.Variable]:
        return self.function.parameters + self.function.locals

    def publish(self, symbol: str, result: str, parameters: str) -> None:
        if self.most_parts:
            self.allocas.append(f"  %parts = alloca [{self.most_parts} x ptr]")
        signature = f"{result} {symbol}({parameters})"
        attributes = ATTRIBUTES
        if self.debug_info:
            attributes += f' "frame-pointer"="all" !dbg {self.debug_info.subprogram(self.function)}'
        text = "\n".join([f"{signature} {attributes} {{", "entry:", *self.allocas, *self.code, "}"])
        declaration = f"declare hidden {signature} nounwind"
        self.module.shared[symbol] = Shared("define ", text, declaration, is_function=True)

    def open_frame(self) -> None:
        if self.debug_info:
            function = self.function
            name = self.module.c_string(function.name) if function.name else "null"
            line = self.context.sources.program_line(function.position)
            self.allocas.append("  %frame = alloca {ptr, ptr, i32}")
            self.emit(f"%line = call ptr @frame.enter(ptr %frame, ptr {name}, i32 {line})")

    def open_variable(self, variable: typed.Variable) -> str:
        """Give a local its first value. Return the storage of a [] array, if it has its own."""
        kind, slot = variable.type, f"%v.{variable.name}"
        self.allocas.append(f"  {slot} = alloca {ir_type(kind)}")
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
                storage = self.alloca(f"[{size} x i8], align 16")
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

    def leave_main_program(self) -> None:
        """Its end is a Return like any other: back to a pending Gosub, or else out."""
        self.enter("return")
        if self.gosub_sites:
            self.switch(self.compute("call i32 @bb_gosub_pop()"), self.gosub_sites, "end")
            self.start("end")
        if self.debug_info:
            self.emit("call void @frame.leave(ptr %frame)")
        self.emit("ret void")
