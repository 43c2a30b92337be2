"""Copies Python, the host and all else that a program needs into a bundle."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import Distribution
from pathlib import Path
from typing import Protocol

import blitznative
from blitzc import platform
from blitzc.bundle import layout
from blitzc.bundle.layout import LIBRARIES, NATIVE, RUNTIME, Files
from blitzc.bundle.needs import Needs
from blitzc.bundle.notices import write_notices
from blitzc.diagnostics import BuildError
from blitzc.installation import Installation
from blitzc.platform import Target, machine
from blitzc.platform.bundling import Lender, Licences

BUNDLED_WITHOUT_HOST = Installation("", "", "", LIBRARIES.as_posix())
# Debian's FluidSynth brings readline, and with it the GPL.
REPLACEMENTS = {"fluidsynth": "tinysoundfont"}


class Supply(Protocol):
    """Where a bundle's Python comes from: a kit, or this machine."""

    target: Target

    def listed_packages(self, requirements: Sequence[str]) -> list[Distribution]:
        """Return those that a project lists, and all that they need."""

    def copy_python(
        self, bundle: Path, needs: Needs, listed: list[Distribution]
    ) -> dict[str, Path]:
        """With the host and its packages. Return the libraries to borrow for them, by name."""

    def spare_library(self, name: str) -> Path | None:
        """Return one that a userlib may import without its author's having it."""


def copy_host(
    bundle: Path, needs: Needs, listed: list[Distribution], supply: Supply
) -> Installation:
    """Return the paths of the copy, relative to the bundle."""
    libraries = supply.copy_python(bundle, needs, listed)
    licences = Licences({}, {}, {}, [])
    if lender := platform.lender():
        is_foreign = supply.target.system != machine.native_target().system
        if not is_foreign:
            wanted = (name for name in needs.libraries if not is_replaced(name, bundle))
            named = {path.name: path for path in map(lender.find_library, wanted)}
            libraries |= named | lender.libraries_behind(named.values())
        licences = borrow(bundle, libraries, asset_files(needs, lender, is_foreign), lender)
    write_notices(bundle / RUNTIME, licences, listed)

    fingerprint = (bundle / NATIVE / "fingerprint.txt").read_text()
    libpython = layout.libpython(supply.target).as_posix()
    return Installation(libpython, RUNTIME, NATIVE.as_posix(), LIBRARIES.as_posix(), fingerprint)


def is_replaced(library: str, bundle: Path) -> bool:
    return library in REPLACEMENTS and (bundle / layout.PACKAGES / REPLACEMENTS[library]).is_dir()


def asset_files(needs: Needs, lender: Lender, is_foreign: bool) -> Files:
    files: Files = {}
    for pattern in needs.fonts:
        # Windows has the faces that these stand in for.
        with suppress(*[BuildError] * is_foreign):
            fonts = lender.find_fonts(pattern)
            files |= {NATIVE / blitznative.BUNDLED_FONTS.name / font.name: font for font in fonts}
    if "sound font" in needs.extras:
        files[NATIVE / blitznative.BUNDLED_SOUND_FONT.name] = lender.find_sound_font()
    return files


def borrow(bundle: Path, libraries: dict[str, Path], assets: Files, lender: Lender) -> Licences:
    lacking = {name: p for name, p in libraries.items() if not (bundle / LIBRARIES / name).exists()}
    borrowed = {LIBRARIES / name: path for name, path in lacking.items()} | assets
    licences = lender.licences_of(borrowed.values())
    texts = licences.notices | licences.cited
    notices = {layout.LICENCES / f"{name}.txt": path for name, path in texts.items()}
    for place, path in (borrowed | notices).items():
        (bundle / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, bundle / place)

    (bundle / LIBRARIES).mkdir(exist_ok=True)
    with (bundle / layout.ORDER).open("a") as order:
        order.writelines(f"{name}\n" for name in lender.loading_order(lacking))
    return licences
