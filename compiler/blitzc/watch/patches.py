"""From one version of a program to the next: a patch, or the reason why there can be none."""

from typing import NamedTuple

from blitzc import installation, lowering, typed, units
from blitzc.driver import Options
from blitzc.fingerprints import shapes_of
from blitzc.front_end import working_on_trees
from blitzc.lowering import layout, watching
from blitzc.lowering.data import flags_of
from blitzc.lowering.module import Effort
from blitzc.source import Sources

# In characters of IR. A larger patch is not optimised, to arrive in good time.
OPTIMISE_UP_TO = 40_000
# The runtime's flags that an edit of a function can change, and what a message calls them.
FLAGS = {
    "bb_is_graphical": "whether the program opens a window",
    "bb_is_for_blitz3d": "whether the program calls a DLL that has a stand-in",
    "bb_holds_undeclared_utf8": "whether the program has strings in UTF-8",
}


class Version(NamedTuple):
    program: typed.Program
    sources: Sources
    options: Options


class Patch(NamedTuple):
    code: bytes  # an object file
    entry: str
    exports: list[str]  # the variables that later patches may use
    functions: list[str]
    lines_before: int  # code on a later line is the patch's own


def reason_to_restart(old: Version, new: Version) -> str | None:
    if old.options != new.options:
        return "the project's settings have changed"
    if old.program.main.fingerprint == new.program.main.fingerprint:
        then, now = flags_of(old.program, old.sources), flags_of(new.program, new.sources)
        changed = (words for flag, words in FLAGS.items() if then[flag] != now[flag])
        return next((f"the edit changes {words}" for words in changed), None)
    before = shapes_of(old.program)
    for subject, shape in shapes_of(new.program).items():
        if before.get(subject, shape) != shape:
            return f"{subject} changed"
    return "the main program has changed, or a Const or a function's parameters that it uses"


class Running:
    """What a running program holds, patches included."""

    def __init__(self, version: Version, variables: set[str]) -> None:
        self.version = version
        self.variables = variables
        program, line_of = version.program, version.sources.program_line
        # The lines as they were compiled, which errors go on to report.
        self.landmarks = list(map(line_of, program.landmarks))
        self.bodies = [(line_of(each.position), each.unique_name) for each in program.functions]
        self.line_count = line_of(version.sources.files[-1].end)

    @working_on_trees()
    def patch_to(self, version: Version) -> Patch:
        from blitzc.backend import object_code

        program, sources, options = version
        known = {each.fingerprint for each in self.version.program.functions}
        changed = [each for each in program.functions if each.fingerprint not in known]
        mode = options.mode._replace(lines_before=self.line_count)
        host = installation.this_installation()._asdict()
        context = lowering.begin(program, sources, options.target.for_patches(), host, mode)
        module = context.module
        code = [symbol for each in changed for symbol in lowering.define(context, each)]
        variables = sorted(module.shared.keys() - code - self.variables)
        bodies = self.bodies + [(context.line_of(f.position), f.unique_name) for f in changed]
        entry = watching.define_apply(module, changed, self.stretches(version, bodies))

        is_small = sum(module.shared[name].size for name in code) <= OPTIMISE_UP_TO
        effort = Effort.FULL if is_small and not options.debug else Effort.NONE
        unit = units.assemble(module, [*code, *variables, entry], "internal", effort)
        code_bytes, _ = object_code(unit)  # first, so that a failure leaves all as it was
        self.version, self.bodies = version, bodies
        self.line_count = context.line_of(sources.files[-1].end)
        self.variables.update(variables)
        exports = [name.removeprefix("@") for name in variables]
        names = [each.name for each in changed]
        return Patch(code_bytes, entry.removeprefix("@"), exports, names, mode.lines_before)

    def stretches(
        self, version: Version, bodies: list[tuple[int, str]]
    ) -> list[tuple[str, int, int]]:
        """Return, as BBSourceFiles, where the lines of all code are in the files now."""
        program, sources, _ = version
        starts = {each.unique_name: each.position for each in program.functions}
        positions = dict(zip(self.landmarks, program.landmarks, strict=True))
        positions |= {line: starts[name] for line, name in bodies if name in starts}
        stretches, previous = [], None
        for line, position in sorted(positions.items()):
            file, line_now = sources.locate(position)
            if previous != (previous := (file.start, line - line_now)):
                stretches.append((layout.path_text(file.path), line - 1, line_now - 1))
        return stretches
