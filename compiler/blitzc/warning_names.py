"""The names of the warnings, and how options choose among them."""

from collections.abc import Iterable

from blitzc.diagnostics import nearest_or_all

DEFAULT = (
    "dotted-field",
    "ignored-pragma",
    "infinity-variable",
    "literal-out-of-range",
    "older-reading",
    "unbalanced-directive",
    "unclosed-comment",
    "undeclared-encoding",
    "unguarded-null",
)
TRAPS = (
    "dead-code",
    "imprecise-constant",
    "inout-parameter-unwritten",
    "lost-fraction",
    "missing-media",
    "missing-parentheses",
    "missing-return",
    "misspelt-variable",
    "not-global",
    "shadowed-global",
    "unclosed-string",
    "unread-variable",
    "unwritten-variable",
)
# Good programs do these on purpose.
STRICT = ("float-to-int", "implicit-return", "shadowing-parameter")
NAMES = DEFAULT + TRAPS + STRICT
GROUPS = {"traps": TRAPS, "all": NAMES}
ERROR = "error"


def parse(option: str) -> tuple[bool, bool, str]:
    """Return whether it turns on, whether it is about errors, and its name, which may be ""."""
    rest = option.removeprefix("no-")
    is_error = rest == ERROR or rest.startswith(f"{ERROR}=")
    return rest == option, is_error, rest.partition("=")[2] if is_error else rest


def problem_with(option: str) -> str | None:
    """An option is what follows -W."""
    name = parse(option)[2]
    if name in NAMES or name in GROUPS or option.removeprefix("no-") == ERROR:
        return None
    advice = nearest_or_all(name, (*GROUPS, ERROR, *sorted(NAMES)), "names")
    return f"there is no warning '{name}'{advice}"


def severities(options: Iterable[str]) -> dict[str, str | None]:
    """Return "warning", "error" or None for each name.

    As in GCC, a name wins over a group, and otherwise the later option wins."""
    shown = {name: name in DEFAULT for name in NAMES}
    fatal = dict.fromkeys(NAMES, False)
    for is_on, is_error, name in sorted(map(parse, options), key=lambda each: each[2] in NAMES):
        for each in GROUPS.get(name, [name]) if name else NAMES:
            if is_error:
                fatal[each] = is_on
            if not is_error or (name and is_on):
                shown[each] = is_on
    return {name: (ERROR if fatal[name] else "warning") if shown[name] else None for name in NAMES}
