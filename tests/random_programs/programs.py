"""Whole programs, made of units that share no names."""

from random import Random

from random_programs.expressions import KINDS, Function, Names, place
from random_programs.machine import Machine, ReturnValue
from random_programs.reference import UnsuitableError, convert
from random_programs.statements import SIGILS, Statements, local, sequence


def global_variable(kind, name):
    return place(kind, name + SIGILS[kind], lambda machine: (machine.globals, name))


class Unit:
    """A type, arrays, globals, functions, and a piece of the main program that uses them."""

    def __init__(self, random, number):
        self.random, self.number = random, number
        self.globals = [global_variable(kind, f"g{number}_{kind.__name__}") for kind in KINDS]
        self.functions, self.procedures = [], []
        suffixes = [kind.__name__ + SIGILS[kind] for kind in KINDS]
        self.lines = [
            f"Type T{number}\nField {', '.join(f'a_{suffix}' for suffix in suffixes)}\nEnd Type",
            *(f"Global g{number}_{suffix}" for suffix in suffixes),
            *(f"Global g{number}_object{index}.T{number}" for index in range(3)),
            *(f"Dim a{number}_{suffix}(3, 3)" for suffix in suffixes),
        ]
        for pure in (True, True, False, False):
            self.add_function(pure)
        main = self.statements([], result=None, pure=False)
        seeds = [main.assign(variable, main.literal()) for variable in main.targets]
        body = [main.block(2), main.procedure_call()]
        text, self.run = sequence([*seeds, *body, *map(main.print, main.targets)])
        self.lines.append(text)
        self.subroutines = main.subroutines

    def statements(self, parameters, **options):
        own = [local(kind, f"v{self.number}_{kind.__name__}") for kind in KINDS]
        names = Names(f"a{self.number}_", self.globals + own + parameters, [*self.functions])
        return Statements(self.random, names, self.number, procedures=[*self.procedures], **options)

    def add_function(self, pure):
        name = f"F{self.number}_{len(self.functions) + len(self.procedures)}"
        result, *kinds = self.random.choices(KINDS, k=self.random.randint(1, 4))
        parameters = [local(kind, f"p{index}") for index, kind in enumerate(kinds)]
        statements = self.statements(parameters, result=result, pure=pure)
        text, body = statements.block(1)
        last = statements.any()

        def call(machine, *arguments):
            callers_locals, machine.locals = machine.locals, {}
            for parameter, argument in zip(parameters, arguments, strict=True):
                parameter.store(machine, argument)
            try:
                body(machine)
                value = last.value(machine)
            except ReturnValue as returned:
                (value,) = returned.args
            machine.locals = callers_locals
            return convert(value, result)

        heading = f"{name}{SIGILS[result]}({', '.join(each.text for each in parameters)})"
        self.lines.append(f"Function {heading}\n{text}\nReturn {last.text}\nEnd Function")
        (self.functions if pure else self.procedures).append(Function(name, result, kinds, call))


def generate(seed, unit_count):
    """Return a program's source and the lines that it must print."""
    random, units, output = Random(seed), [], []
    while len(units) < unit_count:
        unit, machine = Unit(random, len(units)), Machine()
        try:
            unit.run(machine)
        except UnsuitableError:
            continue
        units.append(unit)
        output += machine.output
    lines = [line for unit in units for line in unit.lines]
    subroutines = [text for unit in units for text in unit.subroutines]
    return "\n".join([*lines, "End", *subroutines, ""]), output
