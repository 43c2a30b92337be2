"""Windows 10 and later, with the C library that comes with them."""

from blitzc.platform.target import Target


def target() -> Target:
    return Target(
        system="windows",
        architecture="x86_64",
        triple="x86_64-pc-windows-gnu",
        executable_suffix=".exe",
        library_suffix=".dll",
        is_pie=False,
    )
