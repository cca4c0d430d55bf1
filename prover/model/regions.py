"""What `divide` and `divide_by_size` give: facts about a division into connected regions."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from ..checker.problem_file import MAX_COLOURS
from ..constraints.literals import Bounds, Literal
from ..constraints.regions import Division, Partition, SameRegion
from ..constraints.sized_regions import DivisionBySize
from ..errors import InputError
from ..flat.graph import Edge, neighbour_lists
from ..flat.grid import Cell, cells_beside
from ..frozen import frozen
from .facts import Fact, Sum
from .record import Record

V = TypeVar("V", bound=Hashable)


@frozen
class Leaders:
    sizes: Mapping[int, Bounds]
    """Each possible leader, with the bounds on the size of its region."""
    are_given: bool
    scopes: Mapping[int, frozenset[int]]
    """For some of them, the only places that their regions may hold."""


@frozen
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
    """Iterating over it gives each Region that there could be."""

    def __init__(
        self,
        record: Record,
        name: str,
        places: dict[int, V],
        number: Callable[[V], int],
        pairs: list[Edge],
        leaders: Leaders,
    ) -> None:
        if len(leaders.sizes) >= MAX_COLOURS:
            possible = len(leaders.sizes)
            raise InputError(f"a division can have at most about {MAX_COLOURS:,} possible regions, not {possible:,}")
        self._record, self._name, self._places, self._number = record, name, places, number
        pairs = sorted({(min(u, v), max(u, v)) for u, v in pairs if u != v})
        self._reach = self._within_reach(pairs, leaders)
        partition = _stated_partition(record, name, places, pairs)
        self._together = {pair: variable for variable, pair in enumerate(pairs, partition.first)}
        first = record.new_variables(len(places))
        self._leader_of = {place: variable for variable, place in enumerate(places, first)}
        record.state(Division(first, partition, leaders.sizes, leaders.are_given, leaders.scopes, self._reach))

    def _within_reach(self, pairs: list[Edge], leaders: Leaders) -> dict[int, list[int]]:
        """For each leader, the places that its region could hold, from itself on."""
        neighbours = neighbour_lists(self._record.places, pairs)
        reach, size = {}, 0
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
            size += sum(3 * len(neighbours[place]) for place in steps)  # less than its lowering will have
            self._record.expect(size=size)
        return reach

    def __iter__(self) -> Iterator[Region[V]]:
        for leader, reached in self._reach.items():
            members = {self._places[place]: self._is_led_by(place, leader) for place in reached}
            yield Region(self._places[leader], self._is_led_by(leader, leader), members)

    @property
    def number(self) -> Sum:
        """How many regions there are."""
        return Sum([(1, self._is_led_by(leader, leader)) for leader in self._reach])

    def together(self, first: V, second: V) -> Fact:
        """That these two places, which need not be adjacent, are in the same region."""
        u, v = sorted((self._number(first), self._number(second)))
        if u not in self._places or v not in self._places:
            raise InputError("a hole is in no region")
        if (u, v) not in self._together:
            variable = self._together[u, v] = self._record.new_variables()
            self._record.state(SameRegion(variable, (self._leader_of[u], self._leader_of[v]), self._name))
        return self._record.fact(Literal(self._together[u, v]))

    def _is_led_by(self, place: int, leader: int) -> Fact:
        return self._record.fact(Literal(self._leader_of[place], leader))


class SizedRegions:
    def __init__(
        self, record: Record, name: str, cells: Mapping[Cell, int], given: Mapping[Cell, int], largest: int
    ) -> None:
        self._record = record
        pairs = [(a, b) for a in cells for b in cells_beside(a) if b in cells and a < b]
        partition = _stated_partition(record, name, cells.values(), [(cells[a], cells[b]) for a, b in pairs])
        self._together = {pair: variable for variable, pair in enumerate(pairs, partition.first)}
        record.state(DivisionBySize(partition, cells, given, largest))

    def together(self, first: Cell, second: Cell) -> Fact:
        """That these two adjacent cells are in the same region."""
        pair = min(first, second), max(first, second)
        if pair not in self._together:
            raise InputError(f"{first!r:.40} and {second!r:.40} are not adjacent cells")
        return self._record.fact(Literal(self._together[pair]))


def _stated_partition(record: Record, name: str, places: Iterable[int], pairs: list[Edge]) -> Partition:
    partition = Partition(name, record.new_group("regions", name, len(pairs)), tuple(places), tuple(pairs))
    record.state(partition)
    return partition
