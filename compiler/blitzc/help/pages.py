"""The reference as Markdown: an index, and a page for each group of commands."""

import re
from collections.abc import Iterable, Iterator

from blitzc.commands import Command, Commands
from blitzc.help import Entry, Group, Topic, group_named, topics_for
from blitzc.source import SHIPPED_FOLDER

GENERATED = (
    "<!-- ./dev format writes this from include/blitz/commands and compiler/blitzc/help. -->"
)

INTRODUCTION = """\
This page lists every command. Each name leads to the command's parameters, flags and errors, on a
page that begins with what its whole group shares. `Abs`, `Sgn`, `Int`, `Float`, `Str` and `Pi` are
not commands, but [part of the language](language.md#abs-sgn-int-float-str-and-pi).

A name that ends in `$` is a string, one in `#` a float, and a plain one an int. `%%`, `##` and a
name after a colon give the [other number types](numbers.md). A command with parentheses returns a
value. A parameter with `=` may be left out, and then has that value. Blitz3D lacks the commands
marked *new*.

These rules hold unless a command says otherwise:

- A parameter that says whether to do something takes 0 for no, and any other number for yes. A
  command that tells whether something is so gives 1 or 0.
- A bank, an image, an entity and the like are each named by a handle, which is an int. A handle
  that is 0, freed or of another kind is an error. Freeing or closing 0 does nothing.
- An error [stops the program](errors.md#runtime-errors) with a message that names the command. Some
  mistakes are survived instead, and a debug build, made with `-d`, warns of them.
- A file's name may have either slash and any letter case, as
  [on Windows](files-and-system.md#paths).

The numbers of modes and flags also have [names](language.md#named-constants), such as
`BB_TEXTURE_ALPHA`, in files that a program can include."""

SCAN_CODES = """
## Scan codes

Each key is named by what a US keyboard has in its place. After `Include "<keys.bb>"`, a program can
write `BB_KEY_` and that name, such as `BB_KEY_ESCAPE`, instead of the number.
"""
KEYS_IN_A_ROW = 4


def command_pages() -> dict[str, Iterator[str]]:
    """Return the lines of each page, by its path in the manual."""
    groups: dict[str, list[Command]] = {}
    for command in sorted(Commands().values(), key=lambda command: command.group):
        groups.setdefault(command.group, []).append(command)
    pages = {page_of(name): group_page(name, commands) for name, commands in groups.items()}
    return pages | {"commands.md": index(groups)}


def page_of(group_name: str) -> str:
    return f"commands/{group_name}.md"


def heading_of_page(title: str) -> str:
    """MkDocs names a page after its heading only if nothing comes before that."""
    return f"# {title}\n\n{GENERATED}"


def index(groups: dict[str, list[Command]]) -> Iterator[str]:
    yield f"{heading_of_page('Commands')}\n\n{INTRODUCTION}"
    for name, commands in groups.items():
        group = group_named(name)
        yield f"\n## {group.title}\n"
        rows = []
        for command in commands:
            anchor = "-".join(group.entry_of(command).names).lower()
            link = f"[`{command.name}`]({page_of(name)}#{anchor}){mark_of(command)}"
            rows.append([link, command.documentation])
        yield from table(["Command", "What it does"], rows)


def group_page(name: str, commands: list[Command]) -> Iterator[str]:
    group = group_named(name)
    yield f"{heading_of_page(group.title)}\n\n{group.about}\n"
    yield "[The index](../commands.md) has the rules that all commands share."
    if group.parameters:
        yield "\nThese parameters mean the same throughout, unless a command says otherwise."
        yield from parameter_tables(group.parameters)
    by_name = {command.name: command for command in commands}
    for entry in entries_in_order(group, commands):
        yield from section(group, entry, [by_name[each] for each in entry.names])
    if name == "input":
        yield from scan_codes()


def entries_in_order(group: Group, commands: list[Command]) -> Iterable[Entry]:
    return {entry.names[0]: entry for entry in map(group.entry_of, commands)}.values()


def section(group: Group, entry: Entry, commands: list[Command]) -> Iterator[str]:
    yield f"\n## {', '.join(entry.names)}"
    for command in commands:
        yield f"\n`{command.signature()}`{mark_of(command)}\n\n{command.documentation}"
    if entry.about:
        yield f"\n{entry.about}"
    names = [parameter.name for command in commands for parameter in command.parameters]
    if entry.parameters:
        yield from parameter_tables(topics_for(names, entry.parameters))
    own = {name for topic in entry.parameters for name in topic.names}
    for topic in topics_for((name for name in names if name not in own), group.parameters):
        if topic.values:
            yield f"\nThe values of {label_of(topic)} are [at the top](#{group.title.lower()})."
    for label, topic in entry.outcomes.items():
        yield f"\n**{label}:** {topic.text}"
        yield from value_table("Value", topic)


def mark_of(command: Command) -> str:
    return " *new*" if command.is_extension else ""


def label_of(topic: Topic) -> str:
    return ", ".join(f"`{name}`" for name in topic.names)


def parameter_tables(topics: list[Topic]) -> Iterator[str]:
    yield ""
    yield from table(["Parameter", "Meaning"], ([label_of(each), each.text] for each in topics))
    for topic in topics:
        yield from value_table(label_of(topic), topic)


def value_table(heading: str, topic: Topic) -> Iterator[str]:
    if topic.values:
        yield ""
        yield from table([heading, "Meaning"], topic.values.items())


def scan_codes() -> Iterator[str]:
    keys = re.findall(r"BB_KEY_(\w+) = (\d+)", (SHIPPED_FOLDER / "keys.bb").read_text("utf-8"))
    keys += [("", "")] * (-len(keys) % KEYS_IN_A_ROW)
    height = len(keys) // KEYS_IN_A_ROW
    rows = ([cell for key in keys[row::height] for cell in key] for row in range(height))
    yield SCAN_CODES
    yield from table(["Key", "Code"] * KEYS_IN_A_ROW, rows)


def table(headings: list[str], rows: Iterable[Iterable[str]]) -> Iterator[str]:
    yield f"| {' | '.join(headings)} |"
    yield "|---" * len(headings) + "|"
    for row in rows:
        yield "| {} |".format(" | ".join(cell.replace("|", r"\|") for cell in row))
