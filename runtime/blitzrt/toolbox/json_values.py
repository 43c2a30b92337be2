"""The parts of JSON documents that a program has asked for, by handle."""

from dataclasses import dataclass, field
from typing import Any

from blitzrt.toolbox.table import Table


@dataclass(slots=True)
class Node:
    value: Any = None
    error: int = 0
    children: dict[str | int, int] = field(default_factory=dict)
    """Each keeps its handle, since games ask again in every frame and free nothing."""


class JsonValues(Table[Node]):
    def __init__(self) -> None:
        super().__init__("JSON value")
        self.absent = self.add(Node())
        self[0] = self[self.absent]

    def child(self, parent: int, key: str | int) -> int:
        node = self[parent]
        if key not in node.children:
            if isinstance(key, str):
                is_there = isinstance(node.value, dict) and key in node.value
            else:
                is_there = isinstance(node.value, list) and 0 <= key < len(node.value)
            if not is_there:
                return self.absent
            node.children[key] = self.add(Node(node.value[key]))
        return node.children[key]

    def free(self, handle: int) -> None:
        if handle in self and handle not in (0, self.absent):
            for child in self.pop(handle).children.values():
                self.free(child)
