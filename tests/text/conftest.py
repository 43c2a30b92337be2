import os
import subprocess
import textwrap

import pytest

import systems


@pytest.fixture
def run(tmp_path):
    """Saves a source in an encoding, builds it and returns what it prints, in that encoding."""

    def run(source, encoding, *arguments, declared=True, folder=tmp_path, **variables):
        path, executable = tmp_path / "main.bb", tmp_path / "main"
        path.write_bytes(textwrap.dedent(source).encode(encoding))
        option = ["--encoding", encoding] if declared else []
        assert systems.current.build(path, executable, *option) == 0
        process = subprocess.run(
            [executable, *arguments],
            cwd=folder,
            env={**os.environ, "BLITZLLVM_HEADLESS": "1", **variables},
            capture_output=True,
            timeout=60,
            check=False,
        )
        assert process.returncode == 0, process.stderr
        return process.stdout.decode(encoding, "surrogateescape").split("\n")[:-1]

    return run
