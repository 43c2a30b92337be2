"""The pixel kernels against other libraries, on one thread.

The picture is 2048 x 2048, made of four turned copies of a synthetic photograph with alpha, and
compressed by Intel's encoder. Each contender gets the same bytes and returns a new picture, so
allocating it counts. Outputs are compared first; a time is the least CPU time of many turns.

At that size BC1 to BC4 and the plain mip chain run as fast as one core can reach memory, so their
ratios say as much about the machine as about the code. The same blocks are therefore also decoded
as a picture of 512 x 512, which stays in the cache.

The peers do less work for BC4 and BC5: imagecodecs and Pillow write one to three bytes a pixel
and leave blue out, where the kernels write RGBA and rebuild it. OpenCV and Pillow halve each level
into the next; Pillow's picture is RGBX, which spares it premultiplying, and it knows no sRGB.
"""

from collections.abc import Callable
from functools import partial
from time import thread_time
from typing import Any

import cv2
import imagecodecs
import numpy as np
import texture2ddecoder
from PIL import Image

from bench.framework import Session, Table, best_times, peak_growth
from bench.framework.pictures import compress, photograph
from blitzrt import kernels
from blitzrt.kernels import BlockFormat, InstructionSet, Pixels

SIDE, CACHED_SIDE = 2048, 512

Work = Callable[[], Any]

# The format's number for the peers, the channels that it stores, Pillow's mode and the target.
FORMATS = {
    BlockFormat.BC1: (1, 4, "RGBA", 4),
    BlockFormat.BC2: (2, 4, "RGBA", 4),
    BlockFormat.BC3: (3, 4, "RGBA", 4),
    BlockFormat.BC4: (4, 1, "L", 4),
    BlockFormat.BC5: (5, 2, "RGB", 4),
    BlockFormat.BC6H: (6, 3, None, None),
    BlockFormat.BC7: (7, 4, "RGBA", 6),
}


def run(session: Session) -> None:
    cv2.setNumThreads(1)
    seconds = 0.3 if session.quick else 3
    tile = photograph(SIDE // 2, alpha=True)
    picture = np.vstack(
        [np.hstack([tile, tile[:, ::-1]]), np.hstack([tile[::-1], np.rot90(tile, 2)])]
    )

    tables = {
        side: session.table(f"Block decoding, {side} x {side}, in megapixels a second")
        for side in (SIDE, CACHED_SIDE)
    }
    for block_format in FORMATS:
        # Encoding takes longer than all the rest, so a quick run repeats the first quarter.
        blocks = (
            compress(tile, block_format) * 4 if session.quick else compress(picture, block_format)
        )
        for side, table in tables.items():
            part = blocks[: block_format.byte_count(side, side)]
            decoding(table, block_format, part, side, seconds * side / SIDE)
    mip_chains(
        session.table("Mip chains, in megapixels of the top level a second"), picture, seconds
    )
    per_pixel(session.table("Other kernels, in megapixels a second"), picture, seconds / 3)


def decoding(
    table: Table, block_format: BlockFormat, blocks: bytes, side: int, seconds: float
) -> None:
    number, channels, mode, target = FORMATS[block_format]
    shape = (side, side, channels) if channels > 1 else (side, side)
    peers: dict[str, Work] = {
        "imagecodecs": partial(imagecodecs.bcn_decode, blocks, number, shape=shape)
    }
    if mode:
        peers["Pillow"] = partial(Image.frombytes, mode, (side, side), blocks, "bcn", number)
    if mode and (decode := getattr(texture2ddecoder, f"decode_bc{number}", None)):
        peers["texture2ddecoder"] = partial(decode, blocks, side, side)

    ours = partial(kernels.decode_blocks, block_format, blocks, side, side)
    for name, peer in peers.items():
        theirs = peer()
        if isinstance(theirs, bytes):
            theirs = np.frombuffer(theirs, np.uint8).reshape(side, side, 4)[..., [2, 1, 0, 3]]
        theirs = np.atleast_3d(np.asarray(theirs))[..., :channels]
        expect_alike(
            ours()[..., :channels],
            theirs,
            f"{name} for {block_format.name}",
            tolerance=1 if number < 6 else 0,
        )
    compare(table, block_format.name, ours, peers, seconds, len(blocks), target, side)


def mip_chains(table: Table, picture: Pixels, seconds: float) -> None:
    image = Image.frombytes("RGBX", (SIDE, SIDE), picture.tobytes())

    def opencv() -> list[Any]:
        levels: list[Any] = [picture]
        while (side := len(levels[-1]) // 2) > 0:
            levels.append(cv2.resize(levels[-1], (side, side), interpolation=cv2.INTER_AREA))
        return levels[1:]

    def pillow() -> list[Image.Image]:
        levels = [image]
        while levels[-1].width > 1:
            levels.append(levels[-1].reduce(2))
        return levels[1:]

    plain = partial(kernels.mips_below, picture)
    srgb = partial(kernels.mips_below, picture, srgb=True)
    for ours, first, second in zip(plain(), opencv(), pillow(), strict=True):
        expect_alike(ours, first, "OpenCV", tolerance=0)
        expect_alike(ours[..., :3], np.asarray(second)[..., :3], "Pillow", tolerance=0)
    compare(table, "Plain", plain, {"OpenCV INTER_AREA": opencv}, seconds, picture.nbytes, 2)
    compare(table, "sRGB", srgb, {"Pillow reduce": pillow}, seconds, picture.nbytes, 1.5)


def per_pixel(table: Table, picture: Pixels, seconds: float) -> None:
    scratch, opaque = picture.copy(), picture | np.array([0, 0, 0, 255], np.uint8)
    in_place: dict[str, Work] = {
        "Mask": partial(kernels.mask_black, scratch),
        "Alpha from brightness": partial(kernels.alpha_from_brightness, scratch),
        "Search for see-through pixels": partial(kernels.see_through, opaque),
    }
    for name, work in in_place.items():
        table.note(name, speeds(best_times(in_each_set(work), seconds=seconds, clock=thread_time)))

    for name, layout, size, masks in [
        ("Unpack 5:6:5", "BGR;16", 2, (0xF800, 0x07E0, 0x001F, 0)),
        ("Unpack 8:8:8", "BGR", 3, (0xFF0000, 0xFF00, 0xFF, 0)),
    ]:
        packed = picture.tobytes()[: SIDE * SIDE * size]
        ours = partial(kernels.unpack, packed, SIDE, SIDE, size, masks)
        pillow = partial(Image.frombytes, "RGB", (SIDE, SIDE), packed, "raw", layout)
        expect_alike(ours()[..., :3], np.asarray(pillow()), "Pillow", tolerance=1)
        compare(table, name, ours, {"Pillow": pillow}, seconds, len(packed), None)


def expect_alike(ours: Any, theirs: Any, peer: str, *, tolerance: int) -> None:
    if np.abs(ours.astype(np.float32) - theirs).max() > tolerance:
        raise AssertionError(f"the kernel's output differs from that of {peer}")


def in_each_set(work: Work) -> dict[str, Work]:
    def work_in(instruction_set: InstructionSet) -> None:
        with kernels.using(instruction_set):
            work()

    return {each.name: partial(work_in, each) for each in kernels.instruction_sets()}


def speeds(times: dict[str, float], side: int = SIDE) -> dict[str, float]:
    return {name: side * side / 1e6 / seconds for name, seconds in times.items()}


def compare(
    table: Table,
    name: str,
    work: Work,
    peers: dict[str, Work],
    seconds: float,
    input_bytes: int,
    target: float | None,
    side: int = SIDE,
) -> None:
    times = best_times(in_each_set(work) | peers, seconds=seconds, clock=thread_time)
    fastest = min(peers, key=times.__getitem__)
    ours = times[kernels.instruction_sets()[-1].name]
    figures = speeds({each: time for each, time in times.items() if each not in peers}, side)
    figures["MB/s in"] = input_bytes / 1e6 / ours
    figures["Peak MB"] = peak_growth(work) / 1e6
    figures["Peer"] = speeds(times, side)[fastest]
    table.speedup(name, ours, times[fastest], against=fastest, at_least=target, figures=figures)
