"""Writes a small game to start from."""

import json
from pathlib import Path

from blitzc.diagnostics import BuildError

TEMPLATE = Path(__file__).with_name("template")
# Packaging tools would obey or drop files with these names.
HIDDEN = {"editorconfig", "gitignore", "vscode"}


def write_new_project(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BuildError(f"--new {folder}: that exists already, and is no empty folder")
    name = folder.resolve().name.encode(errors="replace").decode()
    for source in sorted(filter(Path.is_file, TEMPLATE.rglob("*"))):
        parts = source.relative_to(TEMPLATE).parts
        path = folder.joinpath(*(f".{part}" if part in HIDDEN else part for part in parts))
        path.parent.mkdir(parents=True, exist_ok=True)
        text = source.read_text("utf-8")
        text = text.replace('"{name}"', json.dumps(name, ensure_ascii=False))
        path.write_text(text.replace("{title}", name.replace('"', "'")), "utf-8")
