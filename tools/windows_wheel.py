"""Builds blitzc's wheels for Windows: python -m tools.windows_wheel FOLDER [PYTHON_VERSION...].

Run it in a checkout that is built. A wheel holds what this machine generated from the headers,
which is the same for every system, and the runtime as a build for Windows would compile it.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from scikit_build_core.build import prepare_metadata_for_build_wheel
from wheel.wheelfile import WheelFile

import blitznative
from blitzc.kits import downloads, native, pins
from blitzc.platform import windows

PACKAGES = [Path("compiler/blitzc"), Path("runtime/blitzrt")]
LITTER = shutil.ignore_patterns("__pycache__")


def python_versions() -> list[str]:
    names = pins.parts("windows", windows.target().architecture)
    return sorted(name.removeprefix("python-") for name in names if name.startswith("python-3"))


def add_native_package(folder: Path, version: str) -> None:
    target = windows.target()
    # An editable installation has the package's Python in the checkout, and the rest elsewhere.
    for source in (blitznative.FOLDER, Path("runtime/blitznative")):
        litter = shutil.ignore_patterns("__pycache__", blitznative.LIB.name)
        shutil.copytree(source, folder, ignore=litter, dirs_exist_ok=True)
    libraries = folder / blitznative.LIB.name
    shutil.copytree(native.libraries(target), libraries)
    shutil.copytree(native.c_library(target), libraries / native.C_LIBRARY)
    for place, each in ((libraries, version), (libraries / native.FOR_BUNDLES, pins.PYTHON)):
        place.mkdir(exist_ok=True)
        python = downloads.python(target.system, target.architecture, each)
        shutil.copy(native.embedding(target, python), place)
    with (folder / "fingerprint.txt").open("a") as fingerprint:
        fingerprint.write(f" {version}")


def build_wheel(output: Path, version: str) -> Path:
    python = f"cp{version.replace('.', '')}"
    tag = f"{python}-{python}-win_amd64"
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for package in PACKAGES:
            shutil.copytree(package, root / package.name, ignore=LITTER)
        add_native_package(root / blitznative.FOLDER.name, version)
        metadata = root / prepare_metadata_for_build_wheel(folder)
        lines = ["Wheel-Version: 1.0", "Generator: blitzc", "Root-Is-Purelib: false", f"Tag: {tag}"]
        (metadata / "WHEEL").write_text("".join(f"{line}\n" for line in lines))
        path = output / f"{metadata.stem}-{tag}.whl"
        with WheelFile(path, "w") as wheel:
            wheel.write_files(folder)
    return path


if __name__ == "__main__":
    destination = Path(sys.argv[1])
    destination.mkdir(parents=True, exist_ok=True)
    for each in sys.argv[2:] or python_versions():
        print(build_wheel(destination, each))
