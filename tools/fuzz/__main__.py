"""Runs fuzz targets: guided by coverage for some time, or on a fixed series of changed seeds."""

import argparse
import ctypes
import os
import subprocess
import sys
import tempfile
import warnings
from contextlib import chdir
from functools import cache
from pathlib import Path
from random import Random

from tools.fuzz.mutations import mutate
from tools.fuzz.program import load_runtime, start_host
from tools.fuzz.series import run_series
from tools.fuzz.target import Run, Target

OF_COMPILER = ["source", "tss", "decls", "toml"]
OF_PROGRAMS = "dds png bmp kernels bsp b3d 3ds x md2 gltf wgsl ini json zip network".split()  # noqa: SIM905
TARGETS = OF_COMPILER + OF_PROGRAMS
RESULTS = Path("build/fuzz").absolute()
LONGEST_INPUT = 1 << 16
MOST_SECONDS, MOST_MEGABYTES = 25, 3000

runtime_once = cache(load_runtime)


@cache
def targets_of_programs(draws: bool) -> dict[str, Target]:
    start_host(runtime_once(), draws=draws)
    from tools.fuzz.targets import TARGETS

    return TARGETS


def target_named(name: str, *, draws: bool = False) -> Target:
    if name in OF_PROGRAMS:
        return targets_of_programs(draws)[name]
    from tools.fuzz.compiler_targets import TARGETS

    return TARGETS[name]


def replay(name: str, files: list[Path]) -> None:
    run = target_named(name, draws=True).run
    for file in files:
        print(file, "accepted" if run(file.read_bytes()) else "refused", flush=True)


def counting(run: Run, runtime: ctypes.CDLL) -> Run:
    """Return a target that counts both the C and the Python in the table of program.c.

    Atheris's own table never reaches libFuzzer: GCC's sanitizer takes the call that announces it.
    """
    import atheris
    from atheris import core_with_libfuzzer

    def count_branch(number: int) -> None:
        counters[number % len(counters)] += 1

    def run_counted(data: bytes) -> bool:
        atheris._trace_branch = count_branch  # here, since Fuzz() puts its own in place
        return run(data)

    fuzzer = ctypes.CDLL(core_with_libfuzzer.__file__)
    counters = (ctypes.c_uint8 * (1 << 16)).in_dll(runtime, "fuzz_counters")
    # It wants a table of two words for each counter, of which it only needs the length.
    table = runtime.table = (ctypes.c_size_t * (2 * len(counters)))()  # type: ignore[attr-defined]
    for kind, array in (("8bit_counters", counters), ("pcs", table)):
        fuzzer[f"__sanitizer_cov_{kind}_init"](array, ctypes.byref(array, ctypes.sizeof(array)))
    return run_counted


def run_guided(name: str, seconds: int) -> None:
    import atheris

    runtime = runtime_once()
    with atheris.instrument_imports(include=["blitzc", "blitzrt"]):
        seeds, run, _ = target_named(name)
        corpus = RESULTS / name / "corpus"
        corpus.mkdir(exist_ok=True)
        for number, seed in enumerate(seeds()):
            (corpus / f"seed-{number}").write_bytes(seed)
            run(seed)  # for what it imports

    def mutator(data: bytes, most: int, seed: int) -> bytes:
        chance = Random(seed)
        return mutate(data, chance)[:most] if chance.randrange(3) else atheris.Mutate(data, most)

    options = {
        "max_total_time": seconds,
        "max_len": LONGEST_INPUT,
        "len_control": 0,
        "timeout": MOST_SECONDS,
        "rss_limit_mb": MOST_MEGABYTES,
        "artifact_prefix": f"{RESULTS / name}/",
        "print_funcs": 0,
        "print_final_stats": 1,
    }
    flags = [f"-{option}={value}" for option, value in options.items()]
    atheris.Setup([name, *flags, str(corpus)], counting(run, runtime), custom_mutator=mutator)
    atheris.Fuzz()


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=" ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=180, help="for each target")
    parser.add_argument("--series", type=int, metavar="COUNT", help="for each target, unguided")
    parser.add_argument("--seed", type=int, default=0, help="chooses another series")
    parser.add_argument("--replay", type=os.path.abspath, nargs="+", metavar="FILE")
    arguments = parser.parse_args()
    names = arguments.targets or TARGETS
    if unknown := set(names) - set(TARGETS):
        parser.error(f"there is no target {unknown.pop()}")
    for name in names:
        (RESULTS / name).mkdir(parents=True, exist_ok=True)
    # A warning would reach the player's terminal.
    warnings.simplefilter("error", RuntimeWarning)

    if arguments.series or arguments.replay:
        findings = 0
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            if arguments.replay:
                replay(names[0], list(map(Path, arguments.replay)))
            else:
                for name in names:
                    target, results = target_named(name), RESULTS / name
                    findings += run_series(target, arguments.series, arguments.seed, results)
        os._exit(bool(findings))  # as programs do, for the sake of graphics drivers
    elif len(names) == 1:
        with chdir(RESULTS / names[0]):
            run_guided(names[0], arguments.seconds)
    else:  # libFuzzer ends its process
        command = [sys.executable, "-m", "tools.fuzz", f"--seconds={arguments.seconds}"]
        failed = [name for name in names if subprocess.call([*command, name])]
        sys.exit(f"findings in {RESULTS}: {', '.join(failed)}" if failed else 0)


main()
