import os
import shutil
import subprocess
import textwrap

import pytest

import systems
from blitzrt.platform import system
from harness import read_picture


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


@pytest.fixture
def font_file(tmp_path):
    """Copies an installed face to where the program runs, and returns the file's name."""

    def font_file(family):
        if not system.has_family(family):
            pytest.skip(f"needs the font {family}")
        name = f"{family.replace(' ', '')}.ttf"
        shutil.copy(system.best_face((family,), bold=False, italic=False)[0], tmp_path / name)
        return name

    return font_file


@pytest.fixture
def drawn(run, tmp_path):
    """Runs UTF-8 commands on a black screen, and returns its picture and the variable `width`."""

    def drawn(commands, size=(640, 120)):
        source = f"""
            Graphics {size[0]}, {size[1]}, 0, 2 : SetBuffer BackBuffer()
            {commands}
            SaveBuffer GraphicsBuffer(), "drawn.bmp" : Print width
        """
        printed = run(source, "utf-8")
        return read_picture(tmp_path / "drawn.bmp"), int(printed[-1])

    return drawn
