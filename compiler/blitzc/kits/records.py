"""What conda packages say of themselves, once they are unpacked into one prefix."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

# Holds a folder for each package, whose `info` has its licences and the list of its files.
FOLDER = "conda-records"


def licences(prefix: Path, files: Iterable[Path]) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the terms of each package that one of these files is from."""
    wanted = {file.relative_to(prefix).as_posix() for file in files if file.is_relative_to(prefix)}
    for record in sorted((prefix / FOLDER).iterdir()):
        listed = json.loads((record / "info" / "paths.json").read_bytes())["paths"]
        if any(entry["_path"] in wanted for entry in listed):
            texts = sorted((record / "info" / "licenses").glob("*"))
            plain = (path for path in texts if path.suffix.lower() not in (".rtf", ".docx"))
            yield record.name, b"\n".join(path.read_bytes() for path in plain)
