from pathlib import Path

import pytest

import systems


@pytest.fixture(scope="session")
def wine():
    return systems.current.wine


@pytest.fixture(scope="session")
def launcher(wine, tmp_path_factory):
    """See launcher.c."""
    script = tmp_path_factory.mktemp("launcher") / "launcher"
    wine.build_c(Path(__file__).with_name("launcher.c"), script)
    return script
