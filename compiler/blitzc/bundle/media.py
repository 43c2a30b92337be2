"""The author's own files, which --media names."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from blitzc.bundle.layout import RUNTIME, Files
from blitzc.diagnostics import BuildError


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
