"""Linux with glibc."""

from blitzc.platform.target import Target


def target(architecture: str, glibc: str = "") -> Target:
    return Target(
        system="linux",
        architecture=architecture,
        triple=f"{architecture}-unknown-linux-gnu",
        executable_suffix="",
        library_suffix=".so",
        is_pie=True,
        glibc=glibc,
    )
