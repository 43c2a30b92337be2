"""Writes the game's models, pictures and sounds into the folder media, beside this one.

Run it with the Python that has blitzc: python make_media [island] [figures] [pictures] [sounds]
"""

import sys
from pathlib import Path

import figures
import island
import pictures
import sounds

MAKERS = {module.__name__: module.write for module in (island, figures, pictures, sounds)}

media = Path(__file__).resolve().parent.parent / "media"
media.mkdir(exist_ok=True)
for name in sys.argv[1:] or MAKERS:
    if name not in MAKERS:
        sys.exit(__doc__)
    MAKERS[name](media)
