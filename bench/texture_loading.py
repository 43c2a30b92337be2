"""LoadTexture in a compiled program, against Pillow and wgpu in a Python one.

Both read the same file of a synthetic photograph, and end with the whole mip chain on the device.
The peer opens the file with Pillow, converts it to four channels, reduces each level to the next
and writes the levels with wgpu. Its picture is RGBX, which spares Pillow premultiplying. Outputs
are compared first. A time is that of the best of several batches, which take turns; a batch
frees each texture before it loads the next, and ends by waiting for the device.

Other processes stretch the time on the clock, most of all where threads wait for each other. So
the floors, below which this benchmark fails, are on the processor time of all threads. They lie
a quarter to a half below the usual ratios.

For time against size, every batch comes to the pixels of one 8192 x 8192 picture and keeps its
textures, so that each size has as much fresh memory to fill. Each has a file of its own, or they
would share their pixels.

Peak memory is the growth of a program's peak over that of one that loads a tiny file of the same
format. With a software device it includes the finished texture itself.
"""

import io
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import wgpu
from PIL import Image
from tools.media.pictures import compress, dds_file, photograph
from wgpu.backends.wgpu_native.extras import set_instance_extras

from bench.framework import Session, build_blitz, declare_clock, execute
from blitzrt import kernels
from blitzrt.kernels import BlockFormat, Pixels

SIDE = 1024
TILE = 512
TINY = 64
PEER = "Pillow and wgpu"

# Arguments: the file, the loads in a batch, the batches, whether a batch keeps its textures, and
# a file to save the last one in.
# It prints the least milliseconds and the least processor time of a batch, and the textures' bytes.
PROGRAM = """
    Graphics3D 64, 64, 0, 2
    file$ = Argument() : count = Argument() : batches = Argument()
    keep = Argument() : copy$ = Argument()
    best = 1000000 : least = $7FFFFFFF
    For batch = 1 To batches
        ClearWorld
        start = MilliSecs() : used = ProcessorTime()
        For i = 1 To count
            If Not keep Then FreeTexture texture
            texture = LoadTexture(keep * i + "-" + file)
        Next
        tiny = LoadTexture("tiny.dds")
        ReadPixel 0, 0, TextureBuffer(tiny) ; waits for all before it
        FreeTexture tiny
        elapsed = MilliSecs() - start : used = ProcessorTime() - used
        If elapsed < best Then best = elapsed
        If used < least Then least = used
    Next
    If copy <> "" Then SaveTexture texture, copy
    Print best : Print least : Print TotalVidMem() - AvailVidMem()

    Global taken
    Function Argument$()
        line$ = CommandLine() + " "
        space = Instr(line, " ", taken + 1)
        If space = 0 Then Return ""
        word$ = Mid(line, taken + 1, space - taken - 1)
        taken = space
        Return word
    End Function
"""


class Format(NamedTuple):
    name: str
    encode: Callable[[int], bytes]
    """Makes the file of a picture with that side."""
    target: float | None = None
    floor: float | None = None
    ending: str = "dds"


def formats() -> list[Format]:
    whole = photograph(SIDE)
    # Encoding BC7 takes seconds a megapixel, so the blocks of one quarter are repeated.
    quarter = np.ascontiguousarray(whole[:TILE, :TILE])
    chain = [quarter, *kernels.mips_below(quarter)]
    grids: dict[BlockFormat, list[Pixels]] = {}

    def blocks(block_format: BlockFormat, *, mips: bool) -> Callable[[int], bytes]:
        if block_format not in grids:
            grids[block_format] = [
                np.frombuffer(compress(level, block_format), np.uint8).reshape(
                    -(-len(level) // 4), -1, block_format.block_bytes
                )
                for level in chain
            ]

        def encode(side: int) -> bytes:
            levels = [
                tiled(grids[block_format][min(level, len(chain) - 1)], -(-(side >> level) // 4))
                for level in range(side.bit_length() if mips else 1)
            ]
            return dds_file(block_format, side, side, [level.tobytes() for level in levels])

        return encode

    def saved(name: str, **options: int) -> Callable[[int], bytes]:
        def encode(side: int) -> bytes:
            file = io.BytesIO()
            Image.fromarray(tiled(whole, side)).convert("RGB").save(file, name, **options)
            return file.getvalue()

        return encode

    return [
        Format("BC7 with stored mips", blocks(BlockFormat.BC7, mips=True), 8, 6),
        Format("BC7 without mips", blocks(BlockFormat.BC7, mips=False), 10, 2.5),
        Format("BC1 with stored mips", blocks(BlockFormat.BC1, mips=True)),
        Format("BC1 without mips", blocks(BlockFormat.BC1, mips=False), 7, 1.8),
        Format("JPEG", saved("JPEG", quality=90), 2, 1, "jpg"),
        Format("PNG", saved("PNG"), 3, 1.4, "png"),
        Format("BMP", saved("BMP"), ending="bmp"),
        Format("TGA", saved("TGA"), ending="tga"),
    ]


def tiled(grid: Pixels, side: int) -> Pixels:
    repeats = -(-side // len(grid))
    return np.tile(grid, (repeats, repeats, 1))[:side, :side]


def load_with_pillow(device: wgpu.GPUDevice, path: Path) -> wgpu.GPUTexture:
    with Image.open(path) as file:
        level = file.convert("RGBX")
    texture = device.create_texture(
        size=(*level.size, 1),
        mip_level_count=level.width.bit_length(),
        format="rgba8unorm",
        usage=wgpu.TextureUsage.TEXTURE_BINDING | wgpu.TextureUsage.COPY_DST,
    )
    for number in range(texture.mip_level_count):
        level = level.reduce(2) if number else level
        device.queue.write_texture(
            {"texture": texture, "mip_level": number},
            level.tobytes(),
            {"bytes_per_row": 4 * level.width},
            (*level.size, 1),
        )
    device.queue.submit([])
    return texture


class Times(NamedTuple):
    """Seconds for each load."""

    clock: float
    processor: float


def least(times: list[Times]) -> Times:
    return Times(*map(min, zip(*times, strict=True)))


def peer_batch(device: wgpu.GPUDevice, path: Path, count: int) -> Times:
    start, used = time.perf_counter(), time.process_time()
    for _ in range(count):
        load_with_pillow(device, path).destroy()
    device._poll_wait()  # as blitzc waits
    return Times((time.perf_counter() - start) / count, (time.process_time() - used) / count)


class Loaded(NamedTuple):
    times: Times
    texture_bytes: int
    peak_bytes: int


class Loader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        declare_clock(folder)
        self._program = build_blitz(folder, "load", PROGRAM)
        (folder / "tiny.dds").write_bytes(dds_file(BlockFormat.BC1, 1, 1, [bytes(8)]))

    def write(self, kind: Format, side: int) -> Path:
        path = self.folder / f"{side}.{kind.ending}"
        path.write_bytes(kind.encode(side))
        return path

    def load(
        self, path: Path, count: int = 1, batches: int = 1, *, keep: bool = False, copy: str = ""
    ) -> Loaded:
        links = [path.with_name(f"{n}-{path.name}") for n in range(1 + keep * count)]
        for link in links:
            link.unlink(missing_ok=True)
            link.hardlink_to(path)
        arguments = [path.name, str(count), str(batches), str(int(keep)), *filter(None, [copy])]
        budget = {"BLITZLLVM_TEXTURE_BUDGET_MB": "2000"}
        finished = execute(
            self._program, *arguments, cwd=self.folder, env=budget, watch_memory=True
        )
        milliseconds, microseconds, texture_bytes = map(int, finished.stdout.split())
        times = Times(milliseconds / 1e3 / count, microseconds / 1e6 / count)
        return Loaded(times, texture_bytes, finished.peak_bytes)


def check_equal(original: Path, copy: Path) -> None:
    with Image.open(original) as expected, Image.open(copy) as ours:
        difference = np.asarray(expected.convert("RGB"), int) - np.asarray(ours.convert("RGB"))
    if np.abs(difference).max() > 1:
        raise AssertionError(f"LoadTexture and Pillow disagree about {original.name}")


def throughput(session: Session, loader: Loader, kinds: list[Format]) -> None:
    set_instance_extras(backends=["Vulkan"], flags=["Empty"])
    device = wgpu.gpu.request_adapter_sync(
        power_preference="high-performance"
    ).request_device_sync()
    table = session.table(f"LoadTexture, {SIDE} x {SIDE}, until on the device with mips")
    processor_table = session.table("The same in processor time, of all threads")
    for kind in kinds:
        path = loader.write(kind, SIDE)
        count = {"png": 6, "jpg": 16}.get(kind.ending, 32) // (2 if session.quick else 1)
        own, peers = [], []
        for _ in range(1 if session.quick else 4):
            own.append(loader.load(path, count, 3, copy="copy.bmp").times)
            check_equal(path, loader.folder / "copy.bmp")
            peers += [peer_batch(device, path, count) for _ in range(2 if session.quick else 3)]
        ours, theirs = least(own), least(peers)
        figures = {
            "ms": 1000 * ours.clock,
            "Megapixels/s": SIDE * SIDE / 1e6 / ours.clock,
            "File MB/s": path.stat().st_size / 1e6 / ours.clock,
            "Peer ms": 1000 * theirs.clock,
        }
        table.speedup(
            kind.name, ours.clock, theirs.clock, against=PEER, at_least=kind.target, figures=figures
        )
        processor_table.speedup(
            kind.name,
            ours.processor,
            theirs.processor,
            against=PEER,
            floor=kind.floor,
            figures={"ms": 1000 * ours.processor, "Peer ms": 1000 * theirs.processor},
        )


def peak_memory(session: Session, loader: Loader, kinds: list[Format]) -> None:
    side = 4096
    table = session.table(f"Peak memory of one load, {side} x {side}")
    for kind in kinds:
        idle = loader.load(loader.write(kind, TINY))
        loaded = loader.load(loader.write(kind, side))
        growth = loaded.peak_bytes - idle.peak_bytes
        figures = {"Peak MB": growth / 1e6, "Texture MB": loaded.texture_bytes / 1e6}
        table.cost(
            kind.name,
            growth,
            loaded.texture_bytes,
            against="the texture",
            at_most=1.5,
            figures=figures,
        )


def scaling(session: Session, loader: Loader, kinds: list[Format]) -> None:
    table = session.table("Nanoseconds a pixel, by the picture's side")
    for kind in kinds:
        figures, processor = {}, {}
        for side in (1024, 2048, 4096, 8192):
            count = (8192 // side) ** 2
            times = loader.load(loader.write(kind, side), count, 3, keep=True).times
            figures[str(side)] = 1e9 * times.clock / side**2
            processor[side] = times.processor / side**2
        figures["Ratio in processor time"] = processor[8192] / processor[1024]
        table.cost(
            kind.name,
            figures["8192"],
            figures["1024"],
            against="its 1024",
            at_most=1.3,
            figures=figures,
        )


def run(session: Session) -> None:
    loader, kinds = Loader(session.folder), formats()
    with_target = [kind for kind in kinds if kind.target]
    throughput(session, loader, with_target if session.quick else kinds)
    peak_memory(session, loader, with_target[:2] if session.quick else kinds)
    if not session.quick:
        scaling(session, loader, with_target)
