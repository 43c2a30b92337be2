"""The host's end of include/blitz/loading.h."""

from blitzrt.host import Host


def finish_load(host: Host, handle: int) -> None:
    host.loader.finish(handle)


def poll_load(host: Host, handle: int) -> bool:
    return host.loader.poll(handle)


def cancel_load(host: Host, handle: int) -> None:
    host.loader.cancel(handle)


def advance_loads(host: Host) -> bool:
    return host.loader.advance()


def choose_textures(host: Host) -> None:
    host.loader.branch_all()


def settle_loads(host: Host) -> None:
    host.loader.settle()
