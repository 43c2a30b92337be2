"""The libraries that a program calls, and those that they import in turn."""

import filecmp
import os
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import filterfalse
from pathlib import Path, PureWindowsPath

from blitzc import platform
from blitzc.bundle.host import Supply
from blitzc.bundle.layout import Files, name_clash
from blitzc.commands import Binding, Command
from blitzc.platform import Target
from blitzc.platform.bundling import NoLibraryError
from blitzc.userlibs import stand_in_of


def userlib_files(
    commands: Collection[Command], main: Path, supply: Supply, warnings: list[str]
) -> Files:
    """Those that are not the author's own are left to the player's system."""
    target, bundler = supply.target, platform.bundler(supply.target)
    files = called_files(commands, main, target, warnings)
    places = list(files)
    for place in places:  # which grows meanwhile
        path = files[place]
        try:
            if shortcoming := bundler.shortcoming(path, target):
                warnings.append(f"{path} {shortcoming}")
            add_libraries(files, imported_files(place, path, supply, warnings), target)
            add_libraries(files, delayed_files(place, path, main, target), target)
        except NoLibraryError:
            warnings.append(f"{path} is not a library for {target.system.title()}")
        places += list(files)[len(places) :]
    return files


def add_libraries(files: Files, more: Files, target: Target) -> None:
    """Any copy of a compiler's runtime serves."""
    is_compilers_own = platform.bundler(target).is_compilers_own
    for place, path in more.items():
        other = files.setdefault(place, path)
        is_served = other == path or is_compilers_own(place.name.lower())
        if not is_served and not filecmp.cmp(other, path, shallow=False):
            raise name_clash(other.parent, path.parent, "libraries", place.name)


def imported_files(place: Path, library: Path, supply: Supply, warnings: list[str]) -> Files:
    bundler, beside = platform.bundler(supply.target), by_name(library.parent, supply.target)
    files: Files = {}
    for name in filterfalse(bundler.is_systems_own, bundler.imports_of(library)):
        if found := beside.get(name.lower()) or supply.spare_library(name):
            files[place.with_name(found.name)] = found
        else:
            warnings.append(f"players need {name}, which {library} imports; put it beside that")
    if files and not bundler.looks_beside_itself(library):
        advice = "link it with -Wl,-rpath,'$ORIGIN'"
        warnings.append(f"{library} does not look beside itself for what it imports; {advice}")
    return files


def delayed_files(place: Path, library: Path, main: Path, target: Target) -> Files:
    """One that is not at hand gets no warning, since the library may never need it."""
    bundler = platform.bundler(target)
    beside, at_home = by_name(library.parent, target), by_name(main.parent, target)
    files: Files = {}
    for name in filterfalse(bundler.is_systems_own, bundler.delayed_imports_of(library)):
        if found := beside.get(name):  # which the library may load by its path
            files[place.with_name(found.name)] = found
        if found := found or at_home.get(name):
            files[Path(found.name)] = found
    return files


def by_name(folder: Path, target: Target) -> dict[str, Path]:
    return {path.name.lower(): path for path in libraries_in(folder, target)}


def called_files(
    commands: Collection[Command], main: Path, target: Target, warnings: list[str]
) -> Files:
    suffix, bundler = target.library_suffix, platform.bundler(target)
    files: Files = {}
    if any(command.name == "CallDLL" for command in commands):  # which may name any of them
        for folder in (main.parent / "userlibs", main.parent):
            files |= {Path("userlibs", path.name): path for path in libraries_in(folder, target)}
    lacking = set()
    for command in commands:
        if not (binding := command.binding) or binding.is_python:
            continue
        own = own_builds(binding, main, target)
        if stand_in_of(command):
            own = {place: path for place, path in own.items() if not is_old_dll(path, target)}
        elif not own and not bundler.DISTRIBUTES_LIBRARIES and is_brought_along(binding, target):
            lacking.add(stem_of(binding) + suffix)
        add_libraries(files, own, target)
    warnings += (f"the program calls {name}, which was not found" for name in sorted(lacking))
    return dict(sorted(files.items()))


def unprovided(
    commands: Iterable[Command], main: Path, target: Target
) -> Iterator[tuple[Command, Binding]]:
    """Yield those with no stand-in, and no library of the author's or of the system's."""
    for command in sorted(commands, key=lambda command: (command.group, command.name)):
        binding = command.binding
        is_native = not (command.calls_python or stand_in_of(command))
        if binding and is_native and is_brought_along(binding, target):
            own = own_builds(binding, main, target).values()
            if not any(is_loadable(path, target) for path in own):
                yield command, binding


def is_brought_along(binding: Binding, target: Target) -> bool:
    stem, suffix = stem_of(binding), target.library_suffix
    names = stem, stem + suffix, f"lib{stem}{suffix}"
    return bool(stem) and not any(map(platform.bundler(target).is_systems_own, names))


@cache
def is_loadable(path: Path, target: Target) -> bool:
    try:
        return not platform.bundler(target).shortcoming(path, target)
    except NoLibraryError:
        return False


def is_old_dll(path: Path, target: Target) -> bool:
    return path.suffix.lower() == ".dll" and not is_loadable(path, target)


def stem_of(binding: Binding) -> str:
    return re.sub(r"(?i)\.dll$", "", PureWindowsPath(binding.library).name).strip()


def own_builds(binding: Binding, main: Path, target: Target) -> Files:
    written, suffix = PureWindowsPath(binding.library), re.escape(target.library_suffix)
    is_its_name = re.compile(rf"(?i)(lib)?{re.escape(stem_of(binding))}({suffix})?").fullmatch
    inside = Path(*written.parent.parts)
    place = Path(os.path.normpath("userlibs" / inside))
    if written.anchor or ".." in place.parts:
        return {}
    return {
        place / path.name: path
        for folder in (binding.decls_folder, main.parent)
        for path in libraries_in(folder / inside, target)
        if is_its_name(path.name)
    }


def libraries_in(folder: Path, target: Target) -> Iterator[Path]:
    is_library = platform.bundler(target).is_library
    return (path for path in sorted(folder.glob("*")) if is_library(path) and path.is_file())
