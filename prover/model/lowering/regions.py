"""Division into connected regions.

What tells two divisions apart is which adjacent places share a region, so those pairs are the problem's objects.
Behind them, each place has a helper whose colour names its region, and each such colour is connected. A region is named
after its *leader*: the given place that it holds or, if none are given, its first place. So no division has two names.
"""

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from ...checker.problem_file import MAX_COLOURS
from ...errors import InputError
from ..draft import Draft
from ..facts import Fact, Sum
from ..graph import Edge, neighbour_lists
from .arithmetic import require_count

V = TypeVar("V", bound=Hashable)
Bounds = tuple[int | None, int | None]


@dataclass(frozen=True)
class Leaders:
    sizes: Mapping[int, Bounds]
    """Each possible leader, with the bounds on the size of its region."""
    are_given: bool
    scopes: Mapping[int, Container[int]]
    """For some of them, the only places that their regions may hold."""


@dataclass(frozen=True)
class Region(Generic[V]):
    """A region that a division may have."""

    leader: V
    exists: Fact
    members: Mapping[V, Fact]
    """For each place that it could hold, that it does."""

    @property
    def size(self) -> Sum:
        return Sum([(1, fact) for fact in self.members.values()])


class Regions(Generic[V]):
    """What `divide` gives. Iterating over it gives each Region that there could be."""

    def __init__(
        self,
        draft: Draft,
        name: str,
        places: dict[int, V],
        number: Callable[[V], int],
        pairs: list[Edge],
        leaders: Leaders,
    ) -> None:
        sizes = leaders.sizes
        if len(draft.values) + len(sizes) > MAX_COLOURS:
            raise InputError(f"a division can have at most about {MAX_COLOURS:,} possible regions, not {len(sizes):,}")
        self._draft, self._name, self._places, self._number = draft, name, places, number
        pairs = sorted({(min(u, v), max(u, v)) for u, v in pairs if u != v})
        within_reach = self._within_reach(pairs, leaders)
        _, facts = draft.objects("regions", name, pairs)
        self._together = dict(zip(pairs, facts, strict=True))

        colours = {leader: draft.hidden_colour() for leader in sizes}
        domains: dict[int, list[int]] = {place: [] for place in places}
        for leader, reached in within_reach.items():
            for place in reached:
                domains[place].append(colours[leader])
        self._labels = {place: draft.new_vertex(domain) for place, domain in domains.items()}
        draft.edges += [(self._labels[u], self._labels[v]) for u, v in pairs]
        for (u, v), together in self._together.items():
            self._tie(u, v, together, f"{name}: which neighbours share one")
        self._regions = [self._region(each, colours[each], within_reach[each], sizes[each]) for each in sizes]

    def _within_reach(self, pairs: list[Edge], leaders: Leaders) -> dict[int, list[int]]:
        """For each leader, the places that its region could hold, from itself on."""
        neighbours = neighbour_lists(self._draft.places, pairs)
        reach, statements = {}, 0
        for leader, (_, most) in leaders.sizes.items():
            scope = leaders.scopes.get(leader, self._places)
            steps = {leader: 0}
            waiting = deque([leader])
            while waiting:
                place = waiting.popleft()
                if most is not None and steps[place] + 1 >= most:
                    continue
                for other in neighbours[place]:
                    may_join = other not in leaders.sizes if leaders.are_given else other > leader
                    if may_join and other in scope and other not in steps:
                        steps[other] = steps[place] + 1
                        waiting.append(other)
            reach[leader] = list(steps)
            statements += sum(3 * len(neighbours[place]) for place in steps)  # fewer than `_tie` will make
            self._draft.expect(statements=statements)
        return reach

    def _region(self, leader: int, colour: int, reached: list[int], size: Bounds) -> Region[V]:
        draft, (least, most) = self._draft, size
        members = {place: Fact(self._labels[place], colour) for place in reached}
        exists, *others = members.values()
        is_certain = len(draft.domains[exists.vertex]) == 1
        if not is_certain:
            for member in others:
                draft.clause([~member, exists], f"{self._name}: each is named after its first place")
        if others:
            draft.connected(colour, f"{self._name}: each is in one piece")
        label = f"{self._name}: their sizes"
        if most is not None and most < len(members):
            draft.count(list(members.values()), most=most, label=label)
        if least is not None and least > 1:
            require_count(draft, others, [1] * len(others), least - 1, None, [] if is_certain else [exists], label)
        return Region(self._places[leader], exists, {self._places[place]: fact for place, fact in members.items()})

    def _tie(self, u: int, v: int, together: Fact, label: str) -> None:
        """`together` holds exactly if the two places have the same label."""
        first, second = self._labels[u], self._labels[v]
        shared = set(self._draft.domains[first]).intersection(self._draft.domains[second])
        for one, other in ((first, second), (second, first)):
            for colour in self._draft.domains[one]:
                agrees = [Fact(other, colour)] if colour in shared else []
                self._draft.clause([~together, ~Fact(one, colour), *agrees], label)
        for colour in sorted(shared):
            self._draft.clause([together, ~Fact(first, colour), ~Fact(second, colour)], label)

    def __iter__(self) -> Iterator[Region[V]]:
        return iter(self._regions)

    @property
    def number(self) -> Sum:
        """How many regions there are."""
        return Sum([(1, region.exists) for region in self._regions])

    def together(self, first: V, second: V) -> Fact:
        """That these two places, which need not be adjacent, are in the same region."""
        u, v = sorted((self._number(first), self._number(second)))
        if u not in self._places or v not in self._places:
            raise InputError("a hole is in no region")
        if (u, v) not in self._together:
            self._together[u, v] = self._draft.flag()
            with self._draft.definitions(f"{self._name}: which places share one"):
                self._tie(u, v, self._together[u, v], "")
        return self._together[u, v]
