"""Finds the files that a source names and a bundle lacks."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from blitzc.encoding import DEFAULT
from blitzc.lints.media import LOADS
from blitzc.paths import find_file
from blitzc.source import Sources

# A comment, or a string with the word that it is the first argument of.
STRING = re.compile(r';.*|(?:\b(\w+)[%#$]?[ \t(]*)?"([^"\n]*)"(?=[ \t]*(\+?))')
WRITES = re.compile(r"writefile|deletefile|createdir|include")
MOST_SHOWN = 20


class Mention(NamedTuple):
    position: int
    word: str
    written: str
    is_whole: bool  # rather than a piece that is joined to others


def missing_media(sources: Sources, bundled: Iterable[Path]) -> list[str]:
    """Return a warning for each name, at its first mention."""
    home, encoding = sources.main.path.parent, sources.encoding or DEFAULT
    mentions = list(mentions_in(sources))
    places = {place.as_posix().lower() for place in bundled}
    places |= {folder.as_posix() for place in places for folder in Path(place).parents}
    endings = {place[slash.end() :] for place in places for slash in re.finditer("/", place)}
    changes_folder = any(re.search(r"(?i)\bchangedir\b", file.text) for file in sources.files)

    def plain(written: str) -> str:
        data = written.encode("latin-1")
        return posixpath.normpath(data.decode(encoding, "replace").replace("\\", "/")).lower()

    # What the program writes itself is a save, and an included source is built in.
    settled = {plain(each.written) for each in mentions if WRITES.fullmatch(each.word)}
    warnings = []
    for position, word, written, is_whole in mentions:
        name = plain(written)
        is_loaded = is_whole and LOADS.fullmatch(word)
        is_found = name in places or (name in endings and (changes_folder or not is_loaded))
        if is_found or name in settled or not name.strip("./ "):
            continue
        data = written.encode("latin-1")
        looks_like_a_path = re.search(r"[./\\]", written) and not re.match(r"[/\\]|\w:", written)
        source = looks_like_a_path and find_file(home, data, encoding, os.path.exists)
        if source and not name.startswith(".."):
            advice = f"add {source.relative_to(home).parts[0]} to its media"
        elif is_loaded:
            advice = "it is outside the source's folder" if source else "there is no such file"
        else:
            continue
        settled.add(name)
        shown = sources.readable(written)
        warnings.append(f'{sources.place(position)}: the bundle lacks "{shown}": {advice}')
    if len(warnings) > MOST_SHOWN:
        warnings[MOST_SHOWN:] = [f"it lacks {len(warnings) - MOST_SHOWN} more files"]
    return warnings


def mentions_in(sources: Sources) -> Iterator[Mention]:
    for file in sources.files:
        for match in STRING.finditer(file.text):
            if match[2]:
                word = (match[1] or "").lower()
                yield Mention(file.start + match.start(2), word, match[2], not match[3])
