"""Linux with glibc."""

from blitzc.platform.target import Target


def target(architecture: str, glibc: str = "") -> Target:
    return Target(
        system="linux",
        architecture=architecture,
        triple=f"{architecture}-unknown-linux-gnu",
        object_format="elf",
        executable_suffix="",
        library_suffix=".so",
        tls_model="initialexec",
        is_pie=True,
        debug_format="dwarf",
        glibc=glibc,
    )
