"""The module through which cffi knows the declarations, without parsing them at every start."""

from pathlib import Path
from typing import Any

from cffi import FFI
from pycparser import c_ast, c_generator

from bindings.declarations import Declarations, Function, Pointer, Struct, Type


def write_module(declarations: Declarations, output: Path) -> None:
    ffi = FFI()
    ffi.cdef(CText(declarations).visit(c_ast.FileAST(declarations.nodes)))
    ffi.set_source(output.stem, None)
    output.unlink(missing_ok=True)  # cffi would leave an unchanged file its old time
    ffi.emit_python_code(str(output))
    names = " = ".join(["Library", *declarations.structs])
    with output.open("a") as module:  # for annotations that name the stub's classes
        module.write(f"{names} = ffi.CData\n")


def is_untyped(member: Type) -> bool:
    """Whether cffi is told that a struct's member is a `void *`, which Python cannot call.

    cffi works out a type on its first use, and aborts if a function's type leads back to itself
    through the structs that it takes or gives. Whether it does depends on which is used first.
    """
    match member:
        case Pointer(target=Function(result=result, parameters=parameters)):
            kinds = (result, *parameters.values())
            return any(isinstance(k, Pointer) and isinstance(k.target, Struct) for k in kinds)
    return False


class CText(c_generator.CGenerator):  # type: ignore[misc]
    def __init__(self, declarations: Declarations) -> None:
        super().__init__()
        self.declarations = declarations

    def visit_Struct(self, node: Any) -> str:  # noqa: N802
        members = node.decls and [self.member(each) for each in node.decls]
        return str(super().visit_Struct(c_ast.Struct(node.name, members)))

    def member(self, node: Any) -> Any:
        if not is_untyped(self.declarations.type_of(node.type)):
            return node
        void = c_ast.TypeDecl(node.name, [], None, c_ast.IdentifierType(["void"]))
        return c_ast.Decl(node.name, [], [], [], [], c_ast.PtrDecl([], void), None, None)
