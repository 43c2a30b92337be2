"""A folder that runs without Python or blitzc: the executable, its media, and the host."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from blitzc import driver, platform, typed
from blitzc.bundle import host, python_modules
from blitzc.bundle.from_kit import Kit
from blitzc.bundle.from_machine import ThisMachine
from blitzc.bundle.layout import CONTENTS, RUNTIME, Files
from blitzc.bundle.media import media_files
from blitzc.bundle.missing import missing_media
from blitzc.bundle.needs import needs_of, suffixes_of
from blitzc.bundle.textures import write_compressed_copies
from blitzc.bundle.userlibs import userlib_files
from blitzc.diagnostics import BuildError
from blitzc.kits import store
from blitzc.outputs import replacing_folder
from blitzc.platform import Target, machine
from blitzc.source import Sources

# Windows forbids these, and a game has one name on every system.
NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*]')


def write_bundle(
    program: typed.Program,
    sources: Sources,
    options: driver.Options,
    output: Path,
    media: Sequence[Path],
    *,
    packages: Sequence[str] = (),
    compress_textures: bool = False,
) -> None:
    write = partial(
        write_from, program, sources, options, output.resolve(), media, packages, compress_textures
    )
    try:
        warnings = write(Kit(platform.portable(options.target)))
        store.prune()
    except store.UnavailableError as error:
        lender = platform.lender()
        if not lender or options.target != machine.native_target():
            raise
        warnings = write(ThisMachine(lender))
        reach = f"The bundle is made of this machine's parts, so players need {lender.reach()}"
        warnings.append(f"{error}\n{reach}")
    for warning in warnings:
        print(f"blitzc: warning: {warning}", file=sys.stderr)


def write_from(
    program: typed.Program,
    sources: Sources,
    options: driver.Options,
    output: Path,
    media: Sequence[Path],
    packages: Sequence[str],
    compress_textures: bool,
    supply: host.Supply,
) -> list[str]:
    """Return the warnings."""
    main, commands, target = sources.main.path, program.commands.values(), supply.target
    check_output(output, [*(file.path for file in sources.files), *media])
    warnings: list[str] = []
    files = userlib_files(commands, main, supply, warnings) | media_files(media, main)
    modules = python_modules.own_files(commands)
    files |= modules
    check_output(output, list(files.values()))
    executable = executable_name(options.identity.name, main, files, target)
    warnings += platform.bundler(target).name_clashes([executable, *files])
    warnings += missing_media(sources, files)

    with replacing_folder(output) as draft:
        installation = host.BUNDLED_WITHOUT_HOST
        if driver.needs_host(program, target):
            suffixes = suffixes_of(files, (file.text for file in sources.files))
            needs = needs_of(commands, suffixes, target.system, sources.encoding)
            calls_python = any(command.calls_python for command in commands)
            listed = supply.listed_packages(packages) if packages and calls_python else []
            warnings += python_modules.unprovided(commands, modules, listed)
            installation = host.copy_host(draft, needs, listed, supply)
            if compress_textures and "wgpu" in needs.packages:
                write_compressed_copies(files, sources, draft, output)
        options = options._replace(target=target, installation=installation)
        driver.build(program, sources, options, draft / executable)
        for place, path in files.items():
            copy_entry(path, draft / place)
        if files or driver.needs_host(program, target) or not platform.system_by_suffix(executable):
            write_contents(draft, [executable, *files])
        if written := contents_of(output):
            keep_additions(output, written, draft)
    return warnings


def write_contents(bundle: Path, places: list[Path]) -> None:
    (bundle / RUNTIME).mkdir(exist_ok=True)
    (bundle / CONTENTS).write_bytes(b"".join(os.fsencode(p.as_posix()) + b"\n" for p in places))


def contents_of(folder: Path) -> set[Path]:
    """Return what blitzc put beside the runtime: nothing, unless the folder is a bundle."""
    if (folder / CONTENTS).is_file():
        return {Path(os.fsdecode(line)) for line in (folder / CONTENTS).read_bytes().splitlines()}
    # A console program that its suffix marks is one file with no list, and is known by its bytes.
    mark = host.BUNDLED_WITHOUT_HOST.bundled_libraries.encode()
    programs = [
        path for path in folder.glob("*") if platform.system_by_suffix(path) and path.is_file()
    ]
    is_lone = len(programs) == 1 and mark in programs[0].read_bytes()
    return {Path(programs[0].name)} if is_lone else set()


def executable_name(title: str, main: Path, files: Files, target: Target) -> Path:
    """A media folder may be called as the program is."""
    name = " ".join(NOT_IN_NAMES.sub(" ", title).split()).strip(". ") or main.stem
    taken = {RUNTIME, *(place.parts[0] for place in files)}
    while name + target.executable_suffix in taken:
        name += ".run"
    return Path(name + target.executable_suffix)


def check_output(output: Path, inputs: list[Path]) -> None:
    if not output.parent.is_dir():
        raise BuildError(f"-o {output}: there is no folder {output.parent}")
    is_empty = output.is_dir() and not any(output.iterdir())
    if output.exists() and not is_empty and not contents_of(output):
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


def keep_additions(older: Path, written: set[Path], draft: Path) -> None:
    """Carry over what the author or the game has put into the older bundle, such as saves."""
    written = written | {folder for place in written for folder in place.parents}
    for path in older.rglob("*"):
        place = path.relative_to(older)
        if place.parts[0] != RUNTIME and place not in written and not (draft / place).exists():
            copy_entry(path, draft / place, follow_symlinks=False)
