"""Block compression against Intel's encoder alone, on one thread.

blitzc uses that encoder, and adds the passes that keep opaque texels opaque and hues apart, so this
shows what those cost. The picture is an opaque synthetic photograph. A time is the least CPU time
of many turns, and quality is the peak signal to noise ratio of red, green and blue.
"""

from collections.abc import Callable
from functools import partial
from time import thread_time
from typing import Literal

import ispc_texcomp
import numpy as np
from tools.media.pictures import photograph

from bench.framework import Session, best_times
from blitzrt import kernels
from blitzrt.formats.pictures.block_encoding import encode_blocks
from blitzrt.kernels import BlockFormat, Pixels

Profile = Literal["ultrafast", "veryfast"] | None

LEVEL = 0.9
"""Within a tenth, two speeds cannot be told apart."""

# Ours, whether it is thorough, and the profile of Intel's that tries the same modes.
SETTINGS: dict[str, tuple[BlockFormat, bool, Profile]] = {
    "BC1": (BlockFormat.BC1, False, None),
    "BC7": (BlockFormat.BC7, False, "ultrafast"),
    "BC7 for --compress-textures": (BlockFormat.BC7, True, "veryfast"),
}


def run(session: Session) -> None:
    side = 512 if session.quick else 2048
    picture = photograph(side)
    table = session.table(f"Block compression, {side} x {side}, in megapixels a second")
    for name, (block_format, thorough, profile) in SETTINGS.items():
        ours = partial(encode_blocks, block_format, picture, thorough=thorough)
        theirs = intels(picture, profile)
        times = best_times({"ours": ours, "theirs": theirs}, seconds=1, clock=thread_time)
        figures = {
            "Ours": side * side / 1e6 / times["ours"],
            "Peer": side * side / 1e6 / times["theirs"],
            "dB": decibels(block_format, ours(), picture),
            "Peer's dB": decibels(block_format, theirs(), picture),
        }
        against = f"ispc-texcomp {profile or ''}".strip()
        table.speedup(name, *times.values(), against=against, at_least=LEVEL, figures=figures)


def intels(picture: Pixels, profile: Profile) -> Callable[[], bytes]:
    surface = ispc_texcomp.RGBASurface(picture.tobytes(), *picture.shape[:2])
    if profile is None:
        return partial(ispc_texcomp.compress_blocks_bc1, surface)
    settings = ispc_texcomp.BC7EncSettings.from_profile(profile)
    return partial(ispc_texcomp.compress_blocks_bc7, surface, settings)


def decibels(block_format: BlockFormat, blocks: bytes, picture: Pixels) -> float:
    decoded = kernels.decode_blocks(block_format, blocks, *picture.shape[:2])
    errors = decoded[..., :3].astype(np.float32) - picture[..., :3]
    return float(10 * np.log10(255**2 / np.square(errors).mean()))
