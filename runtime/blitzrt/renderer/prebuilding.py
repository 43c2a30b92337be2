"""Has pipelines built before they are needed: on other threads, and from what the last run used."""

import json
import zlib
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import platformdirs

from blitzrt.loading.threads import start_threads
from blitzrt.native import ffi, lib
from blitzrt.renderer.frame import Target
from blitzrt.renderer.surface_shaders import LayerSampling

Built = TypeVar("Built")

MOST_REMEMBERED = 400


class Variant(NamedTuple):
    """All that tells one pipeline for surfaces from another."""

    state: bytes
    """A BBPipelineState."""
    sampling: tuple[LayerSampling, ...]
    target: Target

    def to_line(self) -> str:
        return json.dumps([self.state.hex(), self.sampling, self.target]) + "\n"

    @staticmethod
    def from_line(line: str) -> "Variant":
        state, sampling, target = json.loads(line)
        layers = tuple(LayerSampling(*layer) for layer in sampling)
        return Variant(bytes.fromhex(state), layers, Target(*target))


class Journal:
    """A file of the variants that a program has asked for. Losing it only costs time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines: list[str] = []
        with suppress(OSError):
            self._lines = path.read_text("latin-1").splitlines(keepends=True)

    def variants(self) -> list[Variant]:
        found = []
        for line in self._lines:
            with suppress(ValueError, TypeError):
                hash(variant := Variant.from_line(line))
                found.append(variant)
        return found

    def add(self, variant: Variant) -> None:
        self._lines = [*self._lines[1 - MOST_REMEMBERED :], variant.to_line()]
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_text("".join(self._lines), "latin-1")


def journal_of_program() -> Journal | None:
    """A run without a window has no player to spare a wait."""
    if not lib.bb_expects_display():
        return None
    # blitzc runs a source from a new executable each time, but always in the same folder.
    name = ffi.string(lib.bb_program_file()).replace(b"\\", b"/").rpartition(b"/")[2]
    fields = [name for name, _ in ffi.typeof("BBPipelineState").fields]
    digest = zlib.crc32(repr((name, Path().absolute(), fields)).encode())
    return Journal(platformdirs.user_cache_path("blitzc", False) / "pipelines" / f"{digest:08x}")


class Prebuilder(Generic[Built]):
    def __init__(self, build: Callable[[Variant], Built], *, with_threads: bool) -> None:
        self._build = build
        self._threads = start_threads("shaders") if with_threads else None
        self._built: dict[Variant, Built] = {}
        self._futures: dict[Variant, Future[Built]] = {}
        self._journal = journal_of_program()
        self._remembered = dict.fromkeys(self._journal.variants() if self._journal else ())
        for variant in self._remembered:
            # A damaged line may describe what cannot be built, and is then never asked for.
            with suppress(Exception):
                self.expect(variant)

    def expect(self, variant: Variant) -> None:
        if variant in self._built or variant in self._futures:
            return
        if self._threads:
            self._futures[variant] = self._threads.submit(self._build, variant)
            self._remember(variant)
        else:
            self.get(variant)

    def get(self, variant: Variant) -> Built:
        """Wait for it, or build it here if no thread has begun to."""
        if variant not in self._built:
            future = self._futures.pop(variant, None)
            is_begun = future and not future.cancel()
            self._built[variant] = future.result() if future and is_begun else self._build(variant)
            self._remember(variant)
        return self._built[variant]

    def _remember(self, variant: Variant) -> None:
        if self._journal and variant not in self._remembered:
            self._remembered[variant] = None
            self._journal.add(variant)
