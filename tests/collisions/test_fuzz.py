"""Runs fuzz.c with the collision code under AddressSanitizer and UndefinedBehaviorSanitizer."""

import subprocess
from pathlib import Path

import blitznative.runtime_ffi

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
LIBRARIES = Path(blitznative.runtime_ffi.__file__).with_name("lib")
FLAGS = "-O1 -g -fwrapv -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"


def test_the_index_misses_nothing_and_no_number_does_harm(tmp_path):
    sources = [HERE / "fuzz.c", *(ROOT / "runtime/engine/collision").glob("*.c")]
    includes = [f"-I{ROOT}/include", f"-I{ROOT}/runtime/engine"]
    libraries = [f"-L{LIBRARIES}", "-lblitzengine", "-lblitzcore", "-lm"]
    fuzz = tmp_path / "fuzz"
    subprocess.run(["gcc", *FLAGS.split(), *includes, *sources, *libraries, "-o", fuzz], check=True)
    process = subprocess.run([fuzz, "300"], capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stderr
    assert int(process.stdout) > 10000
