"""The author's own files: media, and the libraries that the program calls."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path, PureWindowsPath

from blitzc.bundle.host import RUNTIME, Files
from blitzc.commands import Command
from blitzc.diagnostics import BuildError
from blitzc.platform import Target


def media_files(media: Sequence[Path], main: Path) -> Files:
    """Folders are listed too: a game may expect an empty one to save into."""
    files: Files = {}
    for path in media:
        place = media_place(path, main)
        files |= {place / found.relative_to(path): found for found in contents(path)}
    return files


def media_place(path: Path, main: Path) -> Path:
    """Return where in the bundle it goes: where it is as seen from the source."""
    if not path.exists():
        raise BuildError(f"--media {path} does not exist")
    folder, found = main.parent.resolve(), path.parent.resolve() / path.name
    if path.name in ("", "..") or not found.is_relative_to(folder) or found == folder:
        raise BuildError(f"--media {path} must name something inside the source's folder")
    place = found.relative_to(folder)
    if place.parts[0] == RUNTIME:
        raise BuildError(f"--media {path}: the bundle needs the name {RUNTIME} for itself")
    return place


def contents(path: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Yield it and all below it. Links are followed, since players lack what they lead to."""
    if not path.is_dir() and not path.is_file():
        raise BuildError(f"--media: {path} is neither a file nor a folder")
    if path.resolve() in above:
        raise BuildError(f"--media: {path} links to a folder above itself")
    yield path
    for entry in sorted(path.iterdir()) if path.is_dir() else []:
        yield from contents(entry, (*above, path.resolve()))


def userlib_files(commands: Collection[Command], main: Path, target: Target) -> Files:
    """Those that are not the author's own are left to the player's system."""
    suffix = target.library_suffix
    files: Files = {}
    if any(command.name == "CallDLL" for command in commands):  # which may name any of them
        for folder in (main.parent / "userlibs", main.parent):
            libraries = (path for path in folder.glob(f"*{suffix}*") if suffix in path.suffixes)
            files |= {Path("userlibs", path.name): path for path in libraries}
    for binding in {command.binding for command in commands if command.binding}:
        written = PureWindowsPath(binding.library)
        stem = re.escape(re.sub(r"(?i)\.dll$", "", written.name))
        is_its_name = re.compile(rf"(lib)?{stem}({re.escape(suffix)})?", re.IGNORECASE).fullmatch
        inside = Path(*written.parent.parts)
        place = Path(os.path.normpath("userlibs" / inside))
        if written.anchor or ".." in place.parts:
            continue
        for folder in (binding.decls_folder, main.parent):
            found = (folder / inside).glob(f"*{suffix}*")
            files |= {place / path.name: path for path in found if is_its_name(path.name)}
    return files
