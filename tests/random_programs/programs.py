"""Whole programs. They share no names, so that many can be built as one."""

from random import Random

from random_programs.expressions import Function, Names, place
from random_programs.machine import Machine, ReturnValue
from random_programs.reference import NAMES, UnsuitableError, convert
from random_programs.statements import SIGILS, Statements, local, sequence

CLASSIC = [int, float, str]


def global_variable(kind, name):
    return place(kind, name + SIGILS[kind], lambda machine: (machine.globals, name))


class Unit:
    """A program: a type, arrays, globals, functions, and main code that uses them.

    A small one has two kinds of values, one function, and a few statements."""

    def __init__(self, random, number, *, is_small):
        self.random, self.number, self.is_small = random, number, is_small
        others = [kind for kind in NAMES if kind not in CLASSIC]
        self.kinds = CLASSIC + random.sample(others, random.choice([0, 2, 4]))
        if is_small:
            self.kinds = random.sample([*NAMES], 2)
        self.globals = [global_variable(kind, f"g{number}_{kind.__name__}") for kind in self.kinds]
        self.functions, self.procedures = [], []
        suffixes = [kind.__name__ + SIGILS[kind] for kind in self.kinds]
        self.lines = [
            f"Type T{number}\nField {', '.join(f'a_{suffix}' for suffix in suffixes)}\nEnd Type",
            *(f"Global g{number}_{suffix}" for suffix in suffixes),
            *(f"Global g{number}_object{index}.T{number}" for index in range(3)),
            *(f"Dim a{number}_{suffix}(3, 3)" for suffix in suffixes),
        ]
        for pure in [False] if is_small else (True, True, False, False):
            self.add_function(pure)
        main = self.statements([], result=None, pure=False)
        seeds = [main.assign(variable, main.literal()) for variable in main.targets]
        body = [*([] if is_small else [main.block(2)]), main.procedure_call()]
        text, self.run = sequence([*seeds, *body, *map(main.print, main.targets)])
        self.lines.append(text)
        self.subroutines = main.subroutines

    def statements(self, parameters, **options):
        own = [local(k, f"v{self.number}_{k.__name__}") for k in self.kinds if not self.is_small]
        names = Names(
            self.kinds, f"a{self.number}_", self.globals + own + parameters, [*self.functions]
        )
        return Statements(self.random, names, self.number, procedures=[*self.procedures], **options)

    def add_function(self, pure):
        name = f"F{self.number}_{len(self.functions) + len(self.procedures)}"
        result, *kinds = self.random.choices(self.kinds, k=self.random.randint(1, 4))
        parameters = [local(kind, f"p{index}") for index, kind in enumerate(kinds)]
        statements = self.statements(parameters, result=result, pure=pure)
        modes = tuple("" if pure else self.random.choice(["", "Out", "InOut"]) for _ in kinds)
        pairs = list(zip(parameters, modes, strict=True))
        firsts = [
            statements.assign(each, statements.any(2)) for each, mode in pairs if mode == "Out"
        ]
        rest = (
            [statements.assignment(), statements.print()]
            if self.is_small
            else [statements.block(1)]
        )
        text, body = sequence([*firsts, *rest])
        last = statements.any(0 if self.is_small else 3)

        def call(machine, *arguments):
            """A pure function gives its result, and another what goes back to its caller."""
            callers_locals, machine.locals = machine.locals, {}
            for (parameter, mode), argument in zip(pairs, arguments, strict=True):
                if mode != "Out":
                    parameter.store(machine, argument)
            try:
                body(machine)
                value = last.value(machine)
            except ReturnValue as returned:
                (value,) = returned.args
            value, outputs = convert(value, result), [p.value(machine) for p, mode in pairs if mode]
            machine.locals = callers_locals
            return value if pure else outputs

        heading = f"{name}{SIGILS[result]}({', '.join(f'{m} {p.text}' for p, m in pairs)})"
        self.lines.append(f"Function {heading}\n{text}\nReturn {last.text}\nEnd Function")
        (self.functions if pure else self.procedures).append(
            Function(name, result, kinds, call, modes)
        )


def generate(seed, unit_count, *, small=False):
    """Return the source of so many programs in a row, and the lines that it must print."""
    random, units, output = Random(seed), [], []
    while len(units) < unit_count:
        unit, machine = Unit(random, len(units), is_small=small), Machine()
        try:
            unit.run(machine)
        except UnsuitableError:
            continue
        units.append(unit)
        output += machine.output
    lines = [line for unit in units for line in unit.lines]
    subroutines = [text for unit in units for text in unit.subroutines]
    return "\n".join([";#pragma type-names", *lines, "End", *subroutines, ""]), output
