"""Writing a file so that a failure leaves the older one whole."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` if all goes well."""
    if path.exists() and not path.is_file():  # /dev/null or a pipe, which must stay what it is
        # A linker needs a file that it can map.
        with tempfile.TemporaryDirectory(prefix="blitzc-") as folder:
            yield (draft := Path(folder, "output"))
            path.write_bytes(draft.read_bytes())
        return
    draft = path.with_name(f".{path.name[:200]}.{os.urandom(4).hex()}")
    try:
        draft.touch()
    except OSError as error:
        error.filename = str(path)
        raise
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
