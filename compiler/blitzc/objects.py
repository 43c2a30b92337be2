"""Units of IR to object code: from the cache, or else compiled on every core."""

import marshal
import sys
from collections.abc import Iterator

from blitzc.cache import Cache, default_folder
from blitzc.code_map import CodeMap, table_unit
from blitzc.diagnostics import BuildError
from blitzc.lowering.module import Module
from blitzc.platform import machine
from blitzc.units import Unit

Compiled = tuple[bytes, CodeMap]


def compile_program(module: Module, units: list[Unit], *, quiet: bool) -> list[bytes]:
    """Return an object for each unit, and one more for the table of their places."""
    compiled = compile_units(units, quiet=quiet)
    maps = {unit.start: each for unit, (_, each) in zip(units, compiled, strict=True) if unit.start}
    compiled += compile_units([table_unit(module, maps)], quiet=quiet)
    return [code for code, _ in compiled]


def compile_units(units: list[Unit], *, quiet: bool) -> list[Compiled]:
    cache = Cache(default_folder())
    code = {unit: unpack(found) for unit in units if (found := cache.get(unit))}
    missing = sorted(
        (unit for unit in units if unit not in code), key=lambda unit: len(unit.ir), reverse=True
    )
    shows_progress = len(missing) > 2 and not quiet and sys.stderr.isatty()
    done, total = 0, sum(len(unit.ir) for unit in missing)
    try:
        for unit, compiled in compile_all(missing):
            cache.put(unit, pack(compiled))
            code[unit] = compiled
            done += len(unit.ir)
            if shows_progress:
                print(f"\rCompiling: {done / total:.0%}", end="", file=sys.stderr, flush=True)
    finally:
        if shows_progress:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
    if missing:
        cache.trim()
    return [code[unit] for unit in units]


def pack(compiled: Compiled) -> bytes:
    return marshal.dumps((compiled[0], *compiled[1]))


def unpack(entry: bytes) -> Compiled:
    code, *code_map = marshal.loads(entry)
    return code, CodeMap(*code_map)


def compile_all(units: list[Unit]) -> Iterator[tuple[Unit, Compiled]]:
    if not units:
        return
    from blitzc.backend import object_code

    workers = min(len(units), machine.core_count())
    if workers == 1:
        yield from ((unit, object_code(unit)) for unit in units)
        return

    # Processes, because llvmlite lets only one thread into LLVM.
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

    context = multiprocessing.get_context(machine.WORKER_START_METHOD)
    pool = ProcessPoolExecutor(workers, context, initializer=machine.end_with_parent)
    try:
        futures = {pool.submit(object_code, unit): unit for unit in units}
        yield from ((futures[future], future.result()) for future in as_completed(futures))
    except BrokenExecutor:
        raise BuildError("a compiling process was killed; is there enough memory?") from None
    finally:
        pool.shutdown(cancel_futures=True)
