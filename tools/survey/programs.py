"""Tells the programs under a folder from the files that they include."""

from pathlib import Path

from blitzc.owners import Owners


def find_programs(folder: Path) -> list[Path]:
    """Return, relative to the folder, each source that no other one includes."""
    sources = {path: path.resolve() for path in folder.rglob("*.[bB][bB]") if path.is_file()}
    owners, included = Owners({}, None), set()
    for path, main in sources.items():
        included |= owners.includes_in(path.parent, None).program(main) - {main}
    return sorted(
        path.relative_to(folder) for path, main in sources.items() if main not in included
    )
