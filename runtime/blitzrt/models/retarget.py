"""Fits the animation of one file to an entity that came from another, by the names of its parts."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from blitzrt.formats.models.description import Animation, Keys, Sequence, WeightKeys
from blitzrt.native import CData, lib, string_bytes


def members_of(owner: CData) -> dict[int, CData]:
    """By their index, and without those that have been freed."""
    indices = range(lib.bb_animation_member_count(owner))
    return {index: found for index in indices if (found := lib.bb_animation_member(owner, index))}


def has_morph_targets(owner: CData) -> bool:
    return any(map(lib.bb_morph_target_count, members_of(owner).values()))


def name_bytes(name: CData) -> bytes:
    return string_bytes(name) if name else b""


def target_names(entity: CData) -> dict[int, bytes]:
    indices = range(lib.bb_morph_target_count(entity))
    return {index: name_bytes(lib.bb_morph_target_name(entity, index)) for index in indices}


def pair(given: Iterable[bytes], wanted: dict[int, bytes]) -> dict[int, int]:
    """Map indices of `given` to keys of `wanted`. Equal names are paired in their order."""
    waiting: dict[bytes, deque[int]] = defaultdict(deque)
    for index, name in enumerate(given):
        waiting[name].append(index)
    return {waiting[name].popleft(): key for key, name in wanted.items() if waiting[name]}


def retargeted(animation: Animation, owner: CData) -> Iterator[Sequence]:
    entities = members_of(owner)
    names = {index: name_bytes(entity.name) for index, entity in entities.items()}
    members = pair((node.name for node in animation.members), names)
    targets = {
        source: pair(
            (target.name for target in animation.members[source].morph_targets),
            target_names(entities[member]),
        )
        for source, member in members.items()
    }
    for sequence in animation.sequences:
        keys = [Keys()] * lib.bb_animation_member_count(owner)
        for source, member in members.items():
            keys[member] = sequence.keys[source]
        weights = tuple(
            WeightKeys(members[source], targets[source][target], rows)
            for source, target, rows in sequence.weights
            if target in targets.get(source, ())
        )
        yield sequence._replace(keys=keys, weights=weights)
