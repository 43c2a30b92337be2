"""What a --watch build adds. include/blitz/watching.h is the other half.

Every call of a function goes through a variable, which a patch points at a newer body.
"""

from blitzc import typed
from blitzc.lowering import abi, ir, layout
from blitzc.lowering.builder import Builder
from blitzc.lowering.ir import Value
from blitzc.lowering.module import Module, Piece, Shared, digest

# After these commands the program looks for patches. A main loop has one of them.
WAITING_COMMANDS = {"Delay", "Flip", "Input", "VWait", "WaitKey", "WaitMouse", "WaitTimer"}
APPLY, MOVED = "@apply", "@moved_lines"


def body_symbol(function: typed.Function) -> str:
    """With other types it is another variable, since running callers keep to the old ones."""
    return f"@body.{function.unique_name.lower()}.{digest(function.signature)}"


def define_body_variable(module: Module, function: typed.Function) -> None:
    module.variable(body_symbol(function), ir.named(layout.function_symbol(function)))


def call(builder: Builder, function: typed.Function, arguments: list[Value]) -> Value:
    body = builder.load("ptr", ir.named(body_symbol(function)))
    result = builder.module.signatures[layout.function_symbol(function)].result
    return builder.call_address(result, body, arguments, " nounwind")


def poll(builder: Builder) -> None:
    builder.call("@bb_watch_poll")


def define_apply(
    module: Module, functions: list[typed.Function], stretches: list[tuple[str, int, int]]
) -> str:
    """Return the symbol of a patch's entry point. A stretch has the members of a BBSourceFile."""
    builder = Builder(module)
    for function in functions:
        builder.store(ir.named(layout.function_symbol(function)), ir.named(body_symbol(function)))
    files = [
        abi.struct("BBSourceFile", name=module.c_string(name), lines_before=start, skipped=skipped)
        for name, start, skipped in stretches
    ]
    table = abi.array("BBSourceFile", files, ends_with_zero=True)
    module.private[MOVED] = Piece(f"{MOVED} = private constant {table}", table.references)
    builder.store(ir.named(MOVED), ir.named("@bb_moved_lines"))
    builder.return_(ir.VOID)
    definition = f"void {APPLY}() nounwind {builder.code.text()}"
    module.shared[APPLY] = Shared("define ", definition, builder.code.references, "")
    module.exported.add(APPLY)
    return APPLY
