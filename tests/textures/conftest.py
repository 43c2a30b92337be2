import pytest


@pytest.fixture
def seen(request, tmp_path_factory):
    """What the Blitz code of a test in a Gallery drew and said."""
    return request.function.gallery.seen(request.function.__name__, tmp_path_factory)
