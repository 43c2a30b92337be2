"""The host's end of include/blitz/line_breaks.h."""

import re

from unicode_segmentation_rs import graphemes, line_break_units

from blitzrt.native import CData, lib, text_of

LINE_ENDS = "\n\v\f\r\x85\u2028\u2029"
BLANKS = re.compile(f"[ \t\u2000-\u2006\u2008-\u200b\u3000{LINE_ENDS}]")


def find_line_breaks(characters: CData, count: int, flags: CData) -> None:
    text = text_of(characters, count)
    start = 0
    for cluster in graphemes(text, True):
        flags[start] = lib.BB_STARTS_CLUSTER
        start += len(cluster)
    start = 0
    for unit in line_break_units(text)[:-1]:
        start += len(unit)
        if unit[-1] in LINE_ENDS:
            flags[start] |= lib.BB_STARTS_PARAGRAPH
        elif flags[start] and unit[-1] != "\N{SOFT HYPHEN}":  # which would have to be shown
            flags[start] |= lib.BB_MAY_START_LINE
    for blank in BLANKS.finditer(text):
        flags[blank.start()] |= lib.BB_IS_BLANK
