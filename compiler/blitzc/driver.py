"""The order of the stages."""

import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import blitznative
from blitzc import installation, platform, typed, units
from blitzc.checker import check
from blitzc.diagnostics import Diagnostics, TooManyErrors
from blitzc.installation import NO_INSTALLATION, Installation
from blitzc.lowering import lower
from blitzc.lowering.module import Module
from blitzc.objects import compile_program
from blitzc.outputs import replacing
from blitzc.parser import Reader, parse
from blitzc.platform import Executable, Identity, Target, Toolchain
from blitzc.source import Sources
from blitzc.userlibs import StrayDecls, stand_in_of, with_userlibs

# A chain such as a + b + c + ... is as deep as it is long.
RECURSION_LIMIT = 2_000_000


class Options(NamedTuple):
    target: Target
    debug: bool = False
    quiet: bool = False
    profile: bool = False
    installation: Installation | None = None  # if not the one that is running
    identity: Identity = Identity()


@contextmanager
def working_on_trees() -> Iterator[None]:
    """Allow deep recursion, and hold back the cycle collector, which would take half the time."""
    limit, collects = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(RECURSION_LIMIT)
    gc.disable()
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if collects:
            gc.enable()


@working_on_trees()
def analyse(
    sources: Sources,
    diagnostics: Diagnostics,
    *,
    warn: bool = False,
    debug: bool = False,
    userlibs: Sequence[Path] = (),
) -> typed.Program | None:
    """Return the typed program, unless it has errors."""
    program = reader = None
    commands = with_userlibs(sources.main.path, userlibs)
    with suppress(TooManyErrors):
        reader = Reader(sources, diagnostics, debug=debug)
        tree = parse(reader, commands, diagnostics)
        if tree.checkable:
            strays = StrayDecls([file.path for file in sources.files])
            program = check(
                tree,
                commands,
                diagnostics,
                warn=warn,
                advise=strays.advice,
                is_tss=sources.is_tss,
                debug=debug,
            )
    if warn:
        diagnostics.warnings += diagnostics.lints
    if diagnostics.errors:
        from blitzc.habits import explain_habits
        from blitzc.parser.tss_signs import first_sign_of_tss

        if reader and not sources.is_tss and (sign := first_sign_of_tss(reader, commands)):
            diagnostics.errors, diagnostics.warnings = [sign], []
        else:
            explain_habits(sources, diagnostics)
        return None
    return program


def needs_host(program: typed.Program, target: Target) -> bool:
    """A program without one calls the DLLs of Windows itself, and so stays a single file."""
    commands = program.commands.values()
    if any(command.is_hosted for command in commands):
        return True
    dlls = {f"{stand_in.dll}.dll" for stand_in in map(stand_in_of, commands) if stand_in}
    return any(not platform.bundler(target).is_systems_own(dll) for dll in dlls)


@working_on_trees()
def translate(program: typed.Program, sources: Sources, options: Options) -> Module:
    host = options.installation
    if host is None:
        is_hosted = needs_host(program, options.target)
        host = installation.this_installation() if is_hosted else NO_INSTALLATION
    return lower(
        program,
        sources,
        options.target,
        host._asdict(),
        debug=options.debug,
        profile=options.profile,
    )


def write_ir(program: typed.Program, sources: Sources, options: Options, output: Path) -> None:
    from blitzc.backend import final_ir

    unit = units.whole_program(translate(program, sources, options), optimise=not options.debug)
    text = final_ir(unit)
    with replacing(output) as draft:
        draft.write_text(text)


def build(program: typed.Program, sources: Sources, options: Options, output: Path) -> None:
    module = translate(program, sources, options)
    pieces = units.divide(module, optimise=not options.debug)
    objects = compile_program(module, pieces, quiet=options.quiet)
    is_hosted = needs_host(program, options.target)
    kind = Executable(is_hosted, program.is_graphical, options.debug, options.identity)
    tools = toolchain(options.target)
    with replacing(output) as draft:
        platform.linker(options.target).link(objects, draft, kind, options.target, tools)


def toolchain(target: Target) -> Toolchain:
    if not platform.linker(target).needs_zig(target):
        return Toolchain(blitznative.LIB)
    from blitzc.kits import downloads, native

    return Toolchain(native.libraries(target), downloads.zig(), native.c_library(target))
