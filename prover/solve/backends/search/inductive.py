"""Inductive graphs, after Martin Erwig: a graph is empty, or a context joined to a smaller graph.

A context names a node and its neighbours among the later ones. `match` takes any node out, and gives
its context and the rest. So a search needs no marks: what it has visited is no longer in the graph.
All the graphs taken from one share its tables, and each holds only the set of nodes still present,
as the bits of an integer.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from ....frozen import frozen

Node = TypeVar("Node", bound=Hashable)


@frozen(slots=True, eq=False)
class Graph(Generic[Node]):
    _nodes: Sequence[Node]
    _place: Mapping[Node, int]
    _adjacent: Sequence[Sequence[int]]
    _present: int

    @staticmethod
    def of(contexts: Iterable[tuple[Node, Iterable[Node]]]) -> Graph[Node]:
        listed = list(contexts)
        place = {node: number for number, (node, _) in enumerate(listed)}
        if len(place) < len(listed):
            raise ValueError("a node has two contexts")
        adjacent: list[list[int]] = [[] for _ in listed]
        for number, (node, later) in enumerate(listed):
            for other in dict.fromkeys(later):
                if place.get(other, -1) <= number:
                    raise ValueError(f"the context of {node!r} names {other!r}, which is not a later node")
                adjacent[number].append(place[other])
                adjacent[place[other]].append(number)
        return Graph(list(place), place, adjacent, (1 << len(listed)) - 1)

    def contexts(self) -> list[tuple[Node, list[Node]]]:
        result, rest = [], self
        for node in self._nodes:
            if matched := rest.match(node):
                context, rest = matched
                result.append(context)
        return result

    def match(self, node: Node) -> tuple[tuple[Node, list[Node]], Graph[Node]] | None:
        """The node with all its neighbours, and the graph without it. None if it is not there."""
        number, present = self._place.get(node), self._present
        if number is None or not (present >> number) & 1:
            return None
        neighbours = [self._nodes[other] for other in self._adjacent[number] if (present >> other) & 1]
        rest = Graph(self._nodes, self._place, self._adjacent, present & ~(1 << number))
        return (node, neighbours), rest

    def without(self, nodes: Iterable[Node]) -> Graph[Node]:
        gone = sum({1 << self._place[node] for node in nodes})
        return Graph(self._nodes, self._place, self._adjacent, self._present & ~gone)

    def depth_first(self, start: Node) -> Iterator[Node]:
        """The nodes that can be reached from the start."""
        rest, stack = self, [start]
        while stack:
            if matched := rest.match(stack.pop()):
                (node, neighbours), rest = matched
                yield node
                stack += reversed(neighbours)


def from_neighbours(neighbours: Sequence[Sequence[int]]) -> Graph[int]:
    return Graph.of((u, [v for v in others if v > u]) for u, others in enumerate(neighbours))
