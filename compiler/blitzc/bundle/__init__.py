"""A folder that runs without Python or blitzc: the executable, its media, and the host."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from blitzc import driver, typed
from blitzc.bundle import host
from blitzc.diagnostics import BuildError
from blitzc.source import Sources

# Every bundle has this file, and no folder without it is ever replaced.
MARKER = Path(host.RUNTIME, "README.txt")
MARKER_TEXT = "This folder was written by blitzc. The program beside it needs all of it.\n"


def write_bundle(
    program: typed.Program,
    sources: Sources,
    options: driver.Options,
    output: Path,
    media: Sequence[Path],
) -> None:
    output, main = output.resolve(), sources.main.path
    check_output(output, [file.path for file in sources.files], media)
    places = {path: media_place(path, main) for path in media}
    with replacing_folder(output) as draft:
        (draft / MARKER).parent.mkdir()
        (draft / MARKER).write_text(MARKER_TEXT)
        installation = host.BUNDLED_WITHOUT_HOST
        if driver.needs_host(program):
            installation = host.copy_host(draft, program.commands.values())
        driver.build(
            program, sources, options._replace(installation=installation), draft / main.stem
        )
        for path, place in places.items():
            (draft / place).parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir():
                shutil.copytree(path, draft / place, dirs_exist_ok=True)
            else:
                shutil.copy(path, draft / place)


def check_output(output: Path, sources: list[Path], media: Sequence[Path]) -> None:
    if not output.parent.is_dir():
        raise BuildError(f"-o {output}: there is no folder {output.parent}")
    is_replaceable = (output / MARKER).is_file() or (output.is_dir() and not any(output.iterdir()))
    if output.exists() and not is_replaceable:
        raise BuildError(f"-o {output} exists, and is not a bundle")
    for path in (*sources, *media):
        if path.resolve().is_relative_to(output):
            raise BuildError(f"-o {output} holds {path}, which would be lost")
        if output.is_relative_to(path.resolve()):
            raise BuildError(f"-o {output} lies inside the media folder {path}")


def media_place(path: Path, main: Path) -> Path:
    """Return where in the bundle it goes: where it is as seen from the source."""
    if not path.exists():
        raise BuildError(f"--media {path} does not exist")
    folder, found = main.parent.resolve(), path.parent.resolve() / path.name
    if path.name in ("", "..") or not found.is_relative_to(folder) or found == folder:
        raise BuildError(f"--media {path} must name something inside the source's folder")
    place = found.relative_to(folder)
    if place.parts[0] in (main.stem, host.RUNTIME):
        raise BuildError(f"--media {path}: the bundle needs the name {place.parts[0]} for itself")
    return place


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `folder` if all goes well."""
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as beside:
        draft, older = Path(beside, "draft"), Path(beside, "older")
        draft.mkdir()
        yield draft
        try:
            if folder.exists():
                folder.rename(older)
            draft.rename(folder)
        finally:
            if older.exists() and not folder.exists():
                older.rename(folder)
