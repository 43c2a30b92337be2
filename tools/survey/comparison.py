"""Holds the screenshots of one survey against those of another."""

from pathlib import Path

import numpy as np
from PIL import Image

from tools.survey.trial import Outcome

# Compilers and C libraries round differently, which moves an edge here and there.
SHADE_TOLERANCE = 2
PIXEL_TOLERANCE = 0.001


def compare_pictures(outcomes: list[Outcome], others: Path) -> None:
    for outcome in outcomes:
        if outcome.cause or not outcome.screenshot:
            continue
        other = others / outcome.screenshot.name
        share = differing_share(outcome.screenshot, other) if other.is_file() else 1
        if share > PIXEL_TOLERANCE:
            outcome.cause = "comparing: the picture differs from the other run's"
            outcome.detail = f"{share:.1%} of its pixels"


def differing_share(first: Path, second: Path) -> float:
    with Image.open(first) as one, Image.open(second) as other:
        if one.size != other.size:
            return 1
        distance = np.abs(np.asarray(one.convert("RGB"), int) - np.asarray(other.convert("RGB")))
    return float((distance.max(axis=2) > SHADE_TOLERANCE).mean())
