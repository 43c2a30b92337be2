"""Which commands a program can get to."""

from dataclasses import fields

from blitzc import typed
from blitzc.commands import Command


def reachable_commands(program: typed.Program) -> list[Command]:
    """Leave out those that only uncalled functions use, as in the Include file of a library."""
    commands: dict[str, Command] = {}
    entered: set[typed.Function] = set()
    pending: list[object] = [program.main]
    while pending:
        match part := pending.pop():
            case list():
                pending += part
            case Command():
                commands[part.name] = part
            case typed.Function() if part not in entered:
                entered.add(part)
                pending += part.body
            case typed.Statement() | typed.Branch() | typed.Expression():
                pending += (getattr(part, field.name) for field in fields(part))
    return list(commands.values())
