"""Blitz expressions, which the compiler's own checker types and its constant folding works out."""

import copy
from dataclasses import replace
from pathlib import Path

from blitzc import typed
from blitzc.checker import folding
from blitzc.checker.conversions import clamp
from blitzc.checker.expressions import ExpressionChecker
from blitzc.dap.debuggee import Debuggee
from blitzc.dap.memory import Memory, Place, item
from blitzc.dap.wire import Message, RequestError
from blitzc.datatypes import SCALARS, Struct, Type, Vector
from blitzc.diagnostics import CompileError, Diagnostics
from blitzc.dialects import MODERN, SECURE
from blitzc.encoding import DEFAULT
from blitzc.lexer import NEWLINE, tokenize
from blitzc.parser.expressions import ExpressionParser
from blitzc.source import SourceFile

PLACES = typed.Variable | typed.Field | typed.Element | typed.Item
Result = typed.Constant | Place | typed.Array


class Evaluator:
    """It changes nothing in the program, and so calls nothing."""

    def __init__(self, debuggee: Debuggee, memory: Memory, frame: Message) -> None:
        self.debuggee = debuggee
        self.memory = memory
        self.frame = frame
        self.scope = debuggee.scope_of(frame)

    def result(self, text: str) -> Result:
        array = self.scope.find(text.strip().rstrip("()").rstrip("%#$").lower())
        if isinstance(array, typed.Array):
            return array
        expression = self.checked(text, None)
        return self.place(expression) if isinstance(expression, PLACES) else self.value(expression)

    def value_as(self, text: str, kind: Type) -> typed.Constant:
        return self.value(self.checked(text, kind))

    def checked(self, text: str, kind: Type | None) -> typed.Expression:
        sources, diagnostics = self.debuggee.sources, Diagnostics(stops=False)
        source = text.encode(sources.encoding or DEFAULT, "replace").decode("latin-1")
        file = SourceFile(Path(), f"{source}\n", 0, 0)
        tokens = tokenize(file, diagnostics, is_tss=sources.is_tss)
        parser = ExpressionParser(tokens, diagnostics, is_tss=sources.is_tss)
        parser.arrays = dict.fromkeys(self.debuggee.analysis.tree.arrays)
        parser.pragmas = self.debuggee.analysis.reader.pragmas
        parser.file_dialect = MODERN if self.debuggee.is_modern(self.frame) else SECURE
        scope = copy.copy(self.scope)  # which an unknown name would be added to
        scope.locals, scope.function = dict(scope.locals), replace(scope.function, locals=[])
        checker = ExpressionChecker(scope, diagnostics)
        try:
            node = parser.expression()
            if parser.kind != NEWLINE:
                raise parser.unexpected("the end of the expression")
            return checker.value_as(node, kind) if kind else checker.value(node)
        except CompileError as error:
            raise RequestError(error.message) from None

    def place(self, expression: typed.Expression) -> Place:
        match expression:
            case typed.Variable():
                return self.memory.variable(expression, self.frame["id"])
            case typed.Field(owner=typed.Expression(type=Struct() as kind) as owner):
                return self.memory.field(kind, self.object(owner), expression.member)
            case typed.Element():
                indexes = [typed.int_of(self.value(each)) for each in expression.indexes]
                return self.memory.element(expression.array, indexes)
        assert isinstance(expression, typed.Item)
        return item(self.place(expression.vector), typed.int_of(self.value(expression.index)))

    def object(self, expression: typed.Expression) -> int:
        if (value := self.value(expression)).value is None:
            raise RequestError("the object is Null")
        return typed.int_of(value)

    def value(self, expression: typed.Expression) -> typed.Constant:
        kind = expression.type
        match expression:
            case typed.Constant():
                return expression
            case _ if isinstance(expression, PLACES) and not isinstance(kind, Vector):
                return self.memory.value(self.place(expression))
            case typed.Clamp():
                clamped = clamp(self.value(expression.operand), typed.number_of(expression), 0)
                return self.value(clamped)
            case typed.Cast() if kind in SCALARS and expression.operand.type in SCALARS:
                return folding.cast(self.value(expression.operand), kind)
            case typed.Unary() if expression.operator in folding.UNARY:
                return folding.unary(expression.operator, self.value(expression.operand))
            case typed.Unary(operator="Before" | "After"):
                link = "next" if expression.operator == "After" else "previous"
                neighbour = self.memory.member(self.object(expression.operand), "BBObject", link)
                return typed.Constant(kind, next(self.memory.onwards(neighbour, link), None))
            case typed.OfType(operator="First" | "Last"):
                objects = self.memory.each(kind, expression.operator.lower())
                return typed.Constant(kind, next(objects, None))
            case typed.Compare():
                left, right = self.value(expression.left), self.value(expression.right)
                return folding.compare(expression.operator, left, right)
            case typed.Binary():
                return self.binary(expression)
        raise RequestError("the debugger calls no functions or commands, and makes no objects")

    def binary(self, expression: typed.Binary) -> typed.Constant:
        operator, left = expression.operator, self.value(expression.left)
        if operator == "Lor":
            return left if left.value else self.value(expression.right)
        if operator == "And" and not left.value:  # so that `p <> Null And p\x` is safe
            return left
        right = self.value(expression.right)
        if operator in ("/", "Mod") and not right.value:
            raise RequestError("division by zero")
        return folding.binary(operator, left, right)
