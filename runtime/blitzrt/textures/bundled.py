"""Uses the compressed copy that a bundle has of a picture, wherever only the eye could tell."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import blitznative
from blitzrt.formats import FormatError
from blitzrt.formats.pictures import open_picture
from blitzrt.formats.pictures.compressed_copies import name_of_copy
from blitzrt.formats.pictures.dds import BlockPicture
from blitzrt.formats.span import span_of
from blitzrt.kernels import Pixels
from blitzrt.media_files import read_file, reading
from blitzrt.native import lib
from blitzrt.textures.preparing import ALL_LEVELS, Recipe

NEEDING_THE_PICTURE = lib.BB_TEXTURE_MASKED | lib.BB_TEXTURE_CUBE_MAP | lib.BB_TEXTURE_SRGB


class Copy(NamedTuple):
    picture: BlockPicture
    exact_pixels: Callable[[], Pixels | None]


@cache
def sizes_with_copies() -> set[str]:
    return {path.name.partition("-")[0] for path in blitznative.BUNDLED_TEXTURES.glob("*.dds")}


def may_use_copy(recipe: Recipe) -> bool:
    """The tiles of an atlas would run into each other."""
    is_atlas = recipe.level_limit != ALL_LEVELS
    return not (recipe.flags & NEEDING_THE_PICTURE or is_atlas) and bool(sizes_with_copies())


def open_copy(path: Path, recipe: Recipe, keep: ExitStack | None) -> Copy | None:
    """`keep` is as for open_picture_file."""
    with suppress(FormatError):
        with reading(path) as file:
            if str(file.size) not in sizes_with_copies():
                return None
            name = name_of_copy(file)
        place = blitznative.BUNDLED_TEXTURES / name
        picture = open_picture(keep.enter_context(reading(place)) if keep else read_file(place))
        # Alpha from brightness needs the picture too.
        if isinstance(picture, BlockPicture) and (not recipe.needs_alpha or picture.sees_through()):
            return Copy(picture, partial(exact_pixels, path, name))
    return None


def exact_pixels(path: Path, name: str) -> Pixels | None:
    """None if the file has changed or gone since it was loaded."""
    with suppress(FormatError):
        data = read_file(path)
        if name_of_copy(span_of(data)) == name:
            return open_picture(data, path.name).decode().pixels
    return None
