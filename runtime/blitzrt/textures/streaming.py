"""Cuts the making of a mip chain into bands, each of which takes one pass through the cache."""

from collections.abc import Iterator
from functools import lru_cache, partial

from blitzrt import kernels
from blitzrt.formats.pictures.base import Scan, scan_of_pixels
from blitzrt.formats.span import Span
from blitzrt.gpu.layout import Band, Layout, Part
from blitzrt.kernels import AlphaRule, Pixels, Rows

PADDING = 256
"""The most that a GPU adds to a row."""


def stored_bands(layout: Layout, levels: list[Span], most_bytes: int) -> Iterator[Band]:
    """The levels are as the GPU wants them."""
    for level, (stored, extent) in enumerate(zip(levels, layout.extents, strict=True)):
        step = most_bytes // (extent.row_bytes + PADDING)
        for top in range(0, extent.row_count, step):
            rows = range(top, min(top + step, extent.row_count))
            span = stored.part(top * extent.row_bytes, len(rows) * extent.row_bytes)
            yield Band([Part(level, rows)], partial(copy_rows, span))


def copy_rows(stored: Span, targets: list[Pixels]) -> None:
    stored.read_into(targets[0])


@lru_cache(maxsize=256)
def band_height(layout: Layout, levels: range, most_bytes: int) -> int:
    """Return all the rows of the first level, or else a power of two."""
    extents = layout.extents[levels.start : levels.stop]
    rows = 1 << (extents[0].height - 1).bit_length()
    # A level also starts at a multiple of two paddings, hence the added row.
    while most_bytes < sum(
        min(extent.height, max(1, rows >> n)) * -(-extent.row_bytes // PADDING) * PADDING + PADDING
        for n, extent in enumerate(extents)
    ):
        rows //= 2
    return rows


def decoded_bands(
    layout: Layout, levels: range, scan: Scan, rule: AlphaRule, most_bytes: int
) -> Iterator[Band]:
    """The scan is of the first of the levels, and the others are made from it."""
    step, extents = band_height(layout, levels, most_bytes), layout.extents
    if step >= scan.height:
        parts = [Part(level, range(extents[level].height)) for level in levels]
        for rows in scan.strips(scan.height):
            yield Band(parts, partial(fill, rows, rule, layout.srgb, None))
        return

    # A band comes down to a single row. The levels from there on are made of all those rows.
    # A picture that is decoded already gets there at once, so as to be rid of its memory.
    depth = min(len(levels), 1 if scan.is_in_memory else step.bit_length() - 1)
    rest = kernels.empty_picture(*extents[levels.start + depth][:2]) if levels[depth:] else None
    for top, rows in zip(range(0, scan.height, step), scan.strips(step), strict=True):
        spans = [range(top >> n, (top + rows.height) >> n) for n in range(depth + 1)]
        parts = [
            Part(level, span) for level, span in zip(levels[:depth], spans, strict=False) if span
        ]
        below = rest[spans[-1].start : spans[-1].stop] if rest is not None and spans[-1] else None
        yield Band(parts, partial(fill, rows, rule, layout.srgb, below))
    del scan, rows
    if rest is not None:
        bands = decoded_bands(
            layout, levels[depth:], scan_of_pixels(rest, True), AlphaRule.KEEP, most_bytes
        )
        yield next(bands)._replace(follows=True)
        yield from bands


def fill(
    rows: Rows, rule: AlphaRule, srgb: bool, below: Pixels | None, targets: list[Pixels]
) -> None:
    if below is not None:
        targets = [*targets, below.reshape(len(below), -1)]
    kernels.make_levels(rows, targets, rule, srgb=srgb)
