"""The calls to make, from the declarations in include/blitz/commands."""

import random
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from blitzc.commands import DECLARATION, HEADERS, PARAMETER
from tools.misuse.arguments import Parameter, fitting, ordinary, unfitting

NEEDS = {"CreateNetPlayer": "HostNetGame", "RecvNetMsg": "HostNetGame", "HostIP": "CountHostIPs"}


class Command(NamedTuple):
    name: str
    kind: str  # CORE, ENGINE or PYTHON
    group: str
    parameters: tuple[Parameter, ...]


class Call(NamedTuple):
    command: Command
    arguments: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.command.name}({', '.join(self.arguments)})"


Case = list[Call]
"""Calls that share the things they name. What they leave is then drawn, moved and picked."""


@cache
def declared_commands() -> list[Command]:
    commands = []
    for header in sorted(HEADERS.glob("*.h")):
        for match in DECLARATION.finditer(header.read_text()):
            name, group = match["name"], header.stem
            parameters = tuple(
                Parameter(name, group, c_type[2:].removesuffix("Handle"), *rest)
                for c_type, *rest in PARAMETER.findall(match["parameters"])
            )
            commands.append(Command(name, match["kind"], group, parameters))
    return commands


def fitting_call(command: Command) -> Call:
    return Call(command, tuple(map(fitting, command.parameters)))


def bad_calls(command: Command) -> Iterator[Call]:
    """Give each bad value to one parameter at a time, and to all that it suits at once."""
    good = fitting_call(command).arguments
    choices = [unfitting(parameter) for parameter in command.parameters]
    lists = [
        (*good[:place], value, *good[place + 1 :])
        for place, values in enumerate(choices)
        for value in values
    ]
    for value in dict.fromkeys(value for values in choices for value in values):
        pairs = zip(good, choices, strict=True)
        lists.append(tuple(value if value in values else own for own, values in pairs))
    return (Call(command, arguments) for arguments in dict.fromkeys(lists) if arguments != good)


def single_cases(commands: list[Command]) -> Iterator[Case]:
    """For each command, the fitting call and then every bad one."""
    by_name = {command.name: command for command in declared_commands()}
    for command in commands:
        before = [fitting_call(by_name[NEEDS[command.name]])] if command.name in NEEDS else []
        yield from ([*before, call] for call in (fitting_call(command), *bad_calls(command)))


def random_case(commands: list[Command], seed: int, length: int) -> Case:
    """Commands of a few groups, so that they meet one another's results."""
    chance = random.Random(seed)
    groups = sorted({command.group for command in commands})
    groups = chance.sample(groups, min(4, len(groups)))

    def argument(parameter: Parameter) -> str:
        values = chance.choice([[], [], ordinary(parameter), unfitting(parameter)])
        return chance.choice(values or [fitting(parameter)])

    chosen = chance.choices([command for command in commands if command.group in groups], k=length)
    return [Call(command, tuple(map(argument, command.parameters))) for command in chosen]
