"""Writing so that a failure or a signal leaves the older output whole, and nothing else."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from blitzc.diagnostics import BuildError
from blitzc.signals import holding_signals, interruptible
from blitzc.source import Sources

SOURCE_SUFFIXES = (".bb", ".decls")
LETTERS_IN_DRAFTS = 50  # of the output's name. Each may take four bytes, and a name has 255


def check_output(output: Path, sources: Sources) -> None:
    is_source = output.exists() and any(output.samefile(file.path) for file in sources.files)
    if is_source or output.suffix.lower() in SOURCE_SUFFIXES:
        raise BuildError(f"-o {output} names a source file")
    if output.is_dir():
        raise BuildError(f"-o {output} names a folder")
    if not output.parent.is_dir():
        raise BuildError(f"-o {output}: there is no folder {output.parent}")


@contextmanager
def scratch_folder(prefix: str = "blitzc-", parent: Path | None = None) -> Iterator[Path]:
    with (
        holding_signals() as held,
        tempfile.TemporaryDirectory(prefix=prefix, dir=parent) as folder,
        interruptible(held),
    ):
        yield Path(folder)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` if all goes well.

    Signals wait for the writing: a linker that outlived the build would make the draft again.
    """
    if path.exists() and not path.is_file():  # /dev/null or a pipe, which must stay what it is
        with scratch_folder() as folder:  # a linker needs a file that it can map
            with holding_signals():
                yield (draft := folder / "output")
            path.write_bytes(draft.read_bytes())
        return
    draft = path.with_name(f".{path.name[:LETTERS_IN_DRAFTS]}.{os.urandom(4).hex()}")
    with holding_signals() as held:
        try:
            draft.touch()
        except OSError as error:
            error.filename = str(path)
            raise
        try:
            yield draft
            if not held:
                draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `folder` if all goes well."""
    with scratch_folder(f".{folder.name[:LETTERS_IN_DRAFTS]}.", folder.parent) as beside:
        draft, older = beside / "draft", beside / "older"
        draft.mkdir()
        yield draft
        with holding_signals():
            try:
                if folder.exists():
                    folder.rename(older)
                draft.rename(folder)
            finally:
                if older.exists() and not folder.exists():
                    older.rename(folder)
