"""What `choose_edges` gives: facts about the chosen edges, and the rules that they can be made to obey."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from ..constraints.edges import ConnectedEdges, EdgeChoice, Visits
from ..constraints.forest import Forest
from ..constraints.literals import Literal
from ..constraints.loop import Loop
from ..constraints.matching import PerfectMatching
from ..constraints.path import Path
from ..constraints.paths import Paths
from ..constraints.tree import Tree
from ..errors import InputError
from ..flat.graph import Edge
from .facts import Fact, Sum
from .listing import listed
from .record import Record

V = TypeVar("V", bound=Hashable)


class Edges(Generic[V]):
    """Iterating over it gives the pairs that can be chosen."""

    def __init__(
        self, record: Record, name: str, places: dict[int, V], number: Callable[[V], int], pairs: Iterable[Edge]
    ) -> None:
        self._record, self._places, self._number = record, places, number
        distinct = tuple(sorted({(min(u, v), max(u, v)) for u, v in pairs if u != v}))
        self._choice = EdgeChoice(name, record.new_group("edges", name, len(distinct)), tuple(places), distinct)
        record.state(self._choice)
        self._variables = {pair: variable for variable, pair in enumerate(distinct, self._choice.first)}
        self._at: dict[int, list[int]] = {place: [] for place in places}
        for (u, v), variable in self._variables.items():
            self._at[u].append(variable)
            self._at[v].append(variable)
        self._visits: dict[int, int] = {}

    def __iter__(self) -> Iterator[tuple[V, V]]:
        return ((self._places[u], self._places[v]) for u, v in self._variables)

    # Facts and sums

    def has(self, first: V, second: V) -> Fact:
        """That the edge between these two is chosen."""
        u, v = sorted((self._place(first), self._place(second)))
        if (u, v) not in self._variables:
            raise InputError(f"there is no edge between {first!r:.40} and {second!r:.40}")
        return self._fact(self._variables[u, v])

    def at(self, vertex: V) -> list[Fact]:
        """For each edge at this vertex, that it is chosen."""
        return list(map(self._fact, self._at[self._place(vertex)]))

    def degree(self, vertex: V) -> Sum:
        return Sum([(1, fact) for fact in self.at(vertex)])

    def visits(self, vertex: V) -> Fact:
        """That some edge at this vertex is chosen."""
        place = self._place(vertex)
        if place not in self._visits:
            self._visits[place] = self._record.new_variables()
            self._record.state(Visits(self._visits[place], self._choice, place, tuple(self._at[place])))
        return self._fact(self._visits[place])

    @property
    def number(self) -> Sum:
        """How many edges are chosen."""
        return Sum([(1, self._fact(variable)) for variable in self._variables.values()])

    # Rules

    def connected(self) -> None:
        """The chosen edges form one piece, or there are none."""
        self._record.state(ConnectedEdges(self._choice))

    def perfect_matching(self) -> None:
        """Every vertex has exactly one chosen edge."""
        self._record.state(PerfectMatching(self._choice))

    def loop(self, through: Iterable[V] = ()) -> None:
        """The chosen edges are one cycle, which visits at least these vertices. No edges at all are no loop."""
        self._record.state(Loop(self._choice, self._listed(through)))

    def path(self, start: V, end: V, through: Iterable[V] = ()) -> None:
        """The chosen edges are one simple path from start to end. If those are the same vertex, it has no edges."""
        self._record.state(Path(self._choice, self._place(start), self._place(end), self._listed(through)))

    def paths(self, ends: Mapping[V, Hashable], through: Iterable[V] = ()) -> None:
        """The chosen edges are paths that share no vertex. Each joins two ends of one kind, and each end has a path.

        An end whose kind is None may be joined to any other.
        """
        if not isinstance(ends, Mapping) or not all(isinstance(kind, Hashable) for kind in ends.values()):
            raise InputError("the ends of the paths are a dictionary from each to its kind, such as a number")
        numbers = {kind: number for number, kind in enumerate(dict.fromkeys(ends.values())) if kind is not None}
        kinds = {self._place(vertex): numbers.get(kind) for vertex, kind in ends.items()}
        self._record.state(Paths(self._choice, kinds, self._listed(through)))

    def tree(self, through: Iterable[V] = ()) -> None:
        """The chosen edges are one tree, which reaches at least these vertices.

        It has an edge, unless there is just one vertex to reach.
        """
        self._record.state(Tree(self._choice, self._listed(through)))

    def no_cycle(self) -> None:
        """The chosen edges are a forest."""
        self._record.state(Forest(self._choice))

    def _fact(self, variable: int) -> Fact:
        return self._record.fact(Literal(variable))

    def _place(self, vertex: V) -> int:
        place = self._number(vertex)
        if place not in self._places:
            raise InputError(f"{vertex!r:.40} is a hole, so it has no edges")
        return place

    def _listed(self, vertices: Iterable[V]) -> frozenset[int]:
        return frozenset(map(self._place, listed(vertices, "the vertices to go through")))
