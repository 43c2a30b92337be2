"""Finds the frames of LoadAnimTexture in a sheet or an animated file."""

from blitznative.constants import BB_MAX_IMAGE_FRAMES

from blitzrt.formats import FormatError
from blitzrt.formats.pictures import Bitmap, Picture
from blitzrt.formats.pictures.sheets import Cut
from blitzrt.gpu.layout import Chain
from blitzrt.native import note
from blitzrt.textures.preparing import Recipe, prepare_bitmap

MOST_FRAMES = BB_MAX_IMAGE_FRAMES
LARGEST_SHEET = 8192


def sheet_cells(picture: Picture, cut: Cut) -> list[Bitmap]:
    if cut.first + cut.count > (held := cut.cell_count(picture)):
        raise FormatError(
            f"it has {held} cells of {cut.width} x {cut.height}, not {cut.first + cut.count}"
        )
    if cut.count > MOST_FRAMES:
        raise FormatError(f"the limit is {MOST_FRAMES} frames, not {cut.count}")
    pixels, has_alpha = picture.decode()
    return [Bitmap(cell, has_alpha) for cell in cut.cells(pixels)]


def animation_frames(picture: Picture, cut: Cut) -> list[tuple[Bitmap, int]]:
    """Return each frame with its milliseconds."""
    first = max(cut.first, 0)
    frames = range(first, first + cut.count if cut.count > 0 else picture.frame_count)
    if not frames or frames.stop > picture.frame_count:
        raise FormatError(f"its animation has only {picture.frame_count} frames")
    if len(frames) > (LARGEST_SHEET // picture.width) * (LARGEST_SHEET // picture.height):
        note(
            f"{len(frames)} frames of {picture.width} x {picture.height} pixels do not fit "
            f"the limit of {LARGEST_SHEET} x {LARGEST_SHEET} for an animated texture"
        )
        raise FormatError("its animation is too large")
    decoded = picture.decode_frames(frames)
    # One rule for all frames, or only some of them would get their alpha from brightness.
    has_alpha = any(bitmap.has_alpha for bitmap, _ in decoded)
    return [(Bitmap(bitmap.pixels, has_alpha), delay) for bitmap, delay in decoded]


def prepare_frames(picture: Picture, recipe: Recipe, cut: Cut) -> tuple[list[Chain], list[int]]:
    """Return the frames, and the milliseconds of each if they are an animation's.

    There are none if the picture is to stay whole.
    """
    if cut.means_animation(picture):
        frames = animation_frames(picture, cut)
        return [prepare_bitmap(frame, recipe) for frame, _ in frames], [ms for _, ms in frames]
    cells = sheet_cells(picture, cut) if cut.means_cells else []
    return [prepare_bitmap(cell, recipe) for cell in cells], []
