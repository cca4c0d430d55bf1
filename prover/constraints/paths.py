"""Chosen edges that are paths between given ends, as in Numberlink."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from typing import Protocol, Self, TypeVar

from ..frozen import frozen
from .edges import EdgeChoice
from .literals import Assignment
from .lowering import Has, Lowering
from .network import require_network
from .statement import Constraint


class Negatable(Protocol):
    def __invert__(self) -> Self: ...


V = TypeVar("V", bound=Hashable)
F = TypeVar("F", bound=Negatable)


@frozen(slots=True)
class Paths(Constraint):
    """They share no place, and visit at least those of `through`. Each end has one, to another end of its kind."""

    edges: EdgeChoice
    kinds: Mapping[int, int | None]
    """For each end. One whose kind is None may be joined to any other."""
    through: frozenset[int]

    def holds(self, solution: Assignment) -> bool:
        chosen = self.edges.subgraph(solution)
        ends = [[self.kinds[place] for place in piece if place in self.kinds] for piece in chosen.pieces]
        are_matched = all(len(kinds) == 2 and (None in kinds or kinds[0] == kinds[1]) for kinds in ends)
        return are_matched and chosen.has_ends(set(self.kinds)) and self.through <= chosen.visited

    def lower(self, flat: Lowering) -> None:
        edges, kinds = self.edges.lowered(flat), self.kinds
        for place in kinds:
            edges.require_end(place)
        edges.require_two_edges_each(self.through, kinds)
        arcs = {arc: chosen for (u, v), chosen in edges.chosen.items() for arc in ((u, v), (v, u))}
        for clause in carrying_kinds(edges.at, arcs, kinds, flat.flag):
            flat.clause(clause, f"{edges.name}: each joins two ends of one kind")
        # Merge all the ends, and the places that no path visits, into one point. Only a cycle is then cut off.
        points = {place: "the ends" if place in kinds else place for place in edges.at}
        links: list[tuple[Hashable, Hashable, Has]] = []
        links += [(points[u], points[v], chosen) for (u, v), chosen in edges.chosen.items()]
        links += [(place, "the ends", ~edges.visits(place)) for place in edges.at if place not in kinds]
        require_network(flat, dict.fromkeys(["the ends", *points.values()]), links, f"{edges.name}: no cycle")


def carrying_kinds(
    vertices: Collection[V], arcs: Mapping[tuple[V, V], F], ends: Mapping[V, Hashable], flag: Callable[[], F]
) -> Iterator[list[F]]:
    """Clauses that give each vertex a kind's number in binary, with the same at both ends of a chosen edge.

    `arcs` has each edge in both directions, and `flag` makes a new helper. An end whose kind is None may have any.
    """
    kinds = dict.fromkeys(kind for kind in ends.values() if kind is not None)
    numbers = {kind: number for number, kind in enumerate(kinds)}
    for digit in range(max(len(numbers) - 1, 0).bit_length()):
        bits = {vertex: flag() for vertex in vertices}
        for vertex, kind in ends.items():
            if kind is not None:
                yield [bits[vertex] if numbers[kind] >> digit & 1 else ~bits[vertex]]
        for (u, v), chosen in arcs.items():
            yield [~chosen, ~bits[u], bits[v]]
