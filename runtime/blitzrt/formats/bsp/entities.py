"""The entity lump: text of the form { "key" "value" ... } { ... }."""

import math
import re
from dataclasses import dataclass

from blitzrt.formats.bsp.lumps import to_blitz_axes

TOKEN = re.compile(rb'"([^"]*)"\s*"([^"]*)"|([{}])')
DEFAULT_RANGE = 300.0
DEFAULT_SPOT_RADIUS = 64.0
LARGEST_NUMBER = 1e18  # its square is still a 32-bit float

Entity = dict[bytes, bytes]
Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Light:
    position: Vector
    color: Vector
    """From 0 to 1."""
    range: float
    direction: Vector | None = None
    """Towards its target, for a spot light."""
    cone: float = 0.0
    """A spot light's whole angle, in degrees."""


def parse_entities(text: bytes) -> list[Entity]:
    entities: list[Entity] = []
    entity: Entity = {}
    for key, value, brace in TOKEN.findall(text.partition(b"\0")[0]):
        if brace == b"{":
            entity = {}
            entities.append(entity)
        elif brace:
            entity = {}
        else:
            entity[key.lower()] = value
    return entities


def numbers(entity: Entity, count: int, *keys: bytes) -> list[float] | None:
    """Return the first `count` numbers under the first of the keys that has as many."""
    for key in keys:
        try:
            values = [float(word) for word in entity.get(key, b"").split()[:count]]
        except ValueError:
            continue
        if len(values) == count and all(abs(value) < LARGEST_NUMBER for value in values):
            return values
    return None


def origin(entity: Entity) -> Vector | None:
    values = numbers(entity, 3, b"origin")
    return to_blitz_axes(*values) if values else None


def find_model_origins(entities: list[Entity]) -> dict[int, Vector]:
    """Return where doors and fans stand whose faces are stored around their own pivot."""
    origins = {}
    for entity in entities:
        model = re.fullmatch(rb"\*(\d{1,9})", entity.get(b"model", b""))
        if model and (position := origin(entity)):
            origins[int(model[1])] = position
    return origins


def find_lights(entities: list[Entity]) -> list[Light]:
    # Backwards, so that the first of several with one name wins.
    named = {entity[b"targetname"]: entity for entity in entities[::-1] if b"targetname" in entity}
    lights = (
        make_light(entity, named.get(entity[b"target"], {}) if b"target" in entity else {})
        for entity in entities
        if entity.get(b"classname", b"").lower() == b"light"
    )
    return [light for light in lights if light]


def make_light(entity: Entity, target: Entity) -> Light | None:
    position = origin(entity)
    (reach,) = numbers(entity, 1, b"light", b"_light") or [DEFAULT_RANGE]
    if position is None or reach <= 0:
        return None
    channels = numbers(entity, 3, b"_color", b"color") or [1.0, 1.0, 1.0]
    # Some editors write 0 to 255.
    red, green, blue = (max(channel, 0) / max(1, *channels) for channel in channels)
    aim = origin(target)
    if aim is None or aim == position:
        return Light(position, (red, green, blue), reach)
    x, y, z = (there - here for there, here in zip(aim, position, strict=True))
    (radius,) = numbers(entity, 1, b"radius") or [0]
    half_cone = math.atan2(radius if radius > 0 else DEFAULT_SPOT_RADIUS, math.hypot(x, y, z))
    return Light(position, (red, green, blue), reach, (x, y, z), 2 * math.degrees(half_cone))
