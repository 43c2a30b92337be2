"""The warnings that can only be given once all of a program is checked, and has no errors."""

from blitzc import syntax
from blitzc.checker import Scopes
from blitzc.checker.scope import Scope
from blitzc.diagnostics import Diagnostics
from blitzc.lints.flow import Flow
from blitzc.lints.media import Media
from blitzc.lints.variables import warn_of_variables
from blitzc.source import Sources


class Linter:
    def __init__(self, scopes: Scopes, sources: Sources, diagnostics: Diagnostics) -> None:
        self.main = scopes.main
        self.diagnostics = diagnostics
        self.media = Media(scopes, sources, diagnostics)

    def main_program(self, body: syntax.Block) -> None:
        Flow(self.main, self.diagnostics).completes(body)
        self.names_in(self.main)

    def function(self, node: syntax.Function, scope: Scope) -> None:
        Flow(scope, self.diagnostics).warn_of_function(node)
        self.names_in(scope)

    def names_in(self, scope: Scope) -> None:
        warn_of_variables(scope, self.main, self.diagnostics)
        self.media.warn_of_missing(scope)
