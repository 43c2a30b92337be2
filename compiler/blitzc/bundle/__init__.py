"""A folder that runs without Python or blitzc: the executable, its media, and the host."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from blitzc import driver, typed
from blitzc.bundle import host
from blitzc.bundle.media import media_files, userlib_files
from blitzc.bundle.needs import needs_of, suffixes_of
from blitzc.diagnostics import BuildError
from blitzc.outputs import replacing_folder
from blitzc.platform import Target
from blitzc.source import Sources

# Lists what blitzc put beside the runtime. No folder without it is ever replaced.
CONTENTS = Path(host.RUNTIME, "contents.txt")


def write_bundle(
    program: typed.Program,
    sources: Sources,
    options: driver.Options,
    output: Path,
    media: Sequence[Path],
) -> None:
    output, main = output.resolve(), sources.main.path
    commands = program.commands.values()
    check_output(output, [*(file.path for file in sources.files), *media])
    files = userlib_files(commands, main, options.target) | media_files(media, main)
    check_output(output, list(files.values()))
    executable = executable_name(main, files, options.target)

    with replacing_folder(output) as draft:
        (draft / host.RUNTIME).mkdir()
        installation = host.BUNDLED_WITHOUT_HOST
        if driver.needs_host(program):
            suffixes = suffixes_of(files, (file.text for file in sources.files))
            installation = host.copy_host(draft, needs_of(commands, suffixes), options.target)
        options = options._replace(installation=installation)
        driver.build(program, sources, options, draft / executable)
        for place, path in files.items():
            copy_entry(path, draft / place)
        places = (executable, *files)
        (draft / CONTENTS).write_bytes(b"".join(os.fsencode(place) + b"\n" for place in places))
        if (output / CONTENTS).is_file():
            keep_additions(output, draft)


def executable_name(main: Path, files: host.Files, target: Target) -> Path:
    """A media folder may be called as the source is."""
    name, taken = main.stem, {place.parts[0] for place in files}
    while name + target.executable_suffix in taken:
        name += ".run"
    return Path(name + target.executable_suffix)


def check_output(output: Path, inputs: list[Path]) -> None:
    if not output.parent.is_dir():
        raise BuildError(f"-o {output}: there is no folder {output.parent}")
    is_empty = output.is_dir() and not any(output.iterdir())
    if output.exists() and not is_empty and not (output / CONTENTS).is_file():
        raise BuildError(f"-o {output} exists, and is not a bundle")
    for path in inputs:
        if path.resolve().is_relative_to(output):
            raise BuildError(f"-o {output} holds {path}, which would be lost")
        if output.is_relative_to(path.resolve()):
            raise BuildError(f"-o {output} lies inside the media folder {path}")


def copy_entry(path: Path, target: Path, *, follow_symlinks: bool = True) -> None:
    """Of a folder, only the folder itself."""
    if path.is_dir() and (follow_symlinks or not path.is_symlink()):
        target.mkdir(parents=True, exist_ok=True)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target, follow_symlinks=follow_symlinks)


def keep_additions(older: Path, draft: Path) -> None:
    """Carry over what the author or the game has put into the older bundle, such as saves."""
    written = {Path(os.fsdecode(line)) for line in (older / CONTENTS).read_bytes().splitlines()}
    written |= {folder for place in written for folder in place.parents}
    for path in older.rglob("*"):
        place = path.relative_to(older)
        if place.parts[0] != host.RUNTIME and place not in written and not (draft / place).exists():
            copy_entry(path, draft / place, follow_symlinks=False)
