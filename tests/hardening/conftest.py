import os
import subprocess

import pytest

MEGABYTES, CPU_SECONDS = 512, 20


@pytest.fixture(scope="session")
def capped():
    """Runs a command with little memory and processor time. Waiting for ever fails too."""
    if "ASAN_OPTIONS" in os.environ:
        pytest.skip("a sanitizer cannot start under a cap on memory")

    def run(*command, cwd):
        return subprocess.run(
            ["prlimit", f"--data={MEGABYTES << 20}", f"--cpu={CPU_SECONDS}", *command],
            cwd=cwd,
            # numpy would set memory aside for each core.
            env={**os.environ, "BLITZLLVM_HEADLESS": "1", "OPENBLAS_NUM_THREADS": "1"},
            capture_output=True,
            encoding="latin-1",
            timeout=300,
            check=False,
        )

    return run
