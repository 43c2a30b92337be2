"""The Python packages that a project lists, fetched with pip for a bundle's system.

pip decides what a package needs by the system and the Python that it runs on itself, whatever
--platform says. So it only chooses wheels, and their requirements are followed here.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from blitzc.diagnostics import BuildError
from blitzc.kits import pins, progress, store
from blitzc.platform import Target

PIP = [sys.executable, "-m", "pip", "install", "--no-deps", "--only-binary=:all:", "--no-input"]
PIP += ["--disable-pip-version-check", "--retries=2", f"--python-version={pins.PYTHON}"]
PIP += ["--no-compile", "--target=site"]


class Release(NamedTuple):
    version: str
    requires: list[str]


Versions = dict[str, str]
"""By the package's canonical name."""


def wheel_tags(target: Target) -> list[str]:
    """Return the platforms whose wheels it runs, best first."""
    if target.system == "windows":
        return ["win_amd64"]
    newest = int(target.glibc.partition(".")[2])
    versions = [f"_2_{minor}" for minor in range(newest, 4, -1)] + ["2014", "2010", "1"]
    return [f"manylinux{version}_{target.architecture}" for version in versions]


def marker_values(target: Target) -> dict[str, str]:
    is_windows, full_version = target.system == "windows", f"{pins.PYTHON}.0"
    return {
        "os_name": "nt" if is_windows else "posix",
        "sys_platform": "win32" if is_windows else "linux",
        "platform_system": target.system.title(),
        "platform_machine": "AMD64" if is_windows else target.architecture,
        "python_version": pins.PYTHON,
        "python_full_version": full_version,
        "implementation_version": full_version,
    }


def installed_for(target: Target, written: Sequence[str]) -> list[metadata.Distribution]:
    """A package that the host needs too gets the kit's version, and any other the one that the
    author has been running, unless the project names one."""
    kit = {
        name: files[0].file.split("-")[1]
        for name, files in pins.parts(target.system, target.architecture).items()
        if files[0].file.endswith(".whl")
    }
    wanted = sorted(with_version(each, kit) for each in written)

    def fill(folder: Path) -> None:
        progress.note(f"fetching {', '.join(wanted)} for {target.system.title()}")
        run_pip(target, pinned(Resolver(target, wanted, kit, folder).resolve()), folder)

    folder = store.entry("packages", f"{target} {wanted} {kit}", fill)
    return [metadata.Distribution.at(path) for path in sorted(folder.glob("site/*.dist-info"))]


def with_version(written: str, kit: Versions) -> str:
    try:
        requirement = Requirement(written)
    except InvalidRequirement:
        raise BuildError(f"'{written}' under 'packages' is no name and version") from None
    if not requirement.specifier and canonicalize_name(requirement.name) not in kit:
        with suppress(metadata.PackageNotFoundError):
            return f"{requirement}=={metadata.version(requirement.name)}"
    return str(requirement)


def pinned(versions: Versions) -> list[str]:
    return [f"{name}=={version}" for name, version in versions.items()]


class Resolver:
    """Asks pip for the newest releases, and again with what those need, until nothing is added."""

    def __init__(self, target: Target, wanted: list[str], kit: Versions, folder: Path) -> None:
        self.target, self.kit, self.folder = target, kit, folder
        self.wanted = list(map(Requirement, wanted))
        self.asked: dict[str, str] = {}  # each requirement so far, with its reason
        self.releases: dict[str, Release] = {}

    def resolve(self) -> Versions:
        while True:
            known = len(self.asked)
            names = self.follow_requirements()
            if len(self.asked) == known:
                return {name: self.releases[name].version for name in sorted(names)}
            self.choose_releases()

    def follow_requirements(self) -> set[str]:
        """Return the packages that the releases chosen so far call for."""
        seen: set[tuple[str, str]] = set()
        pending = [(each, f"the project lists {each}") for each in self.wanted]
        for needed, reason in pending:  # which grows meanwhile
            name = canonicalize_name(needed.name)
            self.asked.setdefault(f"{name}{needed.specifier}", reason)
            if name in self.kit:
                version = self.kit[name]
                self.asked.setdefault(f"{name}=={version}", f"blitzc has {name} {version}")
            for extra in ("", *needed.extras):
                if name in self.releases and (name, extra) not in seen:
                    seen.add((name, extra))
                    pending += self.needs_of(name, extra)
        return {name for name, _ in seen}

    def needs_of(self, name: str, extra: str) -> list[tuple[Requirement, str]]:
        """A release that cannot live with the kit's packages calls for an older one of itself."""
        version, needs = self.releases[name].version, []
        for needed in applying(self.releases[name].requires, self.target, extra):
            reason = f"{name} {version} needs {needed.name}{needed.specifier}"
            in_kit = self.kit.get(canonicalize_name(needed.name))
            if in_kit and not needed.specifier.contains(in_kit, prereleases=True):
                older = Requirement(f"{name}<{version.partition('+')[0]}")
                return [(older, f"{reason}, and blitzc has {in_kit}")]
            needs.append((needed, reason))
        return needs

    def choose_releases(self) -> None:
        options = ["--dry-run", "--ignore-installed", "--report=report.json"]
        try:
            run_pip(self.target, [*options, *self.asked], self.folder)
        except RefusalError as error:
            words = {canonicalize_name(word) for word in re.findall(r"\w[\w.-]*\w", str(error))}
            reasons = [why for each, why in self.asked.items() if Requirement(each).name in words]
            raise BuildError("\n".join([str(error), *reasons])) from None
        report = json.loads((self.folder / "report.json").read_bytes())
        self.releases = {
            canonicalize_name(each["name"]): Release(each["version"], each.get("requires_dist", []))
            for each in (item["metadata"] for item in report["install"])
        }


def applying(requires: Sequence[str], target: Target, extra: str = "") -> Iterator[Requirement]:
    values = marker_values(target) | {"extra": extra}
    requirements = map(Requirement, requires)
    return (each for each in requirements if not each.marker or each.marker.evaluate(values))


class RefusalError(BuildError):
    """pip has reached its index, and found nothing that fits."""


def run_pip(target: Target, arguments: list[str], folder: Path) -> None:
    pip = subprocess.run(
        [*PIP, *(f"--platform={tag}" for tag in wheel_tags(target)), *arguments],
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
        system = f"Python {pins.PYTHON} on {target.system.title()}"
        raise RefusalError("\n".join([f"cannot fetch the packages for {system}:", *said]))
