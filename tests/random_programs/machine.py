"""The state of a program that the reference evaluator is running."""

from collections import defaultdict

from random_programs.reference import UnsuitableError

MAX_STEPS = 3000


class ExitLoop(Exception):  # noqa: N818
    pass


class ReturnValue(Exception):  # noqa: N818
    pass


class Object:
    def __init__(self):
        self.alive = True
        self.fields = {}


def live(reference):
    """A deleted object equals Null."""
    return reference if reference and reference.alive else None


class Machine:
    def __init__(self):
        self.globals = {}
        self.locals = {}
        self.arrays = defaultdict(dict)
        self.objects = []  # deleted ones keep their places
        self.output = []
        self.steps = 0

    def step(self):
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise UnsuitableError

    def new(self):
        self.objects.append(Object())
        return self.objects[-1]

    def after(self, reference=None):
        """Return the next live object; given none, the first."""
        start = self.objects.index(reference) + 1 if reference else 0
        return next(filter(live, self.objects[start:]), None)

    def last(self):
        return next(filter(live, reversed(self.objects)), None)
