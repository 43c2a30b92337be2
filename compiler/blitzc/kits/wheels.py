"""Fetches wheels with pip, so that the user's index, proxy and certificates apply."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from blitzc.kits import pins
from blitzc.kits.pins import Pin
from blitzc.kits.progress import Advance
from blitzc.kits.store import UnavailableError

PIP = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--no-input"]
PIP += ["--no-cache-dir", "--retries=2", "--progress-bar=raw", "--disable-pip-version-check"]


def fetch(pin: Pin, folder: Path, advance: Advance) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        download(pin, Path(scratch), advance)
        [wheel] = Path(scratch).glob("*.whl")
        with ZipFile(wheel) as archive:
            for member in archive.infolist():
                path = Path(archive.extract(member, folder))
                if member.external_attr >> 16 & 0o100:
                    path.chmod(0o755)


def download(pin: Pin, scratch: Path, advance: Advance) -> None:
    name, version, *_, platforms = pin.file.removesuffix(".whl").split("-")
    (scratch / "pin.txt").write_text(f"{name}=={version} --hash=sha256:{pin.sha256}")
    command = [*PIP, f"--python-version={pins.PYTHON}", f"--platform={platforms.split('.')[0]}"]
    command += [f"--requirement={scratch / 'pin.txt'}", f"--dest={scratch}"]
    variables = {"TMPDIR": str(scratch), "PIP_QUIET": "0", "PIP_REQUIRE_VIRTUALENV": "0"}
    arrived, said = 0, ""
    with subprocess.Popen(
        command,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as pip:
        try:
            for line in pip.stdout or ():
                if so_far := re.match(rf"Progress (\d+) of {pin.size}$", line):
                    advance(int(so_far[1]) - arrived)
                    arrived = int(so_far[1])
                else:
                    said += line
        except BaseException:
            pip.kill()
            raise
    if pip.returncode:
        raise UnavailableError(explain(said, pin))
    advance(pin.size - arrived)


def explain(said: str, pin: Pin) -> str:
    if "DO NOT MATCH THE HASHES" in said:
        return f"{pin.file} arrived damaged or incomplete, and was discarded"
    if "Retrying (" in said:
        return "pip cannot reach its index"
    errors = re.findall(r"(?im)^error: (.*)", said) or said.splitlines()
    return f"pip says: {errors[-1] if errors else 'nothing'}"
