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
from blitzc.lowering.context import Mode
from blitzc.lowering.module import Module
from blitzc.objects import compile_program
from blitzc.outputs import replacing
from blitzc.platform import Executable, Identity, Target, Toolchain
from blitzc.source import Sources
from blitzc.userlibs import stand_in_of

# In characters. A smaller program is lowered in less time than its IR takes to store and load.
REMEMBER_ABOVE = 100_000


class Options(NamedTuple):
    target: Target
    debug: bool = False
    quiet: bool = False
    profile: bool = False
    installation: Installation | None = None  # if not the one that is running
    identity: Identity = Identity()
    watch: bool = False

    @property
    def mode(self) -> Mode:
        return Mode(self.debug, self.profile, self.watch)


def analyse(
    sources: Sources,
    diagnostics: Diagnostics,
    *,
    warnings: Sequence[str] = (),
    debug: bool = False,
    userlibs: Sequence[Path] = (),
    fingerprints: bool = False,
) -> typed.Program | None:
    """Return the typed program, unless it has errors."""
    return typed_program(sources, diagnostics, Checks(warnings, debug, userlibs, fingerprints))


def needs_host(program: typed.Program, target: Target) -> bool:
    """The stand-ins for the system's own DLLs do not count, since the real ones are there."""
    commands = program.commands.values()
    if any(command.is_hosted for command in commands):
        return True
    dlls = {f"{stand_in.dll}.dll" for stand_in in map(stand_in_of, commands) if stand_in}
    return any(not platform.bundler(target).is_systems_own(dll) for dll in dlls)


def has_host(program: typed.Program, options: Options) -> bool:
    """A watched program always has one, since the host applies the patches."""
    return options.watch or needs_host(program, options.target)


@working_on_trees()
def translate(program: typed.Program, sources: Sources, options: Options) -> Module:
    host = options.installation
    if host is None:
        host = installation.this_installation() if has_host(program, options) else NO_INSTALLATION
    settings = options.target, host._asdict(), options.mode
    is_large = sources.files[-1].end > REMEMBER_ABOVE
    # Frames hold the numbers of lines, which an edit moves.
    if options.debug or options.watch or not (is_large and program.main.fingerprint):
        return lower(program, sources, *settings)
    from blitzc.lowered_cache import remembered

    with remembered(program, (sources.main.path.resolve(), *settings)) as functions:
        return lower(program, sources, *settings, functions)


def write_ir(program: typed.Program, sources: Sources, options: Options, output: Path) -> None:
    from blitzc.backend import final_ir

    unit = units.whole_program(translate(program, sources, options), optimise=not options.debug)
    text = final_ir(unit)
    with replacing(output) as draft:
        draft.write_text(text)


def build(program: typed.Program, sources: Sources, options: Options, output: Path) -> Module:
    module = translate(program, sources, options)
    pieces = units.divide(module, optimise=not options.debug)
    objects = compile_program(module, pieces, quiet=options.quiet)
    kind = Executable(
        has_host(program, options), program.is_graphical, options.debug, options.identity
    )
    tools = toolchain(options.target)
    with replacing(output) as draft:
        platform.linker(options.target).link(objects, draft, kind, options.target, tools)
    return module


def toolchain(target: Target) -> Toolchain:
    if not platform.linker(target).needs_zig(target):
        return Toolchain(blitznative.LIB)
    from blitzc.kits import downloads, native

    return Toolchain(native.libraries(target), downloads.zig(), native.c_library(target))
