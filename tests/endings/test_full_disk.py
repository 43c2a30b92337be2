"""The folder "disk" is a full file system of the test's own, which holds one older picture."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]
# The disk goes with its namespace, so what is left on it is copied to "after".
ON_FULL_DISK = [
    *PRIVATE_MOUNTS,
    "sh",
    "-c",
    """mkdir disk && mount -t tmpfs -o size=4k tmpfs disk && echo older >disk/old.png || exit 99
    "$@"; status=$?; cp -r disk after; exit $status""",
    "sh",
]
CAUSE = "No space left on device"


@pytest.fixture
def full_disk():
    if subprocess.run([*PRIVATE_MOUNTS, "true"], check=False).returncode:
        pytest.skip("needs user namespaces")
    return ON_FULL_DISK


def left_on_disk(folder):
    return {path.name: path.read_text() for path in (folder / "after").iterdir() if path.is_file()}


@pytest.mark.parametrize("part", ["print-much", "print-and-wait"])
def test_stdout(start, part):
    with Path("/dev/full").open("w") as full, start(part, stdout=full) as process:
        assert process.wait(60) == 1
        assert process.stderr.read().endswith(f"output could not be written: {CAUSE}\n")


@pytest.mark.parametrize(
    ("part", "status", "printed"),
    [
        ("stream", 0, "went on\n"),
        ("seek", 0, "went on\n"),
        ("bank", 0, "1\n"),
        ("copy", 0, "went on\n"),
        ("unclosed", 1, ""),
    ],
)
def test_files(start, full_disk, part, status, printed):
    with start(part, through=full_disk) as process:
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, output) == (status, printed)
    assert errors.endswith(f": {CAUSE}\n")
    assert len(errors.splitlines()) == 1


@pytest.mark.parametrize(
    ("part", "status", "printed", "told"),
    [
        ("save", 0, "0\n", False),
        ("queued-save", 0, "", True),
        ("screenshot", 1, "", True),
    ],
)
def test_a_picture_leaves_the_older_one_whole(
    start, full_disk, tmp_path, part, status, printed, told
):
    variables = {"BLITZLLVM_SCREENSHOT": "disk/old.png"} if part == "screenshot" else {}
    with start(part, through=full_disk, **variables) as process:
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, output) == (status, printed)
    assert [CAUSE in line for line in errors.splitlines()] == [True] * told
    assert left_on_disk(tmp_path) == {"old.png": "older\n"}


@pytest.mark.parametrize("part", ["replace", "replace-and-end", "replace-at-the-end"])
def test_a_save_that_does_not_fit_leaves_the_older_one_whole(start, full_disk, tmp_path, part):
    with start(part, through=full_disk) as process:
        _, errors = process.communicate(timeout=60)
    assert CAUSE in errors
    assert left_on_disk(tmp_path) == {"old.png": "older\n"}


def test_without_room_for_both_versions_the_older_is_kept(start, full_disk, tmp_path):
    with start("replace-and-fail", through=full_disk) as process:
        assert process.wait(60) == 1
    assert left_on_disk(tmp_path) == {"old.png": "older\n"}


def build(folder, through, output, cache):
    (folder / "game.bb").write_text("Print 6 * 7")
    return subprocess.run(
        [*through, Path(sys.executable).with_name("blitzc"), "game.bb", "-o", output],
        cwd=folder,
        env={**os.environ, "BLITZLLVM_CACHE": cache},
        capture_output=True,
        text=True,
        check=False,
    )


def test_a_build_does_without_its_cache(full_disk, tmp_path):
    process = build(tmp_path, full_disk, "game", cache="disk")
    assert (process.returncode, process.stderr) == (0, "")
    assert subprocess.check_output([tmp_path / "game"]) == b"42\n"
    assert left_on_disk(tmp_path) == {"old.png": "older\n"}


def test_a_build_leaves_the_older_output_whole(full_disk, tmp_path):
    process = build(tmp_path, full_disk, "disk/old.png", cache="cache")
    assert process.returncode == 1
    assert process.stderr.startswith("blitzc: error: ")
    assert CAUSE in process.stderr
    assert left_on_disk(tmp_path) == {"old.png": "older\n"}
