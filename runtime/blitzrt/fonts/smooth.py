"""A font as smooth text uses it: its own face, and others for what that one lacks."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from unicode_segmentation_rs import graphemes

from blitzrt.fonts.directions import embedding_levels, from_left_to_right
from blitzrt.fonts.faces import IDEOGRAPH, Face, find_face, find_face_with, goes_with_ideographs
from blitzrt.fonts.font import Font, built_in_face
from blitzrt.fonts.typeface import Picture, Typeface, is_readable, script_of

GLYPHS_IN_A_FACE = 1 << 16
MOST_KNOWN_CLUSTERS = 8192
CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029]")
# Joiners, marks of direction and selectors of a variant, which a face need not have.
INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
    "\U000e0000-\U000e0fff]"
)
EMOJI = re.compile("[\ufe0f\U0001f000-\U0001faff]")
TYPICAL_EMOJI = "\N{UNICORN FACE}"  # which faces for text lack
NUMBER = re.compile("[0-9]+")


class Run(NamedTuple):
    """Characters that are shaped together."""

    characters: range
    level: int
    script: str | None
    face: int


class Glyph(NamedTuple):
    """The fields of a BBShapedGlyph."""

    id: int
    character: int
    advance: int
    x_offset: int
    y_offset: int
    right_to_left: bool
    is_plain_zero: bool


class Line(NamedTuple):
    right_to_left: bool
    glyphs: list[Glyph]


def scripts_of(text: str) -> Iterator[str | None]:
    """Yield that of each character. A shared one takes the script before it, or else the first."""
    script = next(filter(None, map(script_of, text)), None)
    for character in text:
        yield (script := script_of(character) or script)


class SmoothFont:
    def __init__(self, font: Font) -> None:
        self._font = font
        self._typefaces: list[Typeface] = []
        self._numbers: dict[Face, int] = {}
        self._found_for: dict[str | None, list[int]] = {}  # by script
        self._face_for: dict[tuple[str, str | None], int | None] = {}  # by cluster and script
        self._chosen = [self._own_face(), *map(self._number_of, font.fallbacks)]
        if font.metrics.width:
            self._typefaces[self._chosen[0]].stretch_to(font.metrics.width)

    def _own_face(self) -> int:
        """One that HarfBuzz cannot read, such as a Type 1 face, gives way to the usual one."""
        face, style = self._font.face, self._font.style
        if face and not is_readable(face):
            face = find_face("", style.bold, style.italic)
        return self._number_of(face if face and is_readable(face) else built_in_face())

    def _number_of(self, face: Face) -> int:
        if face not in self._numbers:
            self._numbers[face] = len(self._typefaces)
            self._typefaces.append(Typeface(face, self._font.metrics.em, self._font.style))
        return self._numbers[face]

    def _candidates(self, character: str, script: str | None) -> Iterator[int]:
        """Asking the system is slow, and a word looks best in one face, so it is asked last."""
        found = self._found_for.setdefault(script, [])
        yield from self._chosen
        yield from found
        is_east_asian = script == script_of(IDEOGRAPH) or goes_with_ideographs(character)
        samples = (IDEOGRAPH, character) if is_east_asian else (character,)
        for number in map(self._number_of, filter(None, map(find_face_with, samples))):
            if number not in found and self._typefaces[number].has(character):
                found.append(number)
                yield number

    def _choose_face(self, cluster: str, script: str | None) -> int | None:
        """Return the first that has it whole, or else its first character. None suits any face."""
        if not (visible := INVISIBLE.sub("", cluster)):
            return None
        if EMOJI.search(cluster):
            for number in self._candidates(TYPICAL_EMOJI, None):
                if self._typefaces[number].has_colors and self._typefaces[number].has(visible):
                    return number
        for spellings in ((visible, unicodedata.normalize("NFC", visible)), (visible[0],)):
            for number in self._candidates(visible[0], script):
                if any(map(self._typefaces[number].has, spellings)):
                    return number
        return self._chosen[0]

    def _faces_of(self, text: str, scripts: list[str | None]) -> list[int]:
        if len(self._face_for) > MOST_KNOWN_CLUSTERS:
            self._face_for.clear()
        faces: list[int] = []
        face = self._chosen[0]
        for cluster in graphemes(text, True):
            if (key := (cluster, scripts[len(faces)])) not in self._face_for:
                self._face_for[key] = self._choose_face(*key)
            chosen = self._face_for[key]
            face = face if chosen is None else chosen
            faces += [face] * len(cluster)
        return faces

    def _runs(self, text: str, levels: list[int]) -> Iterator[Run]:
        start, scripts = 0, list(scripts_of(text))
        for kind, alike in groupby(
            zip(levels, scripts, self._faces_of(text, scripts), strict=True)
        ):
            end = start + len(list(alike))
            yield Run(range(start, end), *kind)
            start = end

    def shape(self, text: str, right_to_left: bool | None) -> Line:
        """With None for a direction, the first letter gives it."""
        text = CONTROLS.sub(" ", text)
        level, levels = embedding_levels(text, right_to_left)
        runs = from_left_to_right(list(self._runs(text, levels)), attrgetter("level"))
        return Line(level % 2 == 1, [glyph for run in runs for glyph in self._shape_run(text, run)])

    def _shape_run(self, text: str, run: Run) -> Iterator[Glyph]:
        typeface, right_to_left = self._typefaces[run.face], run.level % 2 == 1
        found = NUMBER.finditer(text, run.characters.start, run.characters.stop)
        numbers = [number.span() for number in found]
        placed = typeface.shape(text, run.characters, run.script, right_to_left, numbers)
        glyphs_in_cluster = Counter(glyph.character for glyph in placed) if numbers else Counter()
        zero = *typeface.plain_glyph("0"), 0, 0
        for glyph, character, advance, x, y in placed:
            is_plain_zero = (
                text[character] == "0"
                and glyphs_in_cluster[character] == 1
                and (glyph, advance, x, y) == zero
            )
            glyph += run.face * GLYPHS_IN_A_FACE
            yield Glyph(glyph, character, advance, x, y, right_to_left, is_plain_zero)

    def draw(self, glyph_id: int, zoom: float, shift: float) -> Picture:
        face, glyph = divmod(glyph_id, GLYPHS_IN_A_FACE)
        return self._typefaces[face].draw(glyph, zoom, shift)
