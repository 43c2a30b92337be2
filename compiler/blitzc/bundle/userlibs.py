"""The libraries that a program calls, and those that they import in turn."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path, PureWindowsPath

from blitzc import platform
from blitzc.bundle.host import Supply
from blitzc.bundle.layout import Files
from blitzc.commands import Command
from blitzc.platform import Target
from blitzc.platform.bundling import NoLibraryError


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
            shortcoming, imports = bundler.shortcoming(path, target), bundler.imports_of(path)
        except NoLibraryError:
            shortcoming, imports = f"is not a library for {target.system.title()}", []
        if shortcoming:
            warnings.append(f"{path} {shortcoming}")
        beside = {found.name.lower(): found for found in libraries_in(path.parent, target)}
        for name in (name for name in imports if not bundler.is_systems_own(name)):
            if found := beside.get(name.lower()) or supply.spare_library(name):
                if (companion := place.with_name(found.name)) not in files:
                    files[companion] = found
                    places.append(companion)
            else:
                warnings.append(f"players need {name}, which {path} imports; put it beside that")
    return files


def called_files(
    commands: Collection[Command], main: Path, target: Target, warnings: list[str]
) -> Files:
    suffix, bundler = target.library_suffix, platform.bundler(target)
    files: Files = {}
    if any(command.name == "CallDLL" for command in commands):  # which may name any of them
        for folder in (main.parent / "userlibs", main.parent):
            files |= {Path("userlibs", path.name): path for path in libraries_in(folder, target)}
    bindings = (command.binding for command in commands if command.binding)
    for library, decls_folder in sorted({(b.library, b.decls_folder) for b in bindings}):
        written = PureWindowsPath(library)
        stem = re.sub(r"(?i)\.dll$", "", written.name)
        is_its_name = re.compile(rf"(?i)(lib)?{re.escape(stem)}({re.escape(suffix)})?").fullmatch
        inside = Path(*written.parent.parts)
        place = Path(os.path.normpath("userlibs" / inside))
        if written.anchor or ".." in place.parts:
            continue
        own = {
            place / path.name: path
            for folder in (decls_folder, main.parent)
            for path in libraries_in(folder / inside, target)
            if is_its_name(path.name)
        }
        is_expected = stem.strip() and not bundler.DISTRIBUTES_LIBRARIES
        if is_expected and not own and not bundler.is_systems_own(stem + suffix):
            warnings.append(f"the program calls {stem}{suffix}, which was not found")
        files |= own
    return files


def libraries_in(folder: Path, target: Target) -> Iterator[Path]:
    is_library = platform.bundler(target).is_library
    return (path for path in sorted(folder.glob("*")) if is_library(path) and path.is_file())
