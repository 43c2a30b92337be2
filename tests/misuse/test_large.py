"""Sizes that are each allowed, but that together are more than the machine or the card has."""

import os
import subprocess

import pytest

from harness import Blitz

CASES = {
    "Graphics3D 16384, 16384, 0, 2 : CreateCamera() : RenderWorld": "out of video memory",
    "CreateTexture 16384, 16384, 1, 5": "CreateTexture: a texture has at most 1073741824 pixels",
    "CreateImage 16384, 16384, 5": "CreateImage: an image has at most 65536 frames and 1073741824",
    "ResizeImage CreateImage(1, 1, 65536), 999, 999": "not 65536 of 999 x 999",
    "CopyImage CreateImage(16384, 16384, 2)": "out of memory",
}


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    cases = "".join(f"Case {number} : {case}\n" for number, case in enumerate(CASES))
    source = f"Select Int(CommandLine())\n{cases}End Select"
    return Blitz(tmp_path_factory.mktemp("large")).build(source)


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="the sanitizer needs all address space")
@pytest.mark.parametrize(("number", "message"), list(enumerate(CASES.values())))
def test_the_error_names_the_cause(executable, number, message):
    variables = {"BLITZLLVM_HEADLESS": "1", "LP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    process = subprocess.run(
        ["prlimit", f"--data={900 << 20}", executable, str(number)],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    if process.returncode == 0 and message == "out of video memory":
        pytest.skip("a real card has memory of its own")
    assert process.returncode == 1
    assert message in process.stderr
