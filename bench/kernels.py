"""The pixel kernels against other libraries, on one thread.

The picture is 2048 x 2048, made of four turned copies of a synthetic photograph with alpha, and
compressed by Intel's encoder. Each contender gets the same bytes and returns a new picture, so
allocating it counts. Outputs are compared first; a time is the least CPU time of many turns,
in each of which a contender runs twice.

The limit is the speed of allocating a picture and filling it with one byte, or for a mip chain, of
reading the top level and filling the others. BC1 to BC5 may reach three quarters of that in
place of their ratio. The same blocks are decoded as a picture of 512 x 512 too, which stays in the
cache. Only our BC6H picture is so large that the C library takes it from the system each time, so
that format is also decoded into pictures that both sides have at hand.

The peers do less work for BC4 and BC5: imagecodecs and Pillow write one to three bytes a pixel
and leave blue out, where the kernels write RGBA and rebuild it. OpenCV and Pillow halve each level
into the next; Pillow's picture is RGBX, which spares it premultiplying, and it knows no sRGB.
"""

import math
from collections.abc import Callable
from functools import partial
from time import thread_time
from typing import Any, NamedTuple

import cv2
import imagecodecs
import numpy as np
import texture2ddecoder
from PIL import Image
from tools.media.pictures import compress, photograph

from bench.framework import Session, Table, best_times
from blitzrt import kernels
from blitzrt.kernels import BlockFormat, InstructionSet, Pixels

SIDE, CACHED_SIDE = 2048, 512

Work = Callable[[], Any]

LIMIT, PORTABLE = "Limit", InstructionSet.PORTABLE.name


class Goal(NamedTuple):
    target: float | None = None
    floor: float | None = None
    """Under half of what AVX2 reaches, and well above the portable loops."""
    enough_of_the_limit: float = math.inf
    """Which will do in place of the target."""


# The format's number for the peers, the channels that it stores, Pillow's mode and the goal.
FORMATS = {
    BlockFormat.BC1: (1, 4, "RGBA", Goal(4.5, 1.5, 0.75)),
    BlockFormat.BC2: (2, 4, "RGBA", Goal(4.5, 2, 0.75)),
    BlockFormat.BC3: (3, 4, "RGBA", Goal(4.5, 2, 0.75)),
    BlockFormat.BC4: (4, 1, "L", Goal(4.5, 1.5, 0.75)),
    BlockFormat.BC5: (5, 2, "RGB", Goal(4.5, 1.5, 0.75)),
    BlockFormat.BC6H: (6, 3, None, Goal(4)),
    BlockFormat.BC7: (7, 4, "RGBA", Goal(19, 6)),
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
    number, channels, mode, goal = FORMATS[block_format]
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
    dtype = ours().dtype

    def fill() -> None:
        kernels.empty_picture(side, side, dtype).view(np.uint8).fill(1)

    goal = goal if side == SIDE else Goal()
    compare(table, block_format.name, ours, peers | {LIMIT: fill}, seconds, goal, side)
    if block_format.is_hdr and side == SIDE:
        own, other = ours(), peers["imagecodecs"]()
        at_hand: dict[str, Work] = {
            "imagecodecs": partial(imagecodecs.bcn_decode, blocks, number, shape=shape, out=other),
            LIMIT: partial(own.view(np.uint8).fill, 1),
        }
        compare(table, "BC6H, not allocating", partial(ours, own), at_hand, seconds, Goal(4, 2.5))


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

    def move_the_bytes() -> None:
        picture.reshape(-1).view(np.uint64).max()
        np.empty(picture.nbytes // 3, np.uint8).fill(1)

    plain = partial(kernels.mips_below, picture)
    srgb = partial(kernels.mips_below, picture, srgb=True)
    for ours, first, second in zip(plain(), opencv(), pillow(), strict=True):
        expect_alike(ours, first, "OpenCV", tolerance=0)
        expect_alike(ours[..., :3], np.asarray(second)[..., :3], "Pillow", tolerance=0)
    peers: dict[str, Work] = {"OpenCV INTER_AREA": opencv, LIMIT: move_the_bytes}
    compare(table, "Plain", plain, peers, seconds, Goal(2.5))
    compare(table, "sRGB", srgb, {"Pillow reduce": pillow}, seconds, Goal(1.5))


def per_pixel(table: Table, picture: Pixels, seconds: float) -> None:
    scratch, opaque = picture.copy(), picture | np.array([0, 0, 0, 255], np.uint8)
    in_place: dict[str, Work] = {
        "Mask": partial(kernels.mask_black, scratch),
        "Alpha from brightness": partial(kernels.alpha_from_brightness, scratch),
        "Search for see-through pixels": partial(kernels.see_through, opaque),
    }
    for name, work in in_place.items():
        speed = speeds(least_times(in_each_set(work), seconds))
        for each in vector_sets():
            table.note(f"{name}, {each}", {"Portable": speed[PORTABLE], "Ours": speed[each]})

    for name, layout, size, masks in [
        ("Unpack 5:6:5", "BGR;16", 2, (0xF800, 0x07E0, 0x001F, 0)),
        ("Unpack 8:8:8", "BGR", 3, (0xFF0000, 0xFF00, 0xFF, 0)),
    ]:
        packed = picture.tobytes()[: SIDE * SIDE * size]
        ours = partial(kernels.unpack, packed, SIDE, SIDE, size, masks)
        pillow = partial(Image.frombytes, "RGB", (SIDE, SIDE), packed, "raw", layout)
        expect_alike(ours()[..., :3], np.asarray(pillow()), "Pillow", tolerance=1)
        compare(table, name, ours, {"Pillow": pillow}, seconds, Goal())


def expect_alike(ours: Any, theirs: Any, peer: str, *, tolerance: int) -> None:
    if np.abs(ours.astype(np.float32) - theirs).max() > tolerance:
        raise AssertionError(f"the kernel's output differs from that of {peer}")


def vector_sets() -> list[str]:
    return [each.name for each in kernels.instruction_sets()[1:]] or [PORTABLE]


def in_each_set(work: Work) -> dict[str, Work]:
    def work_in(instruction_set: InstructionSet) -> None:
        with kernels.using(instruction_set):
            work()

    return {each.name: partial(work_in, each) for each in kernels.instruction_sets()}


def least_times(contenders: dict[str, Work], seconds: float) -> dict[str, float]:
    return best_times(contenders, seconds=seconds, rounds=2, in_a_row=2, clock=thread_time)


def speeds(times: dict[str, float], side: int = SIDE) -> dict[str, float]:
    return {name: side * side / 1e6 / seconds for name, seconds in times.items()}


def compare(
    table: Table,
    name: str,
    work: Work,
    peers: dict[str, Work],
    seconds: float,
    goal: Goal,
    side: int = SIDE,
) -> None:
    """Add a row for each set of vector instructions."""
    times = least_times(in_each_set(work) | peers, seconds)
    speed = speeds(times, side)
    peer = min(peers.keys() - {LIMIT}, key=times.__getitem__)
    target = goal.target
    if target and LIMIT in speed:
        target = min(target, round(goal.enough_of_the_limit * speed[LIMIT] / speed[peer], 2))
    for each in vector_sets():
        figures: dict[str, float | str] = {"Portable": speed[PORTABLE], "Ours": speed[each]}
        figures["Peer"] = speed[peer]
        if LIMIT in speed:
            figures |= {LIMIT: speed[LIMIT], "Of the limit": f"{speed[each] / speed[LIMIT]:.0%}"}
        table.speedup(
            f"{name}, {each}",
            times[each],
            times[peer],
            against=peer,
            at_least=target,
            floor=goal.floor,
            figures=figures,
        )
