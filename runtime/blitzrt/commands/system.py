"""ExecFile: what Windows' ShellExecute does with a command line, done without a shell."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from blitzrt.host import Host
from blitzrt.native import lib, note, resolve_path

WORD = re.compile(r'(?:"[^"]*"?|[^\s"])+')
ADDRESS = re.compile(r"https?://|mailto:|www\.", re.IGNORECASE)
WINDOWS_PROGRAMS = {".exe", ".com", ".bat", ".cmd", ".scr", ".msi"}
# Programs that games start only to show the document or folder named after them.
WINDOWS_VIEWERS = {"notepad", "wordpad", "write", "mspaint", "explorer", "iexplore"}


def exec_file(_host: Host, command: bytes) -> None:
    line = os.fsdecode(command.partition(b"\0")[0])
    words = [word.replace('"', "") for word in WORD.findall(line)]
    if not words:
        return
    name, *arguments = words
    try:
        if program := find_program(name):
            subprocess.Popen([program, *arguments])
        elif arguments and name.lower().removesuffix(".exe") in WINDOWS_VIEWERS:
            open_document(" ".join(arguments))
        else:
            open_document(name)
    except OSError as error:
        note(f"ExecFile cannot start {name}: {error.strerror}")


def find_program(name: str) -> str | None:
    """Look beside the program, then along PATH. "editor.exe" stands for "editor"."""
    name = re.sub(r"(?i)\.exe$", "", name)
    path = resolve_path(os.fsencode(name)).absolute()
    if is_runnable(path):
        return str(path)
    return None if re.search(r"[\\/]", name) else shutil.which(name)


def is_runnable(path: Path) -> bool:
    """Files from Windows are often all marked executable, so the content has to agree."""
    if not (path.is_file() and os.access(path, os.X_OK | os.R_OK)):
        return False
    with path.open("rb") as file:
        return file.read(4).startswith((b"\x7fELF", b"#!"))


def open_document(name: str) -> None:
    path = resolve_path(os.fsencode(name)).absolute()
    if ADDRESS.match(name):
        target = f"http://{name}" if name.lower().startswith("www.") else name
    elif path.suffix.lower() in WINDOWS_PROGRAMS or not path.exists():
        note(f"ExecFile finds no Linux program or document named {name}")
        return
    else:
        target = str(path)
    if lib.bb_settings.headless:
        note(f"ExecFile does not open {target} in a headless run")
    elif opener := shutil.which("xdg-open"):
        subprocess.Popen([opener, target])
    else:
        note(f"ExecFile needs xdg-open for {target}. On Debian or Ubuntu: apt install xdg-utils")
