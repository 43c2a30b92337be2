"""SaveFolder, and ExecFile: what Windows' ShellExecute does with a line, done without a shell."""

import os
import re
import shutil

from blitzrt.encoding import to_system
from blitzrt.native import lib, note, resolve_path
from blitzrt.platform import system
from blitzrt.python_objects import PythonObjects

# As bytes, so that only ASCII has spaces and letter case.
WORD = re.compile(rb'(?:"[^"]*"?|[^\s"])+')
ADDRESS = re.compile(rb"https?://|mailto:|www\.", re.IGNORECASE)
# Programs that games start only to show the document or folder named after them.
WINDOWS_VIEWERS = {b"notepad", b"wordpad", b"write", b"mspaint", b"explorer", b"iexplore"}


def save_folder(name: bytes) -> bytes:
    from blitzrt.save_folder import make_save_folder

    return make_save_folder(name)


def exec_file(command: bytes) -> None:
    words = [word.replace(b'"', b"") for word in WORD.findall(command.partition(b"\0")[0])]
    if not words:
        return
    name, *arguments = words
    try:
        if program := find_program(name):
            system.start_program(program, [as_argument(word) for word in arguments])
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
    """Look beside the program, then along PATH."""
    name = system.program_name(name)
    path = resolve_path(name).absolute()
    if system.is_runnable(path):
        return str(path)
    command = to_system(name)
    return None if re.search(r"[\\/]", command) else shutil.which(command)


def open_document(name: bytes) -> None:
    path = resolve_path(name).absolute()
    if ADDRESS.match(name):
        target = to_system(b"http://" + name if name.lower().startswith(b"www.") else name)
    elif path.suffix.lower() in system.FOREIGN_PROGRAMS or not path.exists():
        note(f"ExecFile finds no {system.NAME} program or document named {to_system(name)}")
        return
    else:
        target = str(path)
    if lib.bb_settings.headless:
        note(f"ExecFile does not open {target} in a headless run")
    elif missing := system.open_on_desktop(target):
        note(f"ExecFile needs {missing}")


def free_python_object(python_objects: PythonObjects, handle: int) -> None:
    python_objects.free(handle)
