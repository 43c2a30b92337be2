"""ExecFile: what Windows' ShellExecute does with a command line, done without a shell."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from blitzrt.encoding import to_system
from blitzrt.host import Host
from blitzrt.native import lib, note, resolve_path

# As bytes, so that only ASCII has spaces and letter case.
WORD = re.compile(rb'(?:"[^"]*"?|[^\s"])+')
ADDRESS = re.compile(rb"https?://|mailto:|www\.", re.IGNORECASE)
WINDOWS_PROGRAMS = {".exe", ".com", ".bat", ".cmd", ".scr", ".msi"}
# Programs that games start only to show the document or folder named after them.
WINDOWS_VIEWERS = {b"notepad", b"wordpad", b"write", b"mspaint", b"explorer", b"iexplore"}


def exec_file(_host: Host, command: bytes) -> None:
    words = [word.replace(b'"', b"") for word in WORD.findall(command.partition(b"\0")[0])]
    if not words:
        return
    name, *arguments = words
    try:
        if program := find_program(name):
            subprocess.Popen([program, *map(as_argument, arguments)])
        elif arguments and name.lower().removesuffix(b".exe") in WINDOWS_VIEWERS:
            open_document(b" ".join(arguments))
        else:
            open_document(name)
    except OSError as error:
        note(f"ExecFile cannot start {to_system(name)}: {error.strerror}")


def as_argument(word: bytes) -> str:
    """As everywhere, a file that has the very bytes for its name comes first."""
    return os.fsdecode(word) if os.path.lexists(word) else to_system(word)


def find_program(name: bytes) -> str | None:
    """Look beside the program, then along PATH. "editor.exe" stands for "editor"."""
    name = re.sub(rb"(?i)\.exe$", b"", name)
    path = resolve_path(name).absolute()
    if is_runnable(path):
        return str(path)
    command = to_system(name)
    return None if re.search(r"[\\/]", command) else shutil.which(command)


def is_runnable(path: Path) -> bool:
    """Files from Windows are often all marked executable, so the content has to agree."""
    if not (path.is_file() and os.access(path, os.X_OK | os.R_OK)):
        return False
    with path.open("rb") as file:
        return file.read(4).startswith((b"\x7fELF", b"#!"))


def open_document(name: bytes) -> None:
    path = resolve_path(name).absolute()
    if ADDRESS.match(name):
        target = to_system(b"http://" + name if name.lower().startswith(b"www.") else name)
    elif path.suffix.lower() in WINDOWS_PROGRAMS or not path.exists():
        note(f"ExecFile finds no Linux program or document named {to_system(name)}")
        return
    else:
        target = str(path)
    if lib.bb_settings.headless:
        note(f"ExecFile does not open {target} in a headless run")
    elif opener := shutil.which("xdg-open"):
        subprocess.Popen([opener, target])
    else:
        note(f"ExecFile needs xdg-open for {target}. On Debian or Ubuntu: apt install xdg-utils")
