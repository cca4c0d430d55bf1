"""Division into regions of which no two that touch have the same size, as in Fillomino.

In the lowering, each cell has a helper whose colour is the size of its region if that holds a given cell, and otherwise
says that the region is *free*. Each given cell has a connected colour that covers its region, and is counted. Two given
cells may share a region, and then their colours lie one on the other.

`free_regions` deals with the rest, whose sizes could be anything.
"""

from collections.abc import Mapping

from ..flat.grid import Cell, cell_name, cells_beside
from ..frozen import frozen
from .free_regions import FreeRegions
from .literals import Assignment
from .lowering import Has, Lowering
from .regions import Partition
from .statement import Constraint


@frozen(slots=True)
class DivisionBySize(Constraint):
    partition: Partition
    cells: Mapping[Cell, int]
    """Each with its place."""
    given: Mapping[Cell, int]
    """Some cells, each with the size of its region."""
    largest: int

    def holds(self, solution: Assignment) -> bool:
        region_of = self.partition.regions_in(solution)
        if region_of is None:
            return False
        touching = [(region_of[u], region_of[v]) for u, v in self.partition.pairs if region_of[u] is not region_of[v]]
        return (
            all(len(region_of[self.cells[cell]]) == size for cell, size in self.given.items())
            and all(len(one) != len(other) for one, other in touching)
            and all(len(region) <= self.largest for region in region_of.values())
        )

    def lower(self, flat: Lowering) -> None:
        _Sizes(flat, self).state()


class _Sizes:
    def __init__(self, flat: Lowering, division: DivisionBySize) -> None:
        self._flat, self._given, self._largest = flat, division.given, division.largest
        self._name, cells = division.partition.name, division.cells
        self._beside = {cell: [other for other in cells_beside(cell) if other in cells] for cell in cells}
        cell_at = {place: cell for cell, place in cells.items()}
        together = division.partition.lowered(flat)
        self._together = {(cell_at[u], cell_at[v]): each for (u, v), each in together.items()}
        self._has_size: dict[Cell, dict[int, Has]] = {}

    def state(self) -> None:
        flat, name, given, most = self._flat, self._name, self._given, self._largest
        reaches = {cell: self._reach(cell, size) if size <= most else {} for cell, size in given.items()}

        free = flat.hidden_colour()
        colours = {size: flat.hidden_colour() for size in sorted(set(given.values()))}
        sizes_open = {cell: {given[cell]} if cell in given else set() for cell in self._beside}
        for cell, reach in reaches.items():
            for other in reach:
                sizes_open[other].add(given[cell])
        is_free = {}
        for cell, sizes in sizes_open.items():
            domain = [colours[size] for size in sizes]
            helper = flat.new_vertex(domain if cell in given else [free, *domain])
            self._has_size[cell] = {size: Has(helper, colours[size]) for size in sorted(sizes)}
            if cell not in given:
                is_free[cell] = Has(helper, free)

        label = f"{name}: two that touch differ in size"
        for a, b in self._together:
            self._tie(a, b, label)
        self._cover(reaches)
        FreeRegions(flat, name, is_free, self._together, self._room_left(reaches)).state(self._has_size, most)

    def _reach(self, start: Cell, size: int) -> dict[Cell, int]:
        """The cells that a given cell's region could hold, with the fewest steps to each."""
        steps, queue = {start: 0}, [start]
        for cell in queue:
            if steps[cell] + 1 < size:
                for other in self._beside[cell]:
                    if other not in steps and self._given.get(other, size) == size:
                        steps[other] = steps[cell] + 1
                        queue.append(other)
        self._flat.expect(statements=10 * len(steps))
        return steps

    def _room_left(self, reaches: Mapping[Cell, Mapping[Cell, int]]) -> int:
        """How many cells can be free at most. Given cells that are out of each other's reach have separate regions."""
        room, passed_over = len(self._beside), set[Cell]()
        for cell, reach in reaches.items():
            if cell not in passed_over:
                room -= self._given[cell]
                passed_over.update(reach)
        return room

    def _tie(self, a: Cell, b: Cell, label: str) -> None:
        """Unless both are free, two adjacent cells are together exactly if they have the same size."""
        together, clause = self._together[a, b], self._flat.clause
        for one, other in ((self._has_size[a], self._has_size[b]), (self._has_size[b], self._has_size[a])):
            for size, fact in one.items():
                clause([~together, ~fact, other[size]] if size in other else [~together, ~fact], label)
        for size in self._has_size[a].keys() & self._has_size[b].keys():
            clause([together, ~self._has_size[a][size], ~self._has_size[b][size]], label)

    def _cover(self, reaches: Mapping[Cell, Mapping[Cell, int]]) -> None:
        """Each given cell's region has its size, and a cell has that size only in such a region."""
        flat = self._flat
        covering: dict[tuple[Cell, int], list[Has]] = {}
        for start, reach in reaches.items():
            size = self._given[start]
            for cell, member in self._region(start, size, reach).items():
                covering.setdefault((cell, size), []).append(member)
        for (cell, size), members in covering.items():
            if cell not in self._given:
                flat.clause([~self._has_size[cell][size], *members], "a region is the size of the numbers in it")

    def _region(self, start: Cell, size: int, reach: Mapping[Cell, int]) -> dict[Cell, Has]:
        flat, label = self._flat, f"the region of the {size} at {cell_name(start)}"
        flat.hidden_colour()
        colour = flat.hidden_colour()
        members = {cell: flat.node(colour, always=cell == start) for cell in reach}
        for cell, member in members.items():
            flat.clause([~member, self._has_size[cell][size]], label)
            if size > 1:
                flat.clause([~member, *(members[other] for other in self._beside[cell] if other in reach)], label)
            for other in self._beside[cell]:
                if other in reach:
                    flat.clause([~member, ~self._has_size[other][size], members[other]], label)
                    if cell < other:
                        flat.edges.append((member.vertex, members[other].vertex))
                elif size in self._has_size[other]:
                    flat.clause([~member, ~self._has_size[other][size]], label)
        flat.count(list(members.values()), size, size, label)
        if size > 3:  # a smaller one is connected anyway, as each of its cells has a neighbour in it
            flat.connected(colour, label)
        return members
