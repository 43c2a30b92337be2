"""Rewrites the list of the files that kits are made of: python -m tools.pins

Wheels get the versions that are installed here, since those are the ones that the tests ran with.
Conda packages get the newest that conda-forge has.
"""

import asyncio
import subprocess
import tempfile
from collections.abc import Iterator
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import rattler
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from blitzc.bundle.needs import host_parts
from blitzc.kits import pins, wheels
from blitzc.kits.packages import wheel_tags
from blitzc.kits.pins import Parts, Pin
from blitzc.platform import linux, windows

ZIG = "0.17.1"
GLIBC_MINOR = 28
# The Windows wheels of blitzc are compiled against the headers of these.
OTHER_PYTHONS = ("3.11", "3.13", "3.14")
# The fallbacks of needs.toml are not installed here. Each has a version, and wheels for some.
FALLBACKS = {
    "pretty-midi": ("0.2.11.post0", ["windows-x86_64"]),
    "tinysoundfont": ("0.3.7", ["linux-x86_64", "windows-x86_64"]),
}
# Python asks for these, but nothing that blitzc does with it needs them.
UNUSED_BY_PYTHON = (
    *("_openmp_mutex", "ca-certificates", "icu", "ld_impl", "libgcc", "libgomp", "libnsl"),
    *("libstdcxx", "libxcrypt", "ncurses", "packaging", "pip", "readline"),
    *("setuptools", "tk", "tzdata", "vcomp", "wheel", "zstd"),
)


class Platform(NamedTuple):
    conda: str
    wheels: list[str]
    """The tags that it runs, best first."""


PLATFORMS = {
    "linux-aarch64": Platform(
        "linux-aarch64", wheel_tags(linux.target("aarch64", f"2.{GLIBC_MINOR}"))
    ),
    "linux-x86_64": Platform("linux-64", wheel_tags(linux.target("x86_64", f"2.{GLIBC_MINOR}"))),
    "windows-x86_64": Platform("win-64", wheel_tags(windows.target())),
}


def conda_packages(platform: Platform, *specs: str) -> dict[str, Pin]:
    """Return by name these and all that they need."""
    system = {"__unix": "0", "__linux": "4.18", "__glibc": f"2.{GLIBC_MINOR}"}
    build = rattler.BuildString("0")
    virtual = [
        rattler.GenericVirtualPackage(rattler.PackageName(name), rattler.Version(version), build)
        for name, version in ({"__win": "10"} if platform.conda == "win-64" else system).items()
    ]
    solving = rattler.solve(
        ["conda-forge"],
        specs,
        platforms=[rattler.Subdir(platform.conda), "noarch"],
        virtual_packages=virtual,
        constraints=["icu <0a0"],  # which one build of SQLite needs, at many times its own size
    )
    found = {}
    for record in asyncio.run(solving):
        assert record.sha256 and record.size
        path = f"{record.subdir}/{record.file_name}"
        found[record.name.normalized] = Pin(path, record.sha256.hex(), record.size)
    return dict(sorted(found.items()))


def python_parts(platform: Platform) -> Parts:
    packages = conda_packages(platform, f"python {pins.PYTHON}.* *_cpython")
    used = [pin for name, pin in packages.items() if not name.startswith(UNUSED_BY_PYTHON)]
    parts = {f"python-{pins.PYTHON}": used}
    for version in OTHER_PYTHONS if platform.conda == "win-64" else ():
        build = "cpython" if version < "3.13" else f"cp{version.replace('.', '')}"  # with the GIL
        spec = f"python {version}.* *_{build}"
        parts[f"python-{version}"] = [conda_packages(platform, spec)["python"]]
    return parts


def best_wheel(platform: Platform, name: str, version: str) -> Pin:
    with tempfile.TemporaryDirectory() as folder:
        command = [*wheels.PIP, "--quiet", f"--python-version={pins.PYTHON}", f"--dest={folder}"]
        command += [f"--platform={tag}" for tag in platform.wheels]
        subprocess.run([*command, f"{name}=={version}"], check=True)
        [wheel] = Path(folder).iterdir()
        content = wheel.read_bytes()
    return Pin(wheel.name, sha256(content).hexdigest(), len(content))


def host_versions() -> Iterator[tuple[str, str]]:
    """Yield the name and version of every package that a bundle may need."""
    names = sorted({name for part in host_parts().values() for name in part.packages})
    for name in names:  # which grows meanwhile
        for needed in map(Requirement, metadata.requires(name) or []):
            applies = not needed.marker or needed.marker.evaluate({"python_version": pins.PYTHON})
            if applies and canonicalize_name(needed.name) not in names:
                names.append(canonicalize_name(needed.name))
        yield name, metadata.version(name)


def table(heading: str, parts: Parts) -> str:
    text = f"\n[{heading}]\n"
    for name, files in sorted(parts.items()):
        rows = (f'{{ file = "{p.file}", sha256 = "{p.sha256}", size = {p.size} }}' for p in files)
        text += f'"{name}" = [\n' + "".join(f"    {row},\n" for row in rows) + "]\n"
    return text


def main() -> None:
    text = "# Written by `python -m tools.pins`.\n"
    for heading, platform in PLATFORMS.items():
        parts = python_parts(platform)
        fallbacks = [(name, one) for name, (one, where) in FALLBACKS.items() if heading in where]
        for name, version in (("ziglang", ZIG), *host_versions(), *fallbacks):
            parts[name] = [best_wheel(platform, name, version)]
        text += table(heading, parts)
    pins.FILE.write_text(text)


if __name__ == "__main__":
    main()
