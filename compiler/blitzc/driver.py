"""The order of the stages."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import blitznative
from blitzc import installation, platform, typed, units
from blitzc.diagnostics import Diagnostics
from blitzc.front_end import Checks, typed_program, working_on_trees
from blitzc.installation import NO_INSTALLATION, Installation
from blitzc.lowering import lower
from blitzc.lowering.module import Module
from blitzc.objects import compile_program
from blitzc.outputs import replacing
from blitzc.platform import Executable, Identity, Target, Toolchain
from blitzc.source import Sources
from blitzc.userlibs import stand_in_of


class Options(NamedTuple):
    target: Target
    debug: bool = False
    quiet: bool = False
    profile: bool = False
    installation: Installation | None = None  # if not the one that is running
    identity: Identity = Identity()


def analyse(
    sources: Sources,
    diagnostics: Diagnostics,
    *,
    warnings: Sequence[str] = (),
    debug: bool = False,
    userlibs: Sequence[Path] = (),
) -> typed.Program | None:
    """Return the typed program, unless it has errors."""
    return typed_program(sources, diagnostics, Checks(warnings, debug, userlibs))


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
