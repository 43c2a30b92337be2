"""The grammar of statements and declarations."""

from collections.abc import Callable, Container
from functools import cached_property

from blitzc import dialects, syntax
from blitzc.datatypes import BY_NAME, NUMBERS
from blitzc.diagnostics import CompileError, Diagnostics, suggestion
from blitzc.lexer import END_OF_FILE, NAME, NEWLINE, STRING, Token
from blitzc.parser.blocks import SEPARATORS, BlockError, BlockParser
from blitzc.parser.expressions import STARTS
from blitzc.parser.reading import Reader
from blitzc.pragmas import TYPE_NAMES
from blitzc.source import readable

TOP_LEVEL_ONLY = {"Global", "Const", "Type", "Function", "Data"}
MODES = {mode.lower(): mode for mode in ("In", syntax.OUT, syntax.IN_OUT)}


class StatementParser(BlockParser):
    def __init__(self, reader: Reader, commands: Container[str], diagnostics: Diagnostics) -> None:
        super().__init__(
            reader.tokens[reader.sources.main.start], diagnostics, is_tss=reader.sources.is_tss
        )
        self.reader = reader
        self.pragmas = reader.pragmas
        self.commands = commands
        self.rules: dict[str, Callable[[], syntax.Statement]] = {
            NAME: self.assignment_or_call,
            "If": self.if_,
            "Select": self.select,
            "While": self.while_,
            "Repeat": self.repeat,
            "For": self.for_,
            "Exit": lambda: syntax.Exit(self.advance()),
            "Continue": lambda: syntax.Continue(self.advance()),
            ".": self.label,
            "Goto": self.jump,
            "Gosub": self.jump,
            "Return": self.return_,
            "Delete": self.delete,
            "Insert": self.insert,
            "Restore": self.restore,
        }

    def parse_program(self, rule: Callable[[syntax.Block], None] | None = None) -> syntax.Program:
        try:
            (rule or self.file)(self.program.main)
        except CompileError as too_deep:
            self.diagnostics.report(too_deep)
            self.program.checkable = False
        self.program.checkable &= not self.blocks_upset
        self.program.arrays = list(self.arrays)
        self.rules.clear()  # they refer to us, and so would keep the tree from being freed
        return self.program

    def parse_lines(self, tokens: list[Token], arrays: list[str], dialect: str) -> syntax.Program:
        """Parse some of a file, below the Dims of these arrays."""
        self.move_to(tokens, 0)
        self.arrays, self.file_dialect = dict.fromkeys(arrays), dialect
        return self.parse_program(self.add_statements)

    def file(self, block: syntax.Block) -> None:
        """file = ["Dialect" string] block"""
        outer, self.file_dialect = self.file_dialect, dialects.CLASSIC
        self.skip_separators()
        if self.kind == NAME and self.begins_dialect():
            self.advance()
            name = self.text[1:-1]
            if name in dialects.OF_FILES:
                self.file_dialect = name
            else:
                known = 'it may be "classic", "secure" or "modern"'
                advice = dialects.PASS_TSS if name.lower() == dialects.TSS else known
                message = f"a file cannot have the dialect '{readable(name)}'; {advice}"
                self.diagnostics.report(CompileError(self.position, message))
            self.advance()
        self.program.dialects[self.reader.sources.locate(self.position)[0].path] = self.file_dialect
        self.add_statements(block)
        self.file_dialect = outer

    def begins_dialect(self) -> bool:
        return (
            self.text.lower() == "dialect"
            and self.tokens[self.index + 1][0] == STRING
            and not self.has_function_dialect
        )

    @cached_property
    def has_function_dialect(self) -> bool:
        """It is no keyword, since older programs may use the name."""
        return "dialect" in self.commands or self.reader.declares("dialect")

    def statement(self, block: syntax.Block) -> None:
        kind = self.kind
        if rule := self.rules.get(kind):
            block.append(rule())
            return
        if kind in TOP_LEVEL_ONLY and self.open_blocks:
            message = f"'{kind}' can only stand in the main program, outside any block"
            if not self.blocks_in_doubt:
                self.diagnostics.report(CompileError(self.position, message))
            self.program.checkable = False
        if kind == "Include":
            self.include(block)
        elif kind == "Function":
            self.function()
        elif kind == "Type":
            self.type()
        elif kind in ("Local", "Global", "Const", "Dim", "Read", "Data"):
            self.advance()
            self.list_item(kind, block)
            while self.accept(","):
                self.list_item(kind, block)
        else:
            raise self.unexpected("a statement")

    def list_item(self, keyword: str, block: syntax.Block) -> None:
        """("Local" | "Global" | "Const") declaration | "Dim" dim | "Read" place | "Data" expression

        Each may have several items, between commas.
        """
        if keyword == "Const":
            self.program.constants.append(self.declaration(keyword))
        elif keyword == "Data":
            self.program.data.append(self.expression())
        elif keyword == "Dim":
            block.append(self.dim())
        elif keyword == "Read":
            block.append(syntax.Read(self.position, self.place()))
        else:
            block.append(self.declaration(keyword))

    def declaration(self, keyword: str) -> syntax.Declaration:
        """declaration = [mode] name_with_sigil [subscript | "=" expression]"""
        mode = self.mode() if keyword == "Function" else ""
        name = self.name_with_sigil(declares=True)
        if self.kind == ":" and not name.sigil:
            self.warn_of_type_name(name)
        bound = value = None
        if keyword == "Const":
            self.expect("=")
            value = self.expression()
        elif self.kind == "[":
            bound = self.subscript()
        elif self.accept("="):
            value = self.expression()
        return syntax.Declaration(name.position, keyword, name, bound, value, mode)

    def warn_of_type_name(self, name: syntax.Name) -> None:
        """For `Local a:Long = 5`, where that is two statements."""
        (_, word, position), *after = self.tokens[self.index + 1 : self.index + 3]
        if position != name.position + len(name.text) + 1 or [each[0] for each in after] != ["="]:
            return
        if TYPE_NAMES in self.pragmas:
            advice = suggestion(word, (kind.name for kind in NUMBERS))
        else:
            advice = "; a type needs ;#pragma modern" * (word.lower() in BY_NAME)
        if advice:
            message = f"'{word}' begins a new statement here{advice}"
            self.diagnostics.warn(position, message, "older-reading")

    def mode(self) -> str:
        """mode = "In" | "Out" | "InOut", which are ordinary names unless a name follows"""
        mode = MODES.get(self.text.lower())
        if not mode or self.tokens[self.index + 1][0] != NAME:
            return ""
        self.advance()
        return mode

    def declarations(self, keyword: str, items: list[syntax.Declaration]) -> None:
        """declarations = declaration {"," declaration}"""
        items.append(self.declaration(keyword))
        while self.accept(","):
            items.append(self.declaration(keyword))

    def dim(self) -> syntax.Dim:
        """dim = name_with_sigil parenthesised"""
        name = self.name_with_sigil(declares=True)
        bounds = self.parenthesised()
        if not bounds:
            raise CompileError(name.position, "an array needs at least one dimension")
        self.arrays[name.key] = None
        return syntax.Dim(name.position, name, bounds)

    def include(self, block: syntax.Block) -> None:
        """include = "Include" string"""
        self.advance()
        if self.kind != STRING:
            raise self.unexpected("a file name in quotes")
        file = self.reader.included.get(self.tokens[self.index])
        if isinstance(file, str):
            raise CompileError(self.position, file)
        self.descend()
        self.advance()
        if file:
            tokens, index = self.tokens, self.index
            self.move_to(file, 0)
            self.file(block)
            kind, position = self.kind, self.position
            self.move_to(tokens, index)
            if kind != END_OF_FILE:
                raise BlockError(position, f"'{kind}' cannot end a block of another file")
        self.depth -= 1

    def function(self) -> None:
        """function = "Function" name_with_sigil "(" [declarations] ")" block "End Function" """
        is_nested, were_upset = bool(self.open_blocks), self.blocks_upset
        self.blocks_in_doubt &= is_nested
        position = self.advance()
        function = syntax.Function(
            position, self.name_with_sigil(declares=True), [], [], 0, len(self.arrays)
        )
        if self.attempt_line(lambda: self.parameters(function.parameters)) is not None:
            self.program.checkable = False
        self.blocks_upset = False
        function.body = self.block("Function")
        if self.kind == "End Function" and not is_nested:  # so its troubles stay its own
            function.checkable = not self.blocks_upset
            self.blocks_upset = self.blocks_in_doubt = False
        self.blocks_upset |= were_upset
        function.end = self.close("End Function", position)
        self.program.functions.append(function)

    def parameters(self, items: list[syntax.Declaration]) -> None:
        self.expect("(")
        if self.kind != ")":
            self.declarations("Function", items)
        self.expect(")")

    def type(self) -> None:
        """type = "Type" name {"Field" declarations} "End Type" """
        node = syntax.Type(self.advance(), self.name(), [], 0)
        self.program.types.append(node)
        self.skip_separators()
        while self.accept("Field"):
            if self.attempt_line(lambda: self.declarations("Field", node.fields)) is not None:
                self.program.checkable = False
            self.skip_separators()
        node.end = self.position
        if not self.accept("End Type"):
            raise self.unexpected("'Field' or 'End Type'")

    def assignment_or_call(self) -> syntax.Statement:
        """place "=" expression | name_with_sigil (parenthesised | expressions)"""
        if self.begins_dialect():
            raise CompileError(self.position, "'Dialect' can only stand once, at the top of a file")
        name = self.name() if self.is_before_separator() else self.name_with_sigil()
        if self.kind in ("=", "[") or self.begins_field() or self.is_array(name):
            target = self.place_from(name)
            self.expect("=")
            return syntax.Assign(name.position, target, self.expression())
        arguments = self.parenthesised() if self.parentheses_end_statement() else self.expressions()
        return syntax.Evaluate(name.position, syntax.Call(name.position, name, arguments))

    def is_before_separator(self) -> bool:
        """Tell `Cls : Flip` from the modern dialect's `p:Player = New Player`."""
        if self.file_dialect != dialects.MODERN:
            return False
        kinds = [token[0] for token in self.tokens[self.index + 1 : self.index + 4]]
        return kinds[0] == ":" and kinds[2] != "="

    def parentheses_end_statement(self) -> bool:
        """Tell `F(a, b)` from `Plot (x + 1) * 2, y`, where they belong to the first argument."""
        if self.kind != "(":
            return False
        depth, index = 1, self.index + 1
        while depth:
            kind = self.tokens[index][0]
            if kind == NEWLINE or (kind == ":" and not self.may_be_type(index)):
                raise CompileError(self.position, "'(' without ')'")
            depth += (kind == "(") - (kind == ")")
            index += 1
        return self.tokens[index][0] in SEPARATORS

    def may_be_type(self, colon: int) -> bool:
        if self.file_dialect == dialects.MODERN:
            return True
        return TYPE_NAMES in self.pragmas and self.begins_type_name(colon)

    def if_(self) -> syntax.If:
        """if = "If" expression ["Then"] body {"ElseIf" expression ["Then"] body} ["Else" body]

        Each body is a block, and "EndIf" follows; or each is the rest of the line.
        """
        statement = syntax.If(self.position, [], [])
        is_block = False
        while not statement.branches or self.kind == "ElseIf":
            position = self.advance()
            tests = self.tests() if is_block else [self.expression()]
            self.accept("Then")
            if not statement.branches:
                is_block = self.kind in SEPARATORS
            elif is_block != (self.kind in SEPARATORS):
                message = "'ElseIf' must have the form of its 'If': a block, or one line"
                self.diagnostics.report(CompileError(position, message))
            body = self.block("If") if is_block else self.rest_of_line()
            statement.branches.append(syntax.Branch(position, tests, body))
        if self.kind == "Else":
            statement.otherwise_at = self.advance()
            statement.otherwise = self.block("If") if is_block else self.rest_of_line()
        if is_block:
            statement.end = self.close("EndIf", statement.position)
        elif self.kind != NEWLINE:
            raise self.unexpected("the end of this one-line 'If'")
        return statement

    def select(self) -> syntax.Select:
        """select = "Select" expression {case} ["Default" block] "End Select"

        case = "Case" expressions block
        """
        statement = syntax.Select(self.advance(), self.expression(), [], [])
        self.skip_separators()
        if self.kind not in ("Case", "Default", "End Select"):
            raise self.unexpected("'Case', 'Default' or 'End Select'")
        while self.kind == "Case":
            position = self.advance()
            tests = self.tests(several=True)
            statement.branches.append(syntax.Branch(position, tests, self.block("Select")))
        if self.kind == "Default":
            statement.otherwise_at = self.advance()
            statement.otherwise = self.block("Select")
            if self.kind in ("Case", "Default"):
                raise CompileError(self.position, f"'{self.kind}' cannot follow 'Default'")
        statement.end = self.close("End Select", statement.position)
        return statement

    def while_(self) -> syntax.While:
        """while = "While" expression block "Wend" """
        position = self.advance()
        condition = self.expression()
        return syntax.While(position, self.block("While"), self.close("Wend", position), condition)

    def repeat(self) -> syntax.Repeat:
        """repeat = "Repeat" block ("Forever" | "Until" expression)"""
        position = self.advance()
        body = self.block("Repeat")
        if self.kind == "Forever":
            return syntax.Repeat(position, body, self.advance(), None)
        has_test = self.kind == "Until"
        end = self.close("Until", position)
        return syntax.Repeat(position, body, end, self.tests()[0] if has_test else None)

    def for_(self) -> syntax.Loop:
        """for = "For" place "=" ("Each" name | range) block "Next"

        range = expression "To" expression ["Step" expression]
        """
        position = self.advance()
        place = self.place()
        self.expect("=")
        if self.accept("Each"):
            name = self.name()
            body = self.block("For")
            return syntax.ForEach(position, body, self.close("Next", position), place, name)
        first = self.expression()
        self.expect("To")
        limit = self.expression()
        step = self.expression() if self.accept("Step") else syntax.Literal(position, 1)
        body = self.block("For")
        return syntax.For(position, body, self.close("Next", position), place, first, limit, step)

    def label(self) -> syntax.Label:
        """label = "." name"""
        kind, _, position = self.tokens[self.index - 1]
        label = syntax.Label(self.advance(), self.name(), len(self.program.data))
        if kind in (")", "]") and position + 1 == label.position:
            name = label.name.text
            message = f"'.{name}' is a label here; a field is written \\{name}"
            self.diagnostics.warn(label.position, message, "dotted-field")
        return label

    def jump(self) -> syntax.Jump:
        """jump = ("Goto" | "Gosub") name"""
        keyword = self.kind
        return syntax.Jump(self.advance(), keyword, self.name())

    def return_(self) -> syntax.Return:
        """return = "Return" [expression]"""
        return syntax.Return(self.advance(), self.expression() if self.kind in STARTS else None)

    def delete(self) -> syntax.Statement:
        """delete = "Delete" ("Each" name | expression)"""
        position = self.advance()
        if self.accept("Each"):
            return syntax.DeleteEach(position, self.name())
        return syntax.Delete(position, self.expression())

    def insert(self) -> syntax.Insert:
        """insert = "Insert" expression ("Before" | "After") expression"""
        position = self.advance()
        value = self.expression()
        before = self.accept("Before")
        if not before and not self.accept("After"):
            raise self.unexpected("'Before' or 'After'")
        return syntax.Insert(position, value, before, self.expression())

    def restore(self) -> syntax.Restore:
        """restore = "Restore" [name]"""
        return syntax.Restore(self.advance(), self.name() if self.kind == NAME else None)
