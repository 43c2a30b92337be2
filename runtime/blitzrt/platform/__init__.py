"""All that differs between operating systems, for the host.

`system` is the module of the one that we run on. Every such module has the same names, which
`mypy --platform` checks against their uses.
"""

import sys

if sys.platform == "linux":
    from blitzrt.platform import linux as system
elif sys.platform == "win32":
    from blitzrt.platform import windows as system
else:
    raise ImportError(f"blitzc's programs do not run on {sys.platform}")

__all__ = ["system"]
