"""--watch: runs a program, and brings the edits of its sources to it.

files    which files there are, and when they change
patches  what an edit means for the running program, and the code that it needs
session  the program's life: starting it, sending it patches, starting it again
"""

from blitzc.watch.files import WatchedFiles
from blitzc.watch.patches import Version
from blitzc.watch.session import run_watched

__all__ = ["Version", "WatchedFiles", "run_watched"]
