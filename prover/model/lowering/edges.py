"""Edges as things to choose: loops, paths, trees, forests and matchings.

Each edge is a vertex of the problem. For connectivity it is joined to a helper at each of its ends, which has the
edges' colour exactly if some chosen edge is there.
"""

from collections.abc import Callable, Collection, Container, Hashable, Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from ...errors import InputError
from ..draft import Draft
from ..facts import Fact, Sum
from ..graph import Edge
from ..listing import listed
from .links import Link, require_network

V = TypeVar("V", bound=Hashable)


def carrying_kinds(
    vertices: Collection[V], arcs: Mapping[tuple[V, V], Fact], ends: Mapping[V, Hashable], flag: Callable[[], Fact]
) -> Iterator[list[Fact]]:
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


class Edges(Generic[V]):
    """What `choose_edges` gives. Iterating over it gives the pairs that can be chosen."""

    def __init__(
        self, draft: Draft, name: str, places: dict[int, V], number: Callable[[V], int], pairs: Iterable[Edge]
    ) -> None:
        self._draft, self._name, self._places, self._number = draft, name, places, number
        distinct = sorted({(min(u, v), max(u, v)) for u, v in pairs if u != v})
        group, facts = draft.objects("edges", name, distinct)
        self._colour = group.colour
        self._chosen = dict(zip(distinct, facts, strict=True))
        self._at: dict[int, list[Fact]] = {place: [] for place in places}
        for (u, v), fact in self._chosen.items():
            self._at[u].append(fact)
            self._at[v].append(fact)
        self._visited: dict[int, Fact] = {}
        self._is_connected = False

    def __iter__(self) -> Iterator[tuple[V, V]]:
        return ((self._places[u], self._places[v]) for u, v in self._chosen)

    # Facts and sums

    def has(self, first: V, second: V) -> Fact:
        """That the edge between these two is chosen."""
        u, v = sorted((self._place(first), self._place(second)))
        if (u, v) not in self._chosen:
            raise InputError(f"there is no edge between {first!r:.40} and {second!r:.40}")
        return self._chosen[u, v]

    def at(self, vertex: V) -> list[Fact]:
        """For each edge at this vertex, that it is chosen."""
        return list(self._at[self._place(vertex)])

    def degree(self, vertex: V) -> Sum:
        return Sum([(1, fact) for fact in self.at(vertex)])

    def visits(self, vertex: V) -> Fact:
        """That some edge at this vertex is chosen."""
        return self._visits(self._place(vertex))

    @property
    def number(self) -> Sum:
        """How many edges are chosen."""
        return Sum([(1, fact) for fact in self._chosen.values()])

    # Rules

    def connected(self) -> None:
        """The chosen edges form one piece, or there are none."""
        if not self._is_connected:
            self._is_connected = True
            for place, facts in self._at.items():
                self._draft.edges += [(fact.vertex, self._visits(place).vertex) for fact in facts]
            self._draft.connected(self._colour, f"{self._name}: one piece")

    def perfect_matching(self) -> None:
        """Every vertex has exactly one chosen edge."""
        for facts in self._at.values():
            self._draft.count(facts, 1, 1, f"{self._name}: one edge at each vertex")

    def loop(self, through: Iterable[V] = ()) -> None:
        """The chosen edges are one cycle, which visits at least these vertices. No edges at all are no loop."""
        self._pass_through(self._listed(through), ends=())
        self._draft.clause(list(self._chosen.values()), f"{self._name}: at least one edge")

    def path(self, start: V, end: V, through: Iterable[V] = ()) -> None:
        """The chosen edges are one simple path from start to end. If those are the same vertex, it has no edges."""
        first, last, needed = self._place(start), self._place(end), self._listed(through)
        if first == last:
            self._draft.count(list(self._chosen.values()), most=0, label=f"{self._name}: no edge")
            self._pass_through(needed - {first}, ends=())
            return
        for place in (first, last):
            self._draft.count(self._at[place], 1, 1, f"{self._name}: one edge at each end")
        self._pass_through(needed, ends=(first, last))

    def paths(self, ends: Mapping[V, Hashable], through: Iterable[V] = ()) -> None:
        """The chosen edges are paths that share no vertex. Each joins two ends of one kind, and each end has a path.

        An end whose kind is None may be joined to any other.
        """
        if not isinstance(ends, Mapping) or not all(isinstance(kind, Hashable) for kind in ends.values()):
            raise InputError("the ends of the paths are a dictionary from each to its kind, such as a number")
        draft, kinds = self._draft, {self._place(vertex): kind for vertex, kind in ends.items()}
        for place in kinds:
            draft.count(self._at[place], 1, 1, f"{self._name}: one edge at each end")
        self._two_edges_each(self._listed(through), kinds)
        self._carry_kinds(kinds)
        # Merge all the ends, and the vertices that no path visits, into one point. Only a cycle is then cut off.
        points = {place: "the ends" if place in kinds else place for place in self._at}
        links: list[Link] = [(points[u], points[v], chosen) for (u, v), chosen in self._chosen.items()]
        links += [(place, "the ends", ~self._visits(place)) for place in self._at if place not in kinds]
        require_network(draft, dict.fromkeys(["the ends", *points.values()]), links, f"{self._name}: no cycle")

    def _carry_kinds(self, kinds: Mapping[int, Hashable]) -> None:
        label = f"{self._name}: each joins two ends of one kind"
        arcs = {arc: chosen for (u, v), chosen in self._chosen.items() for arc in ((u, v), (v, u))}
        for clause in carrying_kinds(self._at, arcs, kinds, self._draft.flag):
            self._draft.clause(clause, label)

    def _pass_through(self, needed: set[int], ends: Container[int]) -> None:
        self._two_edges_each(needed, ends)
        self.connected()

    def _two_edges_each(self, needed: set[int], ends: Container[int]) -> None:
        label = f"{self._name}: two edges at each vertex on the way"
        for place, facts in self._at.items():
            if place in ends:
                continue
            if place in needed:
                self._draft.count(facts, 2, 2, label)
            else:
                passed_by = ~self._visits(place)
                self._draft.count([*facts, passed_by, passed_by], 2, 2, label)

    def tree(self, through: Iterable[V] = ()) -> None:
        """The chosen edges are one tree, which reaches at least these vertices.

        It has an edge, unless there is just one vertex to reach.
        """
        draft, needed, label = self._draft, self._listed(through), f"{self._name}: a tree"
        self.connected()
        if len(needed) == 1:
            for fact in self._chosen.values():
                draft.clause([~fact, self._visits(min(needed))], label)
        else:
            draft.clause(list(self._chosen.values()), label)
            for place in sorted(needed):
                draft.clause([self._visits(place)], label)
        # A connected graph is a tree if its edges can be directed so that one vertex has no parent, and the rest one.
        parents = self._parents(label)
        roots = {} if needed else {place: draft.flag() for place in self._at}
        fixed_root = min(needed, default=None)
        for place, ways_up in parents.items():
            if place == fixed_root:
                draft.count(ways_up, most=0, label=label)
            else:
                is_root = [roots[place]] if roots else []
                draft.count([*ways_up, *is_root, ~self._visits(place)], 1, 1, label)
        if not needed:
            draft.count(list(roots.values()), 1, 1, label)

    def no_cycle(self) -> None:
        """The chosen edges are a forest."""
        # Each vertex has one parent or is a root. Then a component has a cycle exactly if it has no root, so it is
        # enough that a copy of the graph is connected once a hub is joined to every root.
        draft, label = self._draft, f"{self._name}: no cycle"
        draft.hidden_colour()
        colour = draft.hidden_colour()
        hub = draft.node(colour, always=True)
        copies = {place: draft.node(colour, always=True) for place in self._at}
        for (u, v), chosen in self._chosen.items():
            link = draft.node(colour)
            draft.count([link, ~chosen], 1, 1, label)
            draft.edges += [(copies[u].vertex, link.vertex), (link.vertex, copies[v].vertex)]
        for place, ways_up in self._parents(label).items():
            is_root = draft.node(colour)
            draft.count([*ways_up, is_root], 1, 1, label)
            draft.edges += [(copies[place].vertex, is_root.vertex), (is_root.vertex, hub.vertex)]
        draft.connected(colour, label)

    def _parents(self, label: str) -> dict[int, list[Fact]]:
        """Direct each chosen edge one way. For each vertex, the facts that an edge leads from it to a parent."""
        parents: dict[int, list[Fact]] = {place: [] for place in self._at}
        for (u, v), chosen in self._chosen.items():
            forwards, backwards = self._draft.flag(), self._draft.flag()
            self._draft.count([forwards, backwards, ~chosen], 1, 1, label)
            parents[u].append(forwards)
            parents[v].append(backwards)
        return parents

    def _visits(self, place: int) -> Fact:
        if place not in self._visited:
            visited = self._visited[place] = self._draft.node(self._colour)
            with self._draft.definitions(f"{self._name}: a vertex is visited if it has an edge"):
                self._draft.clause([~visited, *self._at[place]])
                for fact in self._at[place]:
                    self._draft.clause([~fact, visited])
        return self._visited[place]

    def _place(self, vertex: V) -> int:
        place = self._number(vertex)
        if place not in self._places:
            raise InputError(f"{vertex!r:.40} is a hole, so it has no edges")
        return place

    def _listed(self, vertices: Iterable[V]) -> set[int]:
        return set(map(self._place, listed(vertices, "the vertices to go through")))
