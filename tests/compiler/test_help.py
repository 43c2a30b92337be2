"""The reference explains what is declared, and nothing else."""

from collections import Counter

from blitzc.commands import Commands
from blitzc.help import FOLDER, Topic, explain, group_named, topics_for
from blitzc.help.pages import command_pages

COMMANDS = {command.name: command for command in Commands().values()}
GROUPS = {path.stem: group_named(path.stem) for path in FOLDER.glob("*.toml")}


def names_in(topics):
    return [name for topic in topics for name in topic.names]


def parameters_of(command):
    return {parameter.name for parameter in command.parameters}


def test_every_group_has_a_file():
    assert GROUPS.keys() == {command.group for command in COMMANDS.values()}


def test_every_parameter_is_explained():
    missing = [
        f"{command.group}.toml: {command.name} {name}"
        for command in COMMANDS.values()
        for name in parameters_of(command).difference(names_in(explain(command).parameters))
    ]
    assert missing == []


def test_entries_name_commands_of_their_group_once():
    written = Counter(
        (name, command) for name, group in GROUPS.items() for command in names_in(group.entries)
    )
    assert not written - Counter((command.group, command.name) for command in COMMANDS.values())


def test_entries_explain_parameters_of_their_commands_once():
    for entry in (entry for group in GROUPS.values() for entry in group.entries):
        declared = {name for each in entry.names for name in parameters_of(COMMANDS[each])}
        assert not Counter(names_in(entry.parameters)) - Counter(declared), entry.names


def test_what_a_group_shares_is_needed():
    for name, group in GROUPS.items():
        needed = {
            parameter
            for command in COMMANDS.values()
            if command.group == name
            for parameter in parameters_of(command)
            if parameter not in names_in(group.entry_of(command).parameters)
        }
        assert not Counter(names_in(group.parameters)) - Counter(needed), name


def test_the_first_topic_of_a_name_wins():
    topics = [Topic(["y"], "own", {}), Topic(["x", "y", "z", "w"], "shared", {})]
    assert topics_for(["x", "y", "z"], topics) == [
        Topic(["x", "z"], "shared", {}),
        Topic(["y"], "own", {}),
    ]


def test_the_pages_have_every_command():
    pages = {name: "\n".join(lines) for name, lines in command_pages().items()}
    for command in COMMANDS.values():
        assert f"[`{command.name}`]" in pages["commands.md"]
        assert f"`{command.signature()}`" in pages[f"commands/{command.group}.md"]
