"""The animations of a glTF file: sequence 0 is all clips in a row, and each is one more."""

import math
from typing import Any

import numpy as np

from blitzrt.formats import FormatError
from blitzrt.formats.gltf.accessors import Accessors
from blitzrt.formats.models.description import Animation, Floats, Keys, Node, Sequence
from blitzrt.formats.models.surfaces import Array

FRAMES_PER_SECOND = 60
SPLINE_SAMPLES = 8
MAX_TRACKS = 1_000_000
PATHS = {"translation": "position", "scale": "scale", "rotation": "rotation"}

Channel = tuple[Node, str]
"""A node, and the name of a field that both it and Keys have."""


def sample_spline(times: Array, values: Array) -> tuple[Array, Array]:
    """Each key is three values: the tangent that comes in, the point, and the tangent going out."""
    incoming, points, outgoing = values.reshape(len(times), 3, 1, -1).transpose(1, 0, 2, 3)
    spans = np.diff(times).reshape(-1, 1, 1)
    t = np.arange(SPLINE_SAMPLES).reshape(-1, 1) / SPLINE_SAMPLES
    between = (
        (1 + 2 * t) * (1 - t) ** 2 * points[:-1]
        + t * (1 - t) ** 2 * spans * outgoing[:-1]
        + t**2 * (3 - 2 * t) * points[1:]
        + t**2 * (t - 1) * spans * incoming[1:]
    )
    moments = times[:-1].reshape(-1, 1, 1) + t * spans
    return np.append(moments, times[-1]), np.vstack((*between, points[-1]))


def read_track(accessors: Accessors, sampler: dict[str, Any], turning: bool) -> Floats:
    times: Array = accessors.floats(sampler["input"], 1)[:, 0]
    values: Array = accessors.floats(sampler["output"], 4 if turning else 3)
    if sampler.get("interpolation") == "CUBICSPLINE":
        times, values = sample_spline(times, values)
    elif sampler.get("interpolation") == "STEP":
        times, values = times.repeat(2)[1:], values.repeat(2, axis=0)[:-1]
    track = np.empty((len(times), 1 + values.shape[1]), np.float32)
    # Rounded, so that a key meant for a whole frame lands on it.
    track[:, 0] = np.rint(times * np.float64(FRAMES_PER_SECOND * 1024)) / 1024
    if turning:
        track[:, 1], track[:, 2:] = values[:, 3], -values[:, :3]
    else:
        track[:, 1:] = values
    return track


def read_clip(
    accessors: Accessors, entry: dict[str, Any], nodes: dict[int, Node]
) -> tuple[int, dict[Channel, Floats]]:
    tracks = {}
    for channel in entry["channels"]:
        node, path = nodes.get(channel["target"].get("node")), channel["target"]["path"]
        if node and path != "weights":  # of morph targets
            if path not in PATHS:
                raise FormatError(f"a clip in it moves a node's {path!r}, which glTF does not have")
            sampler = entry["samplers"][channel["sampler"]]
            tracks[node, PATHS[path]] = read_track(accessors, sampler, path == "rotation")
    return math.ceil(max([0, *(track[-1, 0] for track in tracks.values())])), tracks


def in_a_row(tracks: list[Floats], lengths: list[int]) -> Floats:
    """Lay clips a frame apart, each holding its first and last value to its ends."""
    runs, start = [], 0
    for track, length in zip(tracks, lengths, strict=True):
        run = np.concatenate((track[:1], track, track[-1:]))
        run[0, 0], run[-1, 0] = 0, length
        run[:, 0] += start
        runs.append(run)
        start += length + 1
    return np.concatenate(runs)


def read_animation(accessors: Accessors, nodes: dict[int, Node], root: Node) -> Animation | None:
    entries = accessors.container.json.get("animations", ())
    clips = [read_clip(accessors, entry, nodes) for entry in entries]
    if not clips:
        return None
    # What one clip moves, the others put back at rest.
    rest = {
        (node, part): np.array([(0, *getattr(node, part))], np.float32)
        for node, part in {channel for _, tracks in clips for channel in tracks}
    }
    members = list(root.walk())
    if len(members) * len(clips) > MAX_TRACKS:
        raise FormatError(f"its nodes times its clips come to more than {MAX_TRACKS:,}")
    clips = [(length, rest | tracks) for length, tracks in clips]
    lengths = [length for length, _ in clips]
    whole = {key: in_a_row([tracks[key] for _, tracks in clips], lengths) for key in rest}
    sequences = [
        Sequence(length, [Keys(*(tracks.get((m, part)) for part in Keys._fields)) for m in members])
        for length, tracks in [(sum(lengths) + len(lengths) - 1, whole), *clips]
    ]
    return Animation(members, sequences)
