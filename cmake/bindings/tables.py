"""Python modules for those who cannot ask a running program, and the C that checks them."""

from bindings.declarations import (
    POINTER_SIZE,
    Array,
    Declarations,
    Function,
    Pointer,
    Scalar,
    Struct,
    Type,
    size_of,
)

FLOAT_TYPES = {4: "float", 8: "double"}


def constants_module(declarations: Declarations) -> str:
    lines = (f"{name}: int = {value}\n" for name, value in declarations.constants.items())
    return '"""The constants of include/blitz."""\n\n' + "".join(lines)


def abi_module(declarations: Declarations) -> str:
    structs = {
        name: (
            ir_type(struct),
            struct.size,
            {key: (ir_type(kind), offset) for key, (kind, offset) in struct.fields.items()},
        )
        for name, struct in declarations.structs.items()
        if struct.size
    }
    functions = {
        name: (ir_type(f.result), tuple(map(ir_type, f.parameters.values())), f.returns)
        for name, f in declarations.functions.items()
        if is_plain(f)
    }
    variables = {
        name: (ir_type(kind), name in declarations.thread_locals)
        for name, kind in declarations.variables.items()
    }
    return f'''"""include/blitz in the types of LLVM IR."""

POINTER_SIZE: int = {POINTER_SIZE}
# A type, a size, and each field's type and offset.
STRUCTS: dict[str, tuple[str, int, dict[str, tuple[str, int]]]] = {structs}
# The types of the result and the parameters, and whether it returns.
FUNCTIONS: dict[str, tuple[str, tuple[str, ...], bool]] = {functions}
# A type, and whether each thread has its own.
VARIABLES: dict[str, tuple[str, bool]] = {variables}
'''


def is_plain(function: Function) -> bool:
    """Whether LLVM calls it as C does on every system, with no help from the front end."""
    return not function.is_variadic and all(
        isinstance(kind, Pointer | Scalar) and size_of(kind) not in (1, 2)
        for kind in (function.result, *function.parameters.values())
    )


def ir_type(kind: Type) -> str:
    match kind:
        case Scalar(kind="void"):
            return "void"
        case Scalar():
            return FLOAT_TYPES[kind.size] if kind.kind == "float" else f"i{8 * kind.size}"
        case Array():
            return f"[{kind.length} x {ir_type(kind.element)}]"
        case Struct():
            members: dict[int, Type] = {}
            for member, offset in kind.fields.values():  # a union has the type of its largest
                members[offset] = max(members.get(offset, member), member, key=size_of)
            return f"{{{', '.join(map(ir_type, members.values()))}}}"
    return "ptr"


def layout_checks(declarations: Declarations, includes: str) -> str:
    """Return C that compiles only if the target's compiler agrees with all that we have read."""
    facts = dict(declarations.constants)
    for name, struct in declarations.structs.items():
        if struct.size:
            facts[f"sizeof(struct {name})"] = struct.size
            facts |= {f"offsetof(struct {name}, {k})": f.offset for k, f in struct.fields.items()}
    checks = (f'_Static_assert({fact} == {value}, "{fact}");\n' for fact, value in facts.items())
    return includes + "".join(checks)
