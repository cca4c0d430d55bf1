"""Edges as things to choose, and what the rules about them have in common.

In the lowering, each edge is a vertex. For connectivity it is joined to a helper at each of its ends, which has the
edges' colour exactly if some chosen edge is there.
"""

from __future__ import annotations

from collections.abc import Container

from ..flat.graph import Edge, components
from ..frozen import frozen
from .literals import TRUE, Assignment
from .lowering import Has, Lowering
from .statement import Choice, Constraint, Definition


@frozen(eq=False, slots=True)
class EdgeChoice(Choice):
    """The variables that say which pairs are chosen run from `first` on."""

    name: str
    first: int
    places: tuple[int, ...]
    pairs: tuple[Edge, ...]

    def subgraph(self, solution: Assignment) -> Subgraph:
        neighbours: dict[int, list[int]] = {}
        for variable, (u, v) in enumerate(self.pairs, self.first):
            if solution.values[variable] == TRUE:
                neighbours.setdefault(u, []).append(v)
                neighbours.setdefault(v, []).append(u)
        return Subgraph(neighbours)

    def lower(self, flat: Lowering) -> None:
        chosen = flat.objects("edges", self.name, self.first, self.pairs)
        flat.shared[self] = FlatEdges(flat, self, chosen)

    def lowered(self, flat: Lowering) -> FlatEdges:
        edges: FlatEdges = flat.shared[self]
        return edges


@frozen
class Subgraph:
    """The edges that a solution chooses."""

    neighbours: dict[int, list[int]]
    """For each place that they visit."""

    @property
    def visited(self) -> set[int]:
        return set(self.neighbours)

    @property
    def edges(self) -> int:
        return sum(map(len, self.neighbours.values())) // 2

    @property
    def pieces(self) -> list[list[int]]:
        return list(components(self.neighbours, self.neighbours))

    def has_ends(self, ends: set[int]) -> bool:
        """Have these places one edge each, and have all the others two or none?"""
        degrees = {place: len(others) for place, others in self.neighbours.items()}
        return ends <= self.visited and all(degree == (1 if place in ends else 2) for place, degree in degrees.items())


@frozen(slots=True)
class Visits(Definition):
    """That some edge at this place is chosen."""

    variable: int
    edges: EdgeChoice
    place: int
    at_the_place: tuple[int, ...]
    """The variables of its edges."""

    def define(self, solution: Assignment) -> None:
        solution.values[self.variable] = any(solution.values[edge] == TRUE for edge in self.at_the_place)

    def lower(self, flat: Lowering) -> None:
        flat.bind(self.variable, self.edges.lowered(flat).visits(self.place))


@frozen(slots=True)
class ConnectedEdges(Constraint):
    """The chosen edges form one piece, or there are none."""

    edges: EdgeChoice

    def holds(self, solution: Assignment) -> bool:
        return len(self.edges.subgraph(solution).pieces) <= 1

    def lower(self, flat: Lowering) -> None:
        self.edges.lowered(flat).require_one_piece()


class FlatEdges:
    """The vertices that stand for a choice of edges, with the helpers that its rules share."""

    def __init__(self, flat: Lowering, choice: EdgeChoice, chosen: list[Has]) -> None:
        self._flat, self.name = flat, choice.name
        self._colour = flat.groups[-1].colour
        self.chosen = dict(zip(choice.pairs, chosen, strict=True))
        self.at: dict[int, list[Has]] = {place: [] for place in choice.places}
        for (u, v), edge in self.chosen.items():
            self.at[u].append(edge)
            self.at[v].append(edge)
        self._visited: dict[int, Has] = {}
        self._is_connected = False

    def visits(self, place: int) -> Has:
        if place not in self._visited:
            visited = self._visited[place] = self._flat.node(self._colour)
            with self._flat.definitions(f"{self.name}: a vertex is visited if it has an edge"):
                self._flat.clause([~visited, *self.at[place]])
                for edge in self.at[place]:
                    self._flat.clause([~edge, visited])
        return self._visited[place]

    def require_one_piece(self) -> None:
        if not self._is_connected:
            self._is_connected = True
            for place, edges in self.at.items():
                self._flat.edges += [(edge.vertex, self.visits(place).vertex) for edge in edges]
            self._flat.connected(self._colour, f"{self.name}: one piece")

    def require_end(self, place: int) -> None:
        self._flat.count(self.at[place], 1, 1, f"{self.name}: one edge at each end")

    def require_two_edges_each(self, needed: Container[int], ends: Container[int]) -> None:
        """At each place that is visited and is no end. The needed places have to be visited."""
        label = f"{self.name}: two edges at each vertex on the way"
        for place, edges in self.at.items():
            if place in ends:
                continue
            if place in needed:
                self._flat.count(edges, 2, 2, label)
            else:
                passed_by = ~self.visits(place)
                self._flat.count([*edges, passed_by, passed_by], 2, 2, label)

    def parents(self, label: str) -> dict[int, list[Has]]:
        """Direct each chosen edge one way. For each place, the facts that an edge leads from it to a parent."""
        parents: dict[int, list[Has]] = {place: [] for place in self.at}
        for (u, v), chosen in self.chosen.items():
            forwards, backwards = self._flat.flag(), self._flat.flag()
            self._flat.count([forwards, backwards, ~chosen], 1, 1, label)
            parents[u].append(forwards)
            parents[v].append(backwards)
        return parents
