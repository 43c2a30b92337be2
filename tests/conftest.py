import shutil
import signal
from pathlib import Path

import pytest
from tools.xvfb import xvfb

import systems
from blitzc.kits import store
from harness import Blitz
from web_site import site  # noqa: F401 (a fixture)

SHARED = Path(__file__).parents[2] / "shared"

pytest.register_assert_rewrite("case_files")


@pytest.fixture
def blitz(tmp_path):
    """Builds and runs programs in the test's own folder."""
    return Blitz(tmp_path)


@pytest.fixture(scope="session")
def shared():
    """The folder of specifications and real files that may lie beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("../shared is not there")
    return SHARED


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BLITZLLVM_KITS", str(store.folder()))  # too large to fetch for each run
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        patch.setenv("BLITZLLVM_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="module")
def display():
    """The name of a private X server, with a desktop of 800 x 400."""
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    if systems.on_windows():
        yield systems.current.wine.display
    else:
        with xvfb(systems.DESKTOP) as name:
            yield name


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A shell's background job ignores Ctrl-C, and would hand that down to every program."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
