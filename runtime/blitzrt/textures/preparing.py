"""Turns pictures into mip chains by the texture flags. All of it may run on any thread."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from blitzrt import kernels
from blitzrt.formats import FormatError
from blitzrt.formats.pictures import Bitmap, Picture
from blitzrt.formats.pictures.base import CutPicture, full_level_count, level_size
from blitzrt.formats.pictures.dds import BlockPicture, DeepPicture
from blitzrt.gpu.layout import CUBE_LAYERS, Band, Chain, Layout, PlainFormat, Stream
from blitzrt.kernels import AlphaRule, BlockFormat, Bytes
from blitzrt.native import lib
from blitzrt.textures.streaming import decoded_bands, stored_bands

COLOR: int = lib.BB_TEXTURE_COLOR
ALPHA: int = lib.BB_TEXTURE_ALPHA
MASKED: int = lib.BB_TEXTURE_MASKED
MIPMAPS: int = lib.BB_TEXTURE_MIPMAPS
SRGB: int = lib.BB_TEXTURE_SRGB

WORTH_A_SECOND_CORE = 1 << 19  # pixels of a slow format
ALL_LEVELS = lib.BB_MAX_PICTURE_SIDE.bit_length()
WITH_SRGB_VARIANT = {BlockFormat.BC1, BlockFormat.BC2, BlockFormat.BC3, BlockFormat.BC7}
# A GPU leaves their blue at 0, so they stay compressed only while they serve as normal maps.
WITHOUT_BLUE = {BlockFormat.BC5, BlockFormat.BC5_SIGNED}


class Recipe(NamedTuple):
    flags: int
    gpu_supports_blocks: bool = False
    own_alpha: bool = False
    """Flags 2 and 4 take the picture's alpha as it is, and never make one from its colours."""
    level_limit: int = ALL_LEVELS

    def level_count(self, width: int, height: int) -> int:
        if not self.flags & MIPMAPS:
            return 1
        return min(self.level_limit, full_level_count(width, height))

    @property
    def cuts_black(self) -> bool:
        return bool(self.flags & MASKED) and not self.own_alpha

    @property
    def needs_alpha(self) -> bool:
        """Whether a picture without alpha gets one from its brightness."""
        return self.flags & (ALPHA | MASKED) == ALPHA and not self.own_alpha

    def alpha_rule(self, has_alpha: bool) -> AlphaRule:
        """Without flag 2 or 4 alpha is left alone, since nothing looks at it."""
        if self.cuts_black:
            return AlphaRule.MASK_BLACK
        if self.needs_alpha and not has_alpha:
            return AlphaRule.FROM_BRIGHTNESS if self.flags & COLOR else AlphaRule.WHITE_WITH_ALPHA
        return AlphaRule.KEEP

    def plain_layout(self, width: int, height: int) -> Layout:
        level_count = self.level_count(width, height)
        return Layout(PlainFormat.RGBA8, width, height, level_count, bool(self.flags & SRGB))


def apply_alpha_rule(texels: kernels.Picture, has_alpha: bool, recipe: Recipe) -> None:
    rule = recipe.alpha_rule(has_alpha)
    if rule is AlphaRule.MASK_BLACK:
        if texels.dtype == np.uint8:
            kernels.mask_black(texels)
        else:
            texels[..., 3] = texels[..., :3].any(axis=2)
    elif rule is not AlphaRule.KEEP:
        if texels.dtype == np.uint8:
            kernels.alpha_from_brightness(texels)
        else:
            texels[..., 3] = texels[..., :3].clip(0, 1).mean(axis=2, dtype=np.float32)
        if rule is AlphaRule.WHITE_WITH_ALPHA:
            texels[..., :3] = 255 if texels.dtype == np.uint8 else 1


def plain_chain(levels: list[kernels.Picture], has_alpha: bool, recipe: Recipe) -> Chain:
    """Take over the first levels of a chain, and make the rest."""
    for level in levels:
        apply_alpha_rule(level, has_alpha, recipe)
    height, width = levels[0].shape[:2]
    layout = recipe.plain_layout(width, height)
    if levels[0].dtype != np.uint8:
        layout = layout._replace(format=PlainFormat.RGBA16F, srgb=False)
    made = kernels.mips_below(levels[-1], srgb=layout.srgb, count=layout.level_count - len(levels))
    return Chain(layout, [*levels, *made])


def prepare_bitmap(bitmap: Bitmap, recipe: Recipe) -> Chain:
    """The chain takes over the pixels."""
    return plain_chain([bitmap.pixels], bitmap.has_alpha, recipe)


def is_slow(picture: Picture) -> bool:
    return picture.is_slow and picture.width * picture.height >= WORTH_A_SECOND_CORE


def stream_picture(picture: Picture, recipe: Recipe) -> Stream:
    layout = recipe.plain_layout(picture.width, picture.height)

    def bands(most_bytes: int) -> Iterator[Band]:
        scan = picture.scan()
        rule = recipe.alpha_rule(scan.has_alpha)
        return decoded_bands(layout, range(layout.level_count), scan, rule, most_bytes)

    return Stream(layout, bands, is_slow(picture))


def stream_decoded_blocks(
    picture: BlockPicture, stored: int, has_alpha: bool, recipe: Recipe
) -> Stream:
    layout, rule = recipe.plain_layout(picture.width, picture.height), recipe.alpha_rule(has_alpha)

    def bands(most_bytes: int) -> Iterator[Band]:
        for level in range(stored):
            levels = range(level, layout.level_count if level == stored - 1 else level + 1)
            scan = picture.scan_level(level, has_alpha)
            yield from decoded_bands(layout, levels, scan, rule, most_bytes)

    return Stream(layout, bands, is_slow(picture))


def plan_blocks(picture: BlockPicture, recipe: Recipe) -> Chain | Stream:
    block_format, width, height = picture.format, picture.width, picture.height
    wanted = recipe.level_count(width, height)
    stored = min(wanted, len(picture.levels))
    has_alpha = not recipe.needs_alpha or picture.sees_through()

    if (
        not recipe.gpu_supports_blocks
        or width % 4
        or height % 4
        or block_format is BlockFormat.BC4_SIGNED  # which a GPU would give from -1 to 1
        or recipe.cuts_black
        or not has_alpha
        or (
            stored < wanted and (stored == 1 or block_format.is_hdr or block_format in WITHOUT_BLUE)
        )
    ):
        if not block_format.is_hdr:
            return stream_decoded_blocks(picture, stored, has_alpha, recipe)
        return plain_chain([picture.decode_level(n) for n in range(stored)], has_alpha, recipe)

    layout = Layout(block_format, width, height, wanted, bool(recipe.flags & SRGB))
    if stored == wanted:
        return Stream(layout, partial(stored_bands, layout, picture.levels[:stored]))

    from blitzrt.formats.pictures.block_encoding import encode_blocks  # seldom needed

    # A texture has one format, so the levels that are made must be compressed too.
    last = picture.decode_level(stored - 1)
    made = kernels.mips_below(last, srgb=layout.srgb, count=wanted - stored)
    levels: list[Bytes] = [level.read() for level in picture.levels[:stored]]
    return Chain(layout, levels + [encode_blocks(block_format, level) for level in made])


def applicable_flags(picture: Picture, flags: int) -> int:
    if isinstance(picture, BlockPicture) and picture.format not in WITH_SRGB_VARIANT:
        return flags & ~SRGB
    return flags


def plan(picture: Picture, recipe: Recipe) -> Chain | Stream:
    """If a stream raises FormatError, `prepare_leniently` may still succeed."""
    if isinstance(picture, CutPicture):
        picture.decode()  # which raises, before memory is taken for the size that it claims
    if isinstance(picture, BlockPicture):
        return plan_blocks(picture, recipe)
    if isinstance(picture, DeepPicture) and picture.is_hdr:
        return plain_chain([picture.decode_floats()], picture.has_alpha, recipe)
    return stream_picture(picture, recipe)


def prepare_leniently(picture: Picture, recipe: Recipe) -> Chain:
    """Raises FormatError if the picture turns out to be damaged."""
    return prepare_bitmap(picture.decode(), recipe)


def prepare(picture: Picture, recipe: Recipe) -> Chain:
    """Raises FormatError if the picture turns out to be damaged."""
    texels = plan(picture, recipe)
    try:
        return texels.to_chain() if isinstance(texels, Stream) else texels
    except FormatError:
        return prepare_leniently(picture, recipe)


def prepare_cube(faces: Sequence[Picture], recipe: Recipe) -> Chain:
    """`faces` are in the order of a file. Raises FormatError if one turns out to be damaged."""
    chains = [prepare(faces[layer], recipe) for layer in CUBE_LAYERS]
    layouts = {chain.layout for chain in chains}
    if len(layouts) > 1:
        return prepare_cube(faces, recipe._replace(gpu_supports_blocks=False))
    texels = np.concatenate([np.frombuffer(chain.levels[0], np.uint8) for chain in chains])
    return Chain(layouts.pop()._replace(face_count=len(faces)), [texels])


def decompress(chain: Chain) -> Chain:
    """Not for BC6H."""
    layout = chain.layout
    assert isinstance(layout.format, BlockFormat)
    levels: list[Bytes] = []
    for number, level in enumerate(chain.levels):
        size, faces = level_size(layout.width, layout.height, number), layout.faces_of(level)
        levels.append(
            np.concatenate([kernels.decode_blocks(layout.format, f, *size) for f in faces])
        )
    return Chain(layout._replace(format=PlainFormat.RGBA8), levels)


def size_of(picture: Picture) -> int:
    """Return roughly the bytes that `prepare` comes to."""
    return 6 * picture.width * picture.height
