"""With --windows, the tests that run a program run it under Wine. No other test is repeated."""

import inspect
import tomllib
from contextlib import ExitStack
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import pytest

import systems
from tools import wine

TESTS = Path(__file__).parent
BUILDERS = {"Blitz", "gallery", "systems"}


def pytest_addoption(parser):
    parser.addoption("--windows", action="store_true", help="run the programs under Wine")


def pytest_configure(config):
    if config.getoption("windows"):
        if not wine.is_installed():
            raise pytest.UsageError("--windows needs Wine and Xvfb")
        exit_stack = ExitStack()
        config.add_cleanup(exit_stack.close)
        systems.current = systems.Windows(exit_stack)


def pytest_collection_modifyitems(config, items):
    is_wanted = concerns_windows if systems.on_windows() else is_for_every_system
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)
    for item in items if systems.on_windows() else []:
        if reason := exception_for(item):
            item.add_marker(pytest.mark.skip(reason=reason))


def is_for_every_system(item):
    return not item.path.is_relative_to(TESTS / "windows")


def concerns_windows(item):
    return exception_for(item) or runs_a_program(item)


def runs_a_program(item):
    if item.get_closest_marker("runs_no_program"):
        return False
    definitions = item._fixtureinfo.name2fixturedefs.values()
    fixtures = (each.func for overriding in definitions for each in overriding)
    return not is_for_every_system(item) or any(map(builds, [item.function, *fixtures]))


@cache
def builds(function):
    """Whether it names one of the BUILDERS, or a function of its own module that does."""
    names, home = names_in(function.__code__), function.__module__
    others = filter(inspect.isfunction, map(function.__globals__.get, names))
    helpers = (each for each in others if each is not function and each.__module__ == home)
    return bool(names & BUILDERS) or any(map(builds, helpers))


def names_in(code):
    return set(code.co_names).union(*map(names_in, filter(inspect.iscode, code.co_consts)))


def exception_for(item):
    name = f"{item.path.relative_to(TESTS)}::{item.name}"
    for pattern, reason in exceptions():
        if fnmatchcase(name, pattern.replace("[", "[[]") + "*"):
            return reason
    return None


@cache
def exceptions():
    groups = tomllib.loads((TESTS / "windows/exceptions.toml").read_text())["exception"]
    return [(pattern, group["reason"]) for group in groups for pattern in group["tests"]]
