"""Fetches the parts of kits, each checked against its pins."""

import sys
from importlib.util import find_spec
from pathlib import Path

from blitzc.kits import pins, progress, store
from blitzc.kits.pins import Pin
from blitzc.kits.store import UnavailableError
from blitzc.platform import machine


def zig() -> Path:
    """Return the program that compiles C and links for every target."""
    native = machine.native_target()
    [pin] = pinned("ziglang", native.system, native.architecture)
    record = "-".join(pin.file.split("-")[:2]) + ".dist-info"
    installed = find_spec("ziglang")
    site = Path(installed.origin).parents[1] if installed and installed.origin else None
    if not site or not (site / record).is_dir():
        site = part("ziglang", native.system, native.architecture)
    return site / "ziglang" / f"zig{native.executable_suffix}"


def python(system: str, architecture: str, version: str = pins.PYTHON) -> Path:
    """Return the prefix of a CPython. Only the default version comes with its libraries."""
    return part(f"python-{version}", system, architecture)


def part(name: str, system: str, architecture: str) -> Path:
    """Return the folder that its files are unpacked in."""
    files = pinned(name, system, architecture)

    def fill(folder: Path) -> None:
        from blitzc.kits import conda, wheels

        what = f"{name} for {system.title()}"
        try:
            with progress.fetching(what, sum(pin.size for pin in files)) as advance:
                for pin in files:
                    registry = wheels if pin.file.endswith(".whl") else conda
                    registry.fetch(pin, folder, advance)
        except UnavailableError as error:
            raise UnavailableError(f"cannot fetch {what}: {error}") from None
        except KeyboardInterrupt:
            print(f"blitzc: interrupted; the next build will fetch {what}", file=sys.stderr)
            raise

    return store.entry(name, " ".join(pin.sha256 for pin in files), fill)


def pinned(name: str, system: str, architecture: str) -> list[Pin]:
    if files := pins.parts(system, architecture).get(name):
        return files
    raise UnavailableError(f"blitzc knows of no {name} for {system.title()} on {architecture}")
