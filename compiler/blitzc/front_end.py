"""From sources to the typed tree, for the compiler and for editors alike."""

import gc
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from blitzc import syntax, typed, warning_names
from blitzc.checker import Scopes, check
from blitzc.checker.scope import Globals
from blitzc.commands import Command
from blitzc.datatypes import VOID
from blitzc.diagnostics import Diagnostic, Diagnostics, TooManyErrors
from blitzc.fingerprints import take_fingerprints
from blitzc.lexer import Token
from blitzc.parser import Parser, Reader
from blitzc.parser.older_reading import (
    doubtful_numbers,
    warn_of_older_reading,
    without_typed_numbers,
)
from blitzc.source import Sources
from blitzc.userlibs import StrayDecls, with_userlibs

# A chain such as a + b + c + ... is as deep as it is long.
RECURSION_LIMIT = 2_000_000


class Checks(NamedTuple):
    warnings: Sequence[str] = ()  # what follows each -W
    debug: bool = False
    userlibs: Sequence[Path] = ()
    fingerprints: bool = False

    @property
    def lints(self) -> bool:
        severities = warning_names.severities(self.warnings)
        return any(severities[name] for name in warning_names.TRAPS + warning_names.STRICT)


class Analysis(NamedTuple):
    """All that is known of a program, however broken it is."""

    sources: Sources
    checks: Checks
    diagnostics: Diagnostics
    reader: Reader
    tree: syntax.Program
    globals: Globals
    scopes: Scopes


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
def typed_program(
    sources: Sources, diagnostics: Diagnostics, checks: Checks
) -> typed.Program | None:
    """Return the program, unless it has errors."""
    commands = with_userlibs(sources.main.path, checks.userlibs)
    reader, program = Reader(sources, diagnostics, debug=checks.debug), None
    with suppress(TooManyErrors):
        analysis = run_stages(reader, commands, diagnostics, checks)
        program = analysis.globals.program
        if checks.fingerprints and not diagnostics.errors:
            functions = {node: each.function for node, each in analysis.scopes.functions.items()}
            take_fingerprints(analysis.reader, analysis.tree, functions, analysis.globals)
    reword(diagnostics, reader, reader.tokens.values(), commands, checks)
    return None if diagnostics.has_failed else program


@working_on_trees()
def analyse(sources: Sources, checks: Checks) -> Analysis:
    """For editors: the stages of `typed_program`, which go on to the end whatever the errors."""
    commands = with_userlibs(sources.main.path, checks.userlibs)
    diagnostics = Diagnostics(stops=False)
    reader = Reader(sources, diagnostics, debug=checks.debug)
    analysis = run_stages(reader, commands, diagnostics, checks)
    reword(diagnostics, reader, reader.tokens.values(), commands, checks)
    return analysis


def run_stages(
    reader: Reader, commands: Mapping[str, Command], diagnostics: Diagnostics, checks: Checks
) -> Analysis:
    reader.read(reader.sources.main)
    if doubtful := doubtful_numbers(reader, commands):
        older = without_typed_numbers(reader)
        if predates_typed_numbers(older, commands, checks):
            reader = older
            warn_of_older_reading(doubtful, diagnostics)
    return parse_and_check(reader, commands, diagnostics, checks)


def predates_typed_numbers(older: Reader, commands: Mapping[str, Command], checks: Checks) -> bool:
    trial = Diagnostics(stops=False)
    called = parse_and_check(older, commands, trial, checks).globals.program.commands.values()
    return not trial.errors and not any(command.is_intrinsic for command in called)


def parse_and_check(
    reader: Reader, commands: Mapping[str, Command], diagnostics: Diagnostics, checks: Checks
) -> Analysis:
    sources = reader.sources
    sources.warn_of_undeclared_utf8(diagnostics)
    tree = Parser(reader, commands, diagnostics).parse_program()
    program = typed.Program(typed.Function("", 0, 0, VOID), reader.pragmas)
    advise = StrayDecls([file.path for file in sources.files]).advice
    shared = Globals(program, commands, advise, is_tss=sources.is_tss, debug=checks.debug)
    if tree.checkable:
        scopes = check(tree, shared, diagnostics)
    else:  # further errors would only follow from those in the syntax
        shared.advise = None
        scopes = check(tree, shared, Diagnostics(stops=False))
    if checks.lints and not diagnostics.errors:
        from blitzc.lints import Linter

        linter = Linter(scopes, sources, diagnostics)
        linter.main_program(tree.main)
        for node, scope in scopes.functions.items():
            linter.function(node, scope)
    return Analysis(sources, checks, diagnostics, reader, tree, shared, scopes)


def reword(
    diagnostics: Diagnostics,
    reader: Reader,
    files: Iterable[list[Token]],
    commands: Mapping[str, Command],
    checks: Checks,
) -> None:
    """Leave in `errors` and `warnings` just what is to be shown."""
    diagnostics.warnings = list(wanted(diagnostics.warnings, reader.sources, checks))
    if diagnostics.errors:
        from blitzc.habits import explain_habits
        from blitzc.parser.tss_signs import first_sign_of_tss

        if not reader.sources.is_tss and (sign := first_sign_of_tss(files, reader, commands)):
            diagnostics.errors, diagnostics.warnings, diagnostics.wants_tss = [sign], [], True
        else:
            explain_habits(reader.sources, diagnostics)


def wanted(warnings: list[Diagnostic], sources: Sources, checks: Checks) -> Iterator[Diagnostic]:
    """A comment with -Wno-name turns a warning off for its line."""
    severities = warning_names.severities(checks.warnings)
    for warning in warnings:
        if not warning.name:
            yield warning
        elif severity := severities[warning.name]:
            file, _ = sources.locate(warning.position)
            rest = file.between(warning.position, file.line_end(warning.position))
            if f"-Wno-{warning.name}" not in rest.partition(";")[2]:
                yield warning._replace(severity=severity)
