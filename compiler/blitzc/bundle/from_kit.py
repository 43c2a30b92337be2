"""Supplies a bundle from a kit, so that it owes nothing to the machine that builds it.

Python, the host and each package become a layer in the cache: their share of a bundle, with its
bytecode, the libraries that it imports and their licences. A bundle is a copy of some layers.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha256
from importlib.metadata import Distribution
from pathlib import Path

from blitzc import platform
from blitzc.bundle import bytecode, layout, selection
from blitzc.bundle.layout import Files
from blitzc.bundle.needs import Needs
from blitzc.kits import downloads, native, packages, pins, records, store
from blitzc.platform import Target, machine


class Kit:
    def __init__(self, target: Target) -> None:
        self.target, self.bundler = target, platform.bundler(target)

    def listed_packages(self, requirements: Sequence[str]) -> list[Distribution]:
        return packages.installed_for(self.target, requirements)

    def copy_python(
        self, bundle: Path, needs: Needs, listed: list[Distribution]
    ) -> dict[str, Path]:
        python = self.bundler.python_layout(self.prefix, pins.PYTHON)
        files = selection.python_files(python.stdlib, python.compiled_modules, needs.extras)
        files[layout.libpython(self.target)] = python.library
        layers = [self.layer("python", files, {}, [])]
        present = order_of(layers[0])
        fallbacks = filter(None, map(self.find, sorted(needs.fallbacks)))
        for distribution in (*selection.distributions(needs.packages, self.find), *fallbacks):
            name = distribution.name.lower()
            layers.append(self.layer(name, *selection.package_files(distribution, needs), present))
        # These have the same versions as the host's, and add what it leaves out of them.
        layers += (self.layer(d.name.lower(), *selection.whole_package(d), present) for d in listed)
        layers.append(self.layer("host", selection.host_files() | self.native_files(), {}, present))

        for layer in layers:
            shutil.copytree(layer, bundle, copy_function=shutil.copyfile, dirs_exist_ok=True)
        write_order(bundle, dict.fromkeys(name for layer in layers for name in order_of(layer)))
        return {}

    def spare_library(self, name: str) -> Path | None:
        return self.shared_libraries.get(name) if self.bundler.is_compilers_own(name) else None

    @cached_property
    def prefix(self) -> Path:
        return downloads.python(self.target.system, self.target.architecture)

    @cached_property
    def shared_libraries(self) -> dict[str, Path]:
        others = self.bundler.python_layout(self.prefix, pins.PYTHON).other_libraries
        return {self.bundler.name_for_loader(path): path for path in others}

    def find(self, name: str) -> Distribution | None:
        where = self.target.system, self.target.architecture
        if name not in pins.parts(*where):
            return None
        [record] = downloads.part(name, *where).glob("*.dist-info")
        return Distribution.at(record)

    def native_files(self) -> Files:
        kernels = native.libraries(self.target) / f"libblitzkernels{self.target.library_suffix}"
        libraries = kernels, native.embedding(self.target, self.prefix)
        return {layout.NATIVE / "lib" / path.name: path for path in libraries}

    def layer(self, name: str, files: Files, carried: Files, present: list[str]) -> Path:
        """`present` names the libraries that every bundle has from the first layer."""

        def fill(layer: Path) -> None:
            libraries = self.libraries_behind(files, carried, present)
            for place, path in (files | libraries).items():
                (layer / place).parent.mkdir(parents=True, exist_ok=True)
                if path.is_relative_to(self.prefix) and self.bundler.is_library(place):
                    (layer / place).write_bytes(self.bundler.without_debugging(path))
                elif path.suffix != ".py":
                    shutil.copyfile(path, layer / place)
            compile_sources(files, layer)
            write_order(layer, (p.name for p in libraries if p.parent == layout.LIBRARIES))
            (layer / layout.LICENCES).mkdir()
            for package, text in records.licences(self.prefix, (files | libraries).values()):
                (layer / layout.LICENCES / f"{package}.txt").write_bytes(text)

        key = f"{self.target} {self.prefix.name} {digest_of(files)}"
        return store.entry(f"layer-{name}", key, fill)

    def libraries_behind(self, files: Files, carried: Files, present: list[str]) -> Files:
        """Return all that these import, each after those that it imports itself."""
        lacking = self.shared_libraries.keys() - present
        offered = {name: (layout.LIBRARIES / name, self.shared_libraries[name]) for name in lacking}
        for place, path in carried.items():
            if self.bundler.is_library(path):
                offered[self.bundler.name_for_loader(path)] = place, path
        found: Files = {}

        def follow(binary: Path) -> None:
            for name in self.bundler.imports_of(binary):
                if name in offered and not self.bundler.is_systems_own(name):
                    place, path = offered.pop(name)
                    follow(path)
                    found[place] = path

        for binary in filter(self.bundler.is_library, files.values()):
            follow(binary)
        return found


def order_of(layer: Path) -> list[str]:
    return (layer / layout.ORDER).read_text().split()


def write_order(bundle: Path, names: Iterable[str]) -> None:
    (bundle / layout.LIBRARIES).mkdir(parents=True, exist_ok=True)
    (bundle / layout.ORDER).write_bytes("".join(f"{name}\n" for name in names).encode())


def digest_of(files: Files) -> str:
    """What is in the store never changes, so its name stands for its content."""
    digest, kits = sha256(Path(__file__).read_bytes()), str(store.folder())
    for place, path in sorted((str(place), str(path)) for place, path in files.items()):
        is_stored = path.startswith(kits)
        content = ascii(path.removeprefix(kits)).encode() if is_stored else Path(path).read_bytes()
        digest.update(f"{place!a} {len(content)} ".encode() + content)
    return digest.hexdigest()


def compile_sources(files: Files, layer: Path) -> None:
    jobs = [(path, layer, place) for place, path in files.items() if path.suffix == ".py"]
    command = [str(compiling_python()), "-I", "-S", "-B", "-W", "ignore", bytecode.__file__]
    listed = json.dumps(jobs, default=str).encode()
    compiled = subprocess.run(command, input=listed, capture_output=True, check=False)
    if compiled.returncode:  # as on NixOS, which runs no foreign programs
        reason = compiled.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise store.UnavailableError(f"the kit's Python failed: {reason}")


def compiling_python() -> Path:
    """Bytecode is the same on every system, but differs between versions."""
    if "{}.{}".format(*sys.version_info) == pins.PYTHON:
        return Path(sys.executable)
    here = machine.native_target()
    prefix = downloads.python(here.system, here.architecture)
    return platform.bundler(here).python_layout(prefix, pins.PYTHON).executable
