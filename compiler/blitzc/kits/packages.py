"""The Python packages that a project lists, fetched with pip for a bundle's system."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from blitzc.diagnostics import BuildError
from blitzc.kits import pins, progress, store
from blitzc.platform import Target

PIP = [sys.executable, "-m", "pip", "install", "--only-binary=:all:", "--no-compile", "--no-input"]
PIP += ["--disable-pip-version-check", "--retries=2", f"--python-version={pins.PYTHON}"]
MARKERS = {
    "linux": {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"},
    "windows": {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt"},
}


def wheel_tags(target: Target) -> list[str]:
    """Return the platforms whose wheels it runs, best first."""
    if target.system == "windows":
        return ["win_amd64"]
    newest = int(target.glibc.partition(".")[2])
    versions = [f"_2_{minor}" for minor in range(newest, 4, -1)] + ["2014", "2010", "1"]
    return [f"manylinux{version}_{target.architecture}" for version in versions]


def installed_for(target: Target, written: Sequence[str]) -> list[metadata.Distribution]:
    """A package that the host needs too gets the kit's version, and any other the one that the
    author has been running, unless the project names one."""
    kit = {
        name: files[0].file.split("-")[1]
        for name, files in pins.parts(target.system, target.architecture).items()
        if files[0].file.endswith(".whl")
    }
    wanted = sorted(with_version(each, kit) for each in written)
    constraints = "".join(f"{name}=={version}\n" for name, version in kit.items())

    def fill(folder: Path) -> None:
        progress.note(f"fetching {', '.join(wanted)} for {target.system.title()}")
        (folder / "constraints.txt").write_text(constraints)
        requirements = set(wanted)
        install(target, requirements, folder)
        while more := set(unmet(target, found_in(folder))) - requirements:
            install(target, requirements := requirements | more, folder)

    return found_in(store.entry("packages", f"{target} {wanted} {constraints}", fill))


def with_version(written: str, kit: dict[str, str]) -> str:
    try:
        requirement = Requirement(written)
    except InvalidRequirement:
        raise BuildError(f"'{written}' under 'packages' is no name and version") from None
    if not requirement.specifier and canonicalize_name(requirement.name) not in kit:
        with suppress(metadata.PackageNotFoundError):
            return f"{requirement}=={metadata.version(requirement.name)}"
    return str(requirement)


def found_in(folder: Path) -> list[metadata.Distribution]:
    return [metadata.Distribution.at(path) for path in sorted(folder.glob("site/*.dist-info"))]


def unmet(target: Target, found: list[metadata.Distribution]) -> Iterator[str]:
    """pip decides what a package needs by the system and the Python that it runs on itself."""
    versions = {"python_version": pins.PYTHON, "python_full_version": f"{pins.PYTHON}.0"}
    names = {canonicalize_name(each.name) for each in found}
    for needed in (Requirement(line) for each in found for line in each.requires or ()):
        applies = needed.marker and needed.marker.evaluate(MARKERS[target.system] | versions)
        if applies and canonicalize_name(needed.name) not in names:
            yield f"{needed.name}{needed.specifier}"


def install(target: Target, requirements: set[str], folder: Path) -> None:
    command = [*PIP, *(f"--platform={tag}" for tag in wheel_tags(target))]
    command += ["--upgrade", "--target=site", "--constraint=constraints.txt", *sorted(requirements)]
    pip = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_USER": "0"},
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if pip.returncode and "Retrying (" in pip.stderr:
        raise store.UnavailableError("cannot fetch the packages: pip cannot reach its index")
    if pip.returncode:
        said = re.findall(r"(?m)^ERROR: (?!Could not find|ResolutionImpossible)(.*)", pip.stderr)
        causes = re.findall(r"(?m)^ +(The user requested .*|.* depends on .*)", pip.stdout)
        system = f"Python {pins.PYTHON} on {target.system.title()}"
        raise BuildError("\n".join([f"cannot fetch the packages for {system}:", *said, *causes]))
