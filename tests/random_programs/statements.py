"""Random statements. Each is a pair: its text, and a function that does it to a Machine."""

from contextlib import suppress
from itertools import count

from random_programs.expressions import Expressions, binary, literal, place, prefix
from random_programs.machine import ExitLoop, ReturnValue, live
from random_programs.reference import (
    NAMES,
    RANGES,
    Double,
    Long,
    UnsuitableError,
    bit_kind,
    convert,
    promote,
)

SIGILS = {kind: f":{name}" for kind, name in NAMES.items()}
SIGILS |= {int: "%", float: "#", str: "$", Long: "%%", Double: "##"}


def local(kind, name):
    return place(kind, name + SIGILS[kind], lambda machine: (machine.locals, name))


def holds(condition, machine):
    return convert(condition.value(machine), bit_kind(condition.kind)) != 0


def sequence(statements):
    def run(machine):
        machine.step()
        for _, action in statements:
            action(machine)

    return "\n".join(text for text, _ in statements), run


class Statements(Expressions):
    """Makes the body of a function of the given kind, or with None the main program.

    A pure function changes nothing but its own variables.
    """

    def __init__(self, random, names, unit, *, result, pure, procedures):
        super().__init__(random, names)
        self.unit, self.result, self.pure, self.procedures = unit, result, pure, procedures
        self.targets = [each for each in names.variables if not (pure and each.text[0] == "g")]
        self.serials = count()
        self.subroutines = []

    def fresh_name(self, stem):
        return f"{stem}{self.unit}_{next(self.serials)}"

    def block(self, depth, in_loop=False):
        makers = [self.assignment, self.assignment, self.append]
        if not self.pure:
            makers += [self.print, self.print, self.object_change, self.field_access]
            makers += [self.procedure_call] if self.procedures else []
        makers += [self.exit] if in_loop else []
        makers += [self.early_return] if self.result else []
        nested = [self.if_, self.select, self.for_, self.while_, self.goto]
        nested += [] if self.pure else [self.for_each]
        nested += [] if self.result else [self.gosub]
        return sequence(
            [
                self.random.choice(nested)(depth - 1, in_loop)
                if depth and self.random.random() < 0.4
                else self.random.choice(makers)()
                for _ in range(self.random.randint(1, 3 + 2 * depth))
            ]
        )

    def assign(self, target, value):
        return f"{target.text} = {value.text}", lambda m: target.store(m, value.value(m))

    def target(self):
        in_array = not self.pure and self.random.random() < 0.3
        return self.element(0) if in_array else self.random.choice(self.targets)

    def assignment(self):
        return self.assign(self.target(), self.any())

    def append(self):
        target = self.target()
        return self.assign(target, binary(binary(target, "+", self.any(0)), "+", self.any(1)))

    def print(self, value=None):
        value = value or self.any(4)
        return f"Print {value.text}", lambda m: m.output.append(convert(value.value(m), str))

    def procedure_call(self):
        function = self.random.choice(self.procedures)
        pairs = list(zip(function.parameters, function.modes, strict=True))
        given = [self.place_of(kind) if mode else self.any(1) for kind, mode in pairs]

        def run(machine):
            values = [convert(x.value(machine), k) for x, (k, _) in zip(given, pairs, strict=True)]
            found = [x.locate(machine) for x, (_, mode) in zip(given, pairs, strict=True) if mode]
            for (holder, key), value in zip(found, function.call(machine, *values), strict=True):
                holder[key] = value

        return f"{function.name}({', '.join(each.text for each in given)})", run

    def place_of(self, kind):
        choices = [each for each in self.targets if each.kind is kind]
        return self.random.choice([*choices, self.element(0, kind)])

    def leave(self, text, exception):
        condition = self.comparison(1)

        def run(machine):
            if holds(condition, machine):
                raise exception(machine)

        return f"If {condition.text} Then {text}", run

    def exit(self):
        return self.leave("Exit", lambda _: ExitLoop())

    def early_return(self):
        value = self.any()
        return self.leave(f"Return {value.text}", lambda machine: ReturnValue(value.value(machine)))

    def if_(self, depth, in_loop):
        first, second = self.any(2), self.comparison(1)
        texts, actions = zip(*(self.block(depth, in_loop) for _ in range(3)), strict=True)
        return (
            f"If {first.text} Then\n{texts[0]}\nElseIf Not {second.text}\n{texts[1]}\n"
            f"Else\n{texts[2]}\nEndIf",
            lambda m: actions[0 if holds(first, m) else 2 if holds(second, m) else 1](m),
        )

    def select(self, depth, in_loop):
        subject = self.any(1)
        cases = [([self.any(0), self.any(1)], self.block(depth, in_loop)) for _ in range(2)]
        default_text, default = self.block(depth, in_loop)

        def run(machine):
            value = subject.value(machine)
            for tests, (_, action) in cases:
                if any(
                    convert(test.value(machine), promote(subject.kind)) == value for test in tests
                ):
                    return action(machine)
            return default(machine)

        text = "".join(f"Case {a.text}, {b.text}\n{body}\n" for (a, b), (body, _) in cases)
        return f"Select {subject.text}\n{text}Default\n{default_text}\nEnd Select", run

    def for_(self, depth, _in_loop):
        counter = local(
            self.random.choice([k for k in self.names.kinds if k is not str]), self.fresh_name("i")
        )
        first, limit = (prefix("Int", binary(self.any(1), "And", literal(3))) for _ in range(2))
        step = literal(self.random.choice([1, 2, -1, 0.75, -1.5]))
        self.names.variables.append(counter)
        text, body = self.block(depth, in_loop=True)
        kind = counter.kind

        def run(machine):
            stride = convert(step.value(machine), int if kind in RANGES else promote(kind))
            going = binary(counter, "<=" if stride > 0 else ">=", limit)
            counter.store(machine, first.value(machine))
            with suppress(ExitLoop):
                while holds(going, machine):
                    body(machine)
                    counter.store(machine, following := counter.value(machine) + stride)
                    if kind in RANGES and counter.value(machine) != following:
                        break

        heading = f"For {counter.text} = {first.text} To {limit.text} Step {step.text}"
        return f"{heading}\n{text}\nNext", run

    def while_(self, depth, _in_loop):
        passes = local(int, self.fresh_name("passes"))
        going = binary(binary(passes, "<", literal(3)), "And", self.comparison(1))
        counting = self.assign(passes, binary(passes, "+", literal(1)))
        text, body = sequence([counting, self.block(depth, in_loop=True)])
        tests_last = self.random.random() < 0.5

        def run(machine):
            with suppress(ExitLoop):
                if tests_last:
                    body(machine)
                while holds(going, machine):
                    body(machine)

        if tests_last:
            return f"Repeat\n{text}\nUntil Not {going.text}", run
        return f"While {going.text}\n{text}\nWend", run

    def goto(self, depth, in_loop):
        label, condition = self.fresh_name("skip"), self.comparison(1)
        text, skipped = self.block(depth, in_loop)
        return (
            f"If {condition.text} Then Goto {label}\n{text}\n.{label}",
            lambda machine: holds(condition, machine) or skipped(machine),
        )

    def gosub(self, depth, _in_loop):
        label = self.fresh_name("routine")
        text, body = self.block(depth)
        self.subroutines.append(f".{label}\n{text}\nReturn")
        return f"Gosub {label}", body

    def reference(self):
        """Return the name of a global variable of the unit's type."""
        return f"g{self.unit}_object{self.random.randrange(3)}"

    def object_change(self):
        a, b, type_name = self.reference(), self.reference(), f"T{self.unit}"

        def set_a(find):
            return lambda machine: machine.globals.update({a: find(machine)})

        def delete(machine):
            if doomed := machine.globals.get(a):
                doomed.alive = False

        def step(machine):
            if start := live(machine.globals.get(b)):
                machine.globals[a] = machine.after(start)

        def insert(machine):
            moved, anchor = live(machine.globals.get(a)), live(machine.globals.get(b))
            if moved and anchor and moved is not anchor:
                machine.objects.remove(moved)
                machine.objects.insert(machine.objects.index(anchor), moved)

        return self.random.choice(
            [
                *[(f"{a} = New {type_name}", set_a(lambda machine: machine.new()))] * 4,
                (f"{a} = Last {type_name}", set_a(lambda machine: machine.last())),
                (f"{a} = {b}", set_a(lambda machine: machine.globals.get(b))),
                (f"If {b} <> Null Then {a} = After {b}", step),
                (f"If {a} <> Null And {b} <> Null Then Insert {a} Before {b}", insert),
                (f"Delete {a}", delete),
            ]
        )

    def field_access(self):
        name, kind = self.reference(), self.random.choice(self.names.kinds)
        field = place(kind, f"{name}\\a_{kind.__name__}", lambda m: (m.globals[name].fields, kind))
        change = self.assign(field, binary(field, "+", self.any(2)))
        text, body = sequence([change, self.print(field)])
        return (
            f"If {name} <> Null\n{text}\nEndIf",
            lambda machine: live(machine.globals.get(name)) and body(machine),
        )

    def for_each(self, depth, _in_loop):
        name = self.reference()
        text, body = self.block(depth, in_loop=True)

        def run(machine):
            machine.globals[name] = machine.after()
            with suppress(ExitLoop):
                while machine.globals[name]:
                    body(machine)
                    if not machine.globals[name]:
                        raise UnsuitableError
                    machine.globals[name] = machine.after(machine.globals[name])

        return f"For {name} = Each T{self.unit}\n{text}\nNext", run
