"""The host's end of include/blitz/loading.h."""

from blitzrt.loading.loader import Loader


def finish_load(loader: Loader, handle: int) -> None:
    loader.finish(handle)


def poll_load(loader: Loader, handle: int) -> bool:
    return loader.poll(handle)


def cancel_load(loader: Loader, handle: int) -> None:
    loader.cancel(handle)


def advance_loads(loader: Loader) -> bool:
    return loader.advance()


def choose_textures(loader: Loader) -> None:
    loader.branch_all()


def settle_loads(loader: Loader) -> None:
    loader.settle()
