"""What blitzc has to tell the programmer."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

MAX_ERRORS = 50


class BuildError(Exception):
    """A failure that has no place in the source: a missing file or tool, a full disk."""


class CompileError(Exception):
    """Abandons the statement in hand. Without a message, it follows from an earlier error."""

    def __init__(self, position: int, message: str = "") -> None:
        super().__init__(message)
        self.position = position
        self.message = message


class NotUnderstoodError(CompileError):
    """Bad syntax or an unknown command, either of which may be a habit from another language."""


class InternalError(Exception):
    """Names the place in the source at which the compiler itself failed. Its cause says how."""

    @staticmethod
    def explain(error: BaseException) -> str:
        import traceback

        place = ""
        if isinstance(error, InternalError) and error.__cause__:
            place, error = f" at {error}", error.__cause__
        frame = traceback.extract_tb(error.__traceback__)[-1]
        origin = f"{Path(frame.filename).name}:{frame.lineno}"
        return f"blitzc itself failed{place}, by no fault of the program ({origin}): {error!r}"


def explain_failure(error: Exception) -> str:
    """Return the message for whatever has ended a command."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, BuildError | OSError):
        return str(error)
    return "out of memory" if isinstance(error, MemoryError) else InternalError.explain(error)


class TooManyErrors(Exception):  # noqa: N818
    """Ends the compilation early."""


class Diagnostic(NamedTuple):
    position: int
    severity: str
    message: str
    name: str = ""  # of a warning, which -Werror may have made an error


class Diagnostics:
    def __init__(self, *, stops: bool = True) -> None:
        self.stops = stops  # at MAX_ERRORS
        self.wants_tss = False  # the one error says so, and stands for all the others
        self.not_understood: set[int] = set()  # the positions of such errors
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []

    def report(self, error: CompileError) -> None:
        if error.message:
            self.errors.append(Diagnostic(error.position, "error", error.message))
        if isinstance(error, NotUnderstoodError):
            self.not_understood.add(error.position)
        if self.stops and len(self.errors) >= MAX_ERRORS:
            raise TooManyErrors

    def warn(self, position: int, message: str, name: str) -> None:
        """blitzc.warning_names has the names. The front end drops those that are not wanted."""
        self.warnings.append(Diagnostic(position, "warning", message, name))

    def note(self, position: int, message: str) -> None:
        self.warnings.append(Diagnostic(position, "note", message))

    @property
    def has_failed(self) -> bool:
        return bool(self.errors) or any(each.severity == "error" for each in self.warnings)


def suggestion(name: str, candidates: Iterable[str], cutoff: float = 0.7) -> str:
    """Return the ending of a message that offers the candidate nearest to `name`, if any is."""
    import difflib

    spellings = {candidate.lower(): candidate for candidate in candidates}
    spellings.pop(name.lower(), None)
    nearest = difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=cutoff)
    return f"; did you mean '{spellings[nearest[0]]}'?" if nearest else ""


def nearest_or_all(name: str, known: Sequence[str], plural: str) -> str:
    """As `suggestion`, for a few names in lower case. If none is near, it lists them."""
    if name.lower() in known:
        return f"; did you mean '{name.lower()}'?"
    return suggestion(name, known) or f"; the {plural} are {', '.join(known)}"


def suggested(message: str) -> str | None:
    """Return the name that a message offers, if it ends with a suggestion."""
    match = re.search(r"; did you mean '(.+)'\?$", message)
    return match[1] if match else None
