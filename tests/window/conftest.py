import pytest

from window.desktops import DESKTOPS


@pytest.fixture(scope="module", params=DESKTOPS)
def desktop(request):
    """Each window system in turn."""
    with DESKTOPS[request.param]() as started:
        yield started
