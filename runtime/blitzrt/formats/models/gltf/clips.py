"""The animations of a glTF file: sequence 0 is all clips in a row, and each is one more."""

import math
from typing import Any

import numpy as np

from blitzrt.formats import FormatError
from blitzrt.formats.gltf_container import name_of
from blitzrt.formats.limits import check_count
from blitzrt.formats.models.description import (
    MAX_MEMBERS,
    Animation,
    Floats,
    Keys,
    Node,
    Sequence,
    WeightKeys,
)
from blitzrt.formats.models.gltf.accessors import Accessors
from blitzrt.formats.models.surfaces import Array

FRAMES_PER_SECOND = 60
SPLINE_SAMPLES = 8
MAX_KEYS = 16_000_000
PATHS = {"translation": "position", "scale": "scale", "rotation": "rotation", "weights": "weights"}

Channel = tuple[Node, str | int]
"""A node, with the name of a field that both it and Keys have, or the index of a morph target."""
Tracks = dict[Channel, Floats]
Samplers = dict[tuple[Node, str], dict[str, Any]]
"""By a node, with such a name or "weights"."""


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
    samples = between.reshape(-1, values.shape[1])
    return np.append(moments, times[-1]), np.vstack((samples, points[-1]))


def read_track(accessors: Accessors, sampler: dict[str, Any], node: Node, part: str) -> Floats:
    """For "weights", a row has those of all the node's morph targets."""
    turning = part == "rotation"
    times: Array = accessors.floats(sampler["input"], 1)[:, 0]
    values: Array
    if part == "weights":
        values = accessors.floats(sampler["output"], 1).reshape(-1, len(node.morph_targets))
    else:
        values = accessors.floats(sampler["output"], 4 if turning else 3)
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


def find_samplers(clip: dict[str, Any], nodes: dict[int, Node]) -> Samplers:
    samplers = {}
    for channel in clip["channels"]:
        node, path = nodes.get(channel["target"].get("node")), channel["target"]["path"]
        if node and (path != "weights" or node.morph_targets):
            if path not in PATHS:
                raise FormatError(f"a clip in it moves a node's {path!r}, which glTF does not have")
            samplers[node, PATHS[path]] = clip["samplers"][channel["sampler"]]
    return samplers


def count_keys(accessors: Accessors, samplers: Samplers) -> int:
    """Any number of channels may share one sampler."""
    return sum(
        accessors.count(sampler["input"])
        * (SPLINE_SAMPLES if sampler.get("interpolation") == "CUBICSPLINE" else 1)
        * (len(node.morph_targets) if part == "weights" else 1)
        for (node, part), sampler in samplers.items()
    )


def read_clip(accessors: Accessors, samplers: Samplers) -> tuple[int, Tracks]:
    tracks: Tracks = {}
    for (node, part), sampler in samplers.items():
        track = read_track(accessors, sampler, node, part)
        if part == "weights":
            for target in range(len(node.morph_targets)):
                tracks[node, target] = track.take((0, 1 + target), axis=1)
        else:
            tracks[node, part] = track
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


def at_rest(node: Node, part: str | int) -> Floats:
    value = [node.morph_targets[part].weight] if isinstance(part, int) else getattr(node, part)
    return np.array([(0, *value)], np.float32)


def is_idle(channel: Channel, track: Floats) -> bool:
    """glTF can only key all of a mesh's weights together. Those that stay put are the program's."""
    return isinstance(channel[1], int) and bool((track[:, 1] == at_rest(*channel)[0, 1]).all())


def make_sequence(name: bytes, length: int, tracks: Tracks, members: dict[Node, int]) -> Sequence:
    keys = [Keys(*(tracks.get((node, part)) for part in Keys._fields)) for node in members]
    weights = tuple(
        WeightKeys(members[node], part, track)
        for (node, part), track in tracks.items()
        if isinstance(part, int)
    )
    return Sequence(length, keys, name, weights)


def read_animation(accessors: Accessors, nodes: dict[int, Node], root: Node) -> Animation | None:
    entries = accessors.container.json.get("animations", ())
    if not entries:
        return None
    members = {node: index for index, node in enumerate(root.walk())}
    moving_parts = sum(1 + len(node.morph_targets) for node in members)
    check_count(moving_parts * len(entries), MAX_MEMBERS, "members of sequences")
    samplers = [find_samplers(entry, nodes) for entry in entries]
    check_count(sum(count_keys(accessors, each) for each in samplers), MAX_KEYS, "keys")
    clips = [read_clip(accessors, each) for each in samplers]
    moved = {key for _, tracks in clips for key, track in tracks.items() if not is_idle(key, track)}
    # What one clip moves, the others put back at rest.
    rest = {key: at_rest(*key) for key in moved}
    clips = [
        (length, {key: tracks.get(key, rest[key]) for key in rest}) for length, tracks in clips
    ]
    lengths = [length for length, _ in clips]
    whole = {key: in_a_row([tracks[key] for _, tracks in clips], lengths) for key in rest}
    sequences = [make_sequence(b"", sum(lengths) + len(lengths) - 1, whole, members)]
    for entry, (length, tracks) in zip(entries, clips, strict=True):
        sequences.append(make_sequence(name_of(entry), length, tracks, members))
    return Animation(list(members), sequences)
