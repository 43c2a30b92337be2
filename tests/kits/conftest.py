import subprocess
from pathlib import Path

import pytest

from blitzc.cli import main
from blitzc.kits import downloads

# Takes every part that a bundle can have.
EVERYTHING = """
Graphics3D 64, 48 : LoadFont "Arial"
LoadTexture "a.jxl" : PlayMusic "a.mid" : OpenMovie "a.avi" : OpenTCPStream "localhost", 1
"""


class Project:
    """A source folder, and the bundle that is made of it."""

    def __init__(self, folder):
        self.source, self.dist = folder / "src", folder / "Моя игра 遊戲"
        (self.source / "userlibs").mkdir(parents=True)

    def bundle(self, text, target, *more):
        (self.source / "game.bb").write_text(text)
        flags = ["-q", "--bundle", "--target", target, "-o", str(self.dist), *map(str, more)]
        assert main([str(self.source / "game.bb"), *flags]) == 0

    def bundle_everything(self, target):
        self.bundle(EVERYTHING, target)

    def files(self):
        found = (path.relative_to(self.dist) for path in self.dist.rglob("*") if path.is_file())
        return sorted(map(str, found))

    def dll(self, name, *, imports=(), machine="x64", delayed=()):
        """Make one that imports a function from each of `imports`, and has no C library.

        Those that are also in `delayed` are loaded at their first use."""
        scratch = self.source.parent
        triple = {"x64": "x86_64", "x86": "x86"}[machine] + "-windows-gnu"
        declared = "".join(f"__declspec(dllimport) int F{n}(void);" for n in range(len(imports)))
        calls = "".join(f" + F{n}()" for n in range(len(imports)))
        source = f"{declared} int Answer(void) {{ return 42{calls}; }}"
        source += "void __delayLoadHelper2(void) {}" if delayed else ""
        Path(scratch, "dll.c").write_text(source)
        commands = [["cc", "-target", triple, "-O2", "-c", "dll.c", "-o", "dll.obj"]]
        for n, library in enumerate(imports):
            Path(scratch, f"{n}.def").write_text(f"LIBRARY {library}\nEXPORTS\nF{n}")
            commands.append(["dlltool", "-m", "i386:x86-64", "-d", f"{n}.def", "-l", f"{n}.lib"])
        inputs = ["dll.obj", *(f"{n}.lib" for n in range(len(imports)))]
        output = f"-out:{self.source / 'userlibs' / name}"
        commands.append(
            [
                "lld-link",
                "-dll",
                "-noentry",
                "-nodefaultlib",
                "-safeseh:no",
                "-implib:own.lib",
                *(f"-delayload:{library}" for library in delayed),
                *inputs,
                output,
            ]
        )
        for command in commands:
            subprocess.run([downloads.zig(), *command], cwd=scratch, check=True)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
