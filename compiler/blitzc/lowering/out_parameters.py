"""Out and InOut parameters. A function returns their last values, and its caller stores them.

The reference that such a parameter holds to a string or an object passes to the caller.
"""

from dataclasses import replace
from typing import NamedTuple

from blitzc import typed
from blitzc.datatypes import STRING, VOID, Struct
from blitzc.lowering import ir, layout
from blitzc.lowering.ir import Value
from blitzc.lowering.places import Place, Places
from blitzc.nodes import node


@node
class Evaluated(typed.Expression):
    value: Value


class Destination(NamedTuple):
    place: Place
    # The object whose field it is. It is held during the call, which may delete it.
    owner: Evaluated | None


def find_destination(places: Places, place: typed.Expression) -> Destination:
    field = place.vector if isinstance(place, typed.Item) else place
    if not isinstance(field, typed.Field):
        return Destination(places.find(place), None)
    owner = Evaluated(field.owner.type, places.evaluate(field.owner))
    places.retain(owner.type, owner.value)
    field = replace(field, owner=owner)
    place = replace(place, vector=field) if isinstance(place, typed.Item) else field
    return Destination(places.find(place), owner)


def with_outputs(places: Places, function: typed.Function, result: Value) -> Value:
    """Return what a function returns."""
    if not function.outputs:
        return result
    builder, values = places.builder, [] if function.result is VOID else [result]
    for parameter in function.outputs:
        values.append(
            builder.load(layout.ir_type(parameter.type), places.find(parameter).address())
        )
    whole = Value(layout.result_type(function), "poison")
    for index, value in enumerate(values):
        whole = builder.compute(whole.type, f"insertvalue {whole}, {value}, {index}")
    return whole


def store_outputs(
    places: Places, function: typed.Function, whole: Value, destinations: list[Destination | None]
) -> Value:
    """Return the result proper. There is no destination for an argument that was left out."""
    values = [
        places.builder.compute(kind, f"extractvalue {whole}, {index}")
        for index, kind in enumerate(layout.returned_types(function))
    ]
    result = ir.VOID if function.result is VOID else values.pop(0)
    for parameter, value, destination in zip(function.outputs, values, destinations, strict=True):
        if destination and destination.owner:
            store_in_field(places, destination.place, destination.owner, value)
        elif destination:
            places.store(destination.place, value)
        if isinstance(parameter.type, Struct) or (parameter.type is STRING and not destination):
            places.release(parameter.type, value)
    return result


def store_in_field(places: Places, place: Place, owner: Evaluated, value: Value) -> None:
    builder = places.builder
    exists, is_gone, end = (builder.new_label() for _ in range(3))
    fields = builder.call("@object.identity", owner.value)
    builder.branch(builder.compare("icmp ne", fields, ir.NULL), exists, is_gone)
    builder.start(exists)
    places.store(place, value)
    builder.jump(end)
    builder.start(is_gone)
    if place.type is STRING:
        places.release(STRING, value)
    builder.enter(end)
    places.release(owner.type, owner.value)
