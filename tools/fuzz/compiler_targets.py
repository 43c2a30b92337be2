"""The compiler's readers. Each later stage is far slower, so it gets a share of the inputs."""

import difflib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from zlib import crc32

from blitzc import backend, driver, project, typed, units
from blitzc.commands import Command
from blitzc.diagnostics import BuildError, Diagnostics, TooManyErrors
from blitzc.dialects import TSS
from blitzc.formatter import Setting, SyntaxErrors, formatted
from blitzc.front_end import Checks, reword, run_stages, working_on_trees
from blitzc.installation import NO_INSTALLATION
from blitzc.parser import Reader
from blitzc.platform import machine
from blitzc.source import Sources, text_of
from blitzc.userlibs import built_in_commands, parse_decls, stand_in_of
from tools.fuzz import compiler_seeds
from tools.fuzz.target import Target, saved

SOURCE, DECLS = Path("input.bb"), Path("input.decls")
# One input in so many goes on to each of these stages, if it gets that far.
EXPLAINED, FORMATTED, CALLED, LOWERED, VERIFIED = 4, 16, 32, 16, 64

# Looking for the nearest of all commands would take most of the time. Any name will do.
vars(difflib)["get_close_matches"] = lambda _word, names, *_, **__: list(islice(names, 1))


def is_among(one_in: int, data: bytes) -> bool:
    """The same for the same bytes, so that a finding can be replayed."""
    return (crc32(data) >> 1) % one_in == 0


@cache
def few_commands() -> dict[str, Command]:
    """Those that the seeds name, since each unknown name is held against all that there are."""
    words, every = compiler_seeds.words(), built_in_commands()
    return {key: every[key] for key in every if key in words}


@working_on_trees()
def checked(
    sources: Sources, commands: Mapping[str, Command], checks: Checks
) -> typed.Program | None:
    """As front_end.typed_program, without its search for userlibs."""
    diagnostics, program = Diagnostics(), None
    reader = Reader(sources, diagnostics, debug=checks.debug)
    with suppress(TooManyErrors):
        program = run_stages(reader, commands, diagnostics, checks).globals.program
    if checks.warnings:
        reword(diagnostics, reader, reader.tokens.values(), commands, checks)
        for diagnostic in diagnostics.errors + diagnostics.warnings:
            sources.render(diagnostic)
    return None if diagnostics.has_failed else program


def compiles(
    data: bytes, commands: Mapping[str, Command], dialect: str | None, share_by: bytes
) -> bool:
    checks = Checks(["all"] if is_among(EXPLAINED, share_by) else [], bool(crc32(share_by) & 1))
    sources = Sources(SOURCE, dialect=dialect, read=lambda _: data)
    if not (program := checked(sources, commands, checks)):
        return False
    if is_among(LOWERED, share_by):
        target = machine.native_target()
        options = driver.Options(target, checks.debug, installation=NO_INSTALLATION)
        module = driver.translate(program, sources, options)
        if is_among(VERIFIED, share_by):
            backend.load(units.whole_program(module, optimise=False))
    return True


def compile_source(data: bytes, dialect: str | None = None) -> bool:
    with suppress(BuildError):
        if is_among(FORMATTED, data):
            check_formatter(data, Setting(dialect))
        return compiles(data, few_commands(), dialect, data)
    return False


def check_formatter(data: bytes, setting: Setting) -> None:
    try:
        once = formatted(SOURCE, data, setting)
    except SyntaxErrors:
        return
    # In any order, since `=<` becomes `<=`.
    before, after = (sorted(b"".join(each.lower().split())) for each in (data, once))
    assert before == after, "formatting adds or loses a character"
    assert formatted(SOURCE, once, setting) == once, "formatting it again changes it"


def sources(blocks: list[bytes], dialect: str | None = None) -> list[bytes]:
    def is_whole(line: bytes) -> bool:
        alone = Sources(SOURCE, dialect=dialect, read=lambda _: line)
        return bool(checked(alone, few_commands(), Checks()))

    programs = compiler_seeds.programs(is_tss=dialect == TSS)
    return [*blocks, *programs, *filter(is_whole, compiler_seeds.lines(programs))]


def declare(data: bytes) -> bool:
    try:
        commands = {each.name.lower(): each for each in parse_decls(text_of(data), DECLS, Path())}
    except BuildError:
        return False
    if is_among(CALLED, data):
        calls = ""
        for command in commands.values():
            stand_in_of(command)
            calls += f"{command.name}({','.join('1' * len(command.parameters))})\n"
        with suppress(BuildError):
            compiles(calls.encode(), commands, None, data)
    return True


@cache
def make_project() -> None:
    Path("gfx").mkdir(exist_ok=True)
    saved(b"", "gfx/icon.png")
    saved(b"", "main.bb")


def read_settings(data: bytes) -> bool:
    make_project()
    saved(data, project.FILE)
    with suppress(BuildError):
        return bool(project.find_project(None))
    return False


TARGETS = {
    "source": Target(partial(sources, compiler_seeds.BLOCKS), compile_source, is_text=True),
    "tss": Target(
        partial(sources, compiler_seeds.DIRECTIVES, TSS),
        partial(compile_source, dialect=TSS),
        is_text=True,
    ),
    "decls": Target(compiler_seeds.declarations, declare, is_text=True),
    "toml": Target(compiler_seeds.settings, read_settings, is_text=True),
}
