"""Gives a target a fixed series of changed seeds, of which no two are the same."""

import sys
import time
import traceback
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path
from random import Random

from tools.fuzz.mutations import mutate, splice
from tools.fuzz.target import Target

REPORT_EVERY = 25_000


def inputs(seeds: list[bytes], chance: Random, *, is_text: bool) -> Iterator[bytes]:
    weights = list(accumulate(1 / max(len(seed), 40) for seed in seeds))
    seen = set(map(hash, seeds))
    while True:
        data = chance.choices(seeds, cum_weights=weights)[0] if is_text else chance.choice(seeds)
        for _ in range(chance.randint(1, 3)):
            mixes = is_text and chance.randrange(2)
            data = splice(data, chance.choice(seeds), chance) if mixes else mutate(data, chance)
            if is_text and chance.randrange(2):  # few texts survive more than one change
                break
        if hash(data) not in seen:
            seen.add(hash(data))
            yield data


def run_series(target: Target, count: int, seed: int, results: Path) -> int:
    """Return the number of findings. Of those at one place in the code, the first is saved."""
    seeds, name = target.seeds(), results.name
    for data in seeds:
        if not target.run(data):
            sys.exit(f"{name}: a seed is refused: {data[:200]!r}")
    series = islice(inputs(seeds, Random(seed), is_text=target.is_text), count)
    accepted, began = 0, time.process_time()
    places: set[tuple[str, int | None]] = set()
    with (results / "latest").open("wb", buffering=0) as latest:  # in case the process dies
        for number, data in enumerate(series, 1):
            latest.seek(0)
            latest.truncate(latest.write(data))
            try:
                accepted += target.run(data)
            except Exception as error:
                frame = traceback.extract_tb((error.__cause__ or error).__traceback__)[-1]
                if (place := (frame.filename, frame.lineno)) not in places:
                    places.add(place)
                    (file := results / f"crash-{seed}-{number}").write_bytes(data)
                    print(f"{file}: {data[:200]!r}\n{traceback.format_exc(-4)}", flush=True)
            if number == count or number % REPORT_EVERY == 0:
                seconds = time.process_time() - began
                print(f"{name}: {accepted} of {number} accepted, {seconds:.1f} s", flush=True)
    return len(places)
