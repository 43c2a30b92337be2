"""Supplies a bundle from the installation that is running, where there is no kit."""

import shutil
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

import blitznative
from blitzc import platform
from blitzc.bundle import layout, selection
from blitzc.bundle.bytecode import write_bytecode
from blitzc.bundle.layout import Files
from blitzc.bundle.needs import Needs
from blitzc.platform import machine
from blitzc.platform.bundling import Lender


class ThisMachine:
    def __init__(self, lender: Lender) -> None:
        self.target = machine.native_target()
        self.bundler, self.lender = platform.bundler(self.target), lender

    def listed_packages(self, requirements: Sequence[str]) -> list[metadata.Distribution]:
        names = {Requirement(requirement).name for requirement in requirements}
        return list(selection.distributions(names, installed))

    def copy_python(
        self, bundle: Path, needs: Needs, listed: list[metadata.Distribution]
    ) -> dict[str, Path]:
        python = selection.python_files(*self.lender.python_folders(), needs.extras)
        python[layout.libpython(self.target)] = Path(machine.shared_python())
        packages, carried = package_files(needs)
        for files, own_libraries in map(selection.whole_package, listed):
            packages |= files
            carried |= own_libraries
        for path in filter(self.bundler.is_library, blitznative.LIB.iterdir()):
            packages[layout.NATIVE / "lib" / path.name] = path

        binaries = filter(self.bundler.is_library, (python | packages).values())
        libraries = self.lender.libraries_behind(binaries)
        packages |= {place: path for place, path in carried.items() if path.name in libraries}
        for place, path in (python | packages).items():
            (bundle / place).parent.mkdir(parents=True, exist_ok=True)
            if path.suffix == ".py":
                write_bytecode(path, bundle, place)
            elif place in python and self.bundler.is_library(place):
                (bundle / place).write_bytes(self.bundler.without_debugging(path))
            else:
                shutil.copyfile(path, bundle / place)
        taken = {place.name for place in carried}
        return {name: path for name, path in libraries.items() if name not in taken}

    def spare_library(self, name: str) -> Path | None:
        return None


def package_files(needs: Needs) -> tuple[Files, Files]:
    """Return those that are used, and the libraries that their wheels carry."""
    used, carried = selection.host_files(), Files()
    for distribution in selection.distributions(needs.packages, installed):
        files, libraries = selection.package_files(distribution, needs)
        used |= files
        carried |= libraries
    return used, carried


def installed(name: str) -> metadata.Distribution | None:
    return next(iter(metadata.distributions(name=name)), None)
