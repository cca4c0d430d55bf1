"""Division into regions of which no two that touch have the same size, as in Fillomino.

The objects are the pairs of adjacent cells that share a region. Each cell has a helper whose colour is the size of its
region if that holds a given cell, and otherwise says that the region is *free*. Each given cell has a connected colour
that covers its region, and is counted. Two given cells may share a region, and then their colours lie one on the other.

`free_regions` deals with the rest, whose sizes could be anything.
"""

from collections.abc import Mapping

from ...errors import InputError
from ..draft import Draft
from ..facts import Fact
from ..grid import Cell, cell_name, cells_beside
from .free_regions import FreeRegions


class SizedRegions:
    """What `divide_by_size` gives."""

    def __init__(
        self, draft: Draft, name: str, cells: Mapping[Cell, int], given: Mapping[Cell, int], most: int
    ) -> None:
        self._draft, self._given = draft, given
        self._beside = {cell: [other for other in cells_beside(cell) if other in cells] for cell in cells}
        pairs = [(a, b) for a in cells for b in self._beside[a] if a < b]
        _, facts = draft.objects("regions", name, [(cells[a], cells[b]) for a, b in pairs])
        self._together = dict(zip(pairs, facts, strict=True))
        reaches = {cell: self._reach(cell, size) if size <= most else {} for cell, size in given.items()}

        free = draft.hidden_colour()
        colours = {size: draft.hidden_colour() for size in sorted(set(given.values()))}
        sizes_open = {cell: {given[cell]} if cell in given else set() for cell in cells}
        for cell, reach in reaches.items():
            for other in reach:
                sizes_open[other].add(given[cell])
        self._has_size: dict[Cell, dict[int, Fact]] = {}
        is_free = {}
        for cell, sizes in sizes_open.items():
            domain = [colours[size] for size in sizes]
            helper = draft.new_vertex(domain if cell in given else [free, *domain])
            self._has_size[cell] = {size: Fact(helper, colours[size]) for size in sorted(sizes)}
            if cell not in given:
                is_free[cell] = Fact(helper, free)

        label = f"{name}: two that touch differ in size"
        for a, b in pairs:
            self._tie(a, b, label)
        self._cover(reaches)
        FreeRegions(draft, name, is_free, self._together, self._room_left(reaches)).state(self._has_size, most)

    def together(self, first: Cell, second: Cell) -> Fact:
        """That these two adjacent cells are in the same region."""
        pair = min(first, second), max(first, second)
        if pair not in self._together:
            raise InputError(f"{first!r:.40} and {second!r:.40} are not adjacent cells")
        return self._together[pair]

    def _reach(self, start: Cell, size: int) -> dict[Cell, int]:
        """The cells that a given cell's region could hold, with the fewest steps to each."""
        steps, queue = {start: 0}, [start]
        for cell in queue:
            if steps[cell] + 1 < size:
                for other in self._beside[cell]:
                    if other not in steps and self._given.get(other, size) == size:
                        steps[other] = steps[cell] + 1
                        queue.append(other)
        self._draft.expect(statements=10 * len(steps))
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
        together, clause = self._together[a, b], self._draft.clause
        for one, other in ((self._has_size[a], self._has_size[b]), (self._has_size[b], self._has_size[a])):
            for size, fact in one.items():
                clause([~together, ~fact, other[size]] if size in other else [~together, ~fact], label)
        for size in self._has_size[a].keys() & self._has_size[b].keys():
            clause([together, ~self._has_size[a][size], ~self._has_size[b][size]], label)

    def _cover(self, reaches: Mapping[Cell, Mapping[Cell, int]]) -> None:
        """Each given cell's region has its size, and a cell has that size only in such a region."""
        draft = self._draft
        covering: dict[tuple[Cell, int], list[Fact]] = {}
        for start, reach in reaches.items():
            size = self._given[start]
            for cell, member in self._region(start, size, reach).items():
                covering.setdefault((cell, size), []).append(member)
        for (cell, size), members in covering.items():
            if cell not in self._given:
                draft.clause([~self._has_size[cell][size], *members], "a region is the size of the numbers in it")

    def _region(self, start: Cell, size: int, reach: Mapping[Cell, int]) -> dict[Cell, Fact]:
        draft, label = self._draft, f"the region of the {size} at {cell_name(start)}"
        draft.hidden_colour()
        colour = draft.hidden_colour()
        members = {cell: draft.node(colour, always=cell == start) for cell in reach}
        for cell, member in members.items():
            draft.clause([~member, self._has_size[cell][size]], label)
            if size > 1:
                draft.clause([~member, *(members[other] for other in self._beside[cell] if other in reach)], label)
            for other in self._beside[cell]:
                if other in reach:
                    draft.clause([~member, ~self._has_size[other][size], members[other]], label)
                    if cell < other:
                        draft.edges.append((member.vertex, members[other].vertex))
                elif size in self._has_size[other]:
                    draft.clause([~member, ~self._has_size[other][size]], label)
        draft.count(list(members.values()), size, size, label)
        if size > 3:  # a smaller one is connected anyway, as each of its cells has a neighbour in it
            draft.connected(colour, label)
        return members
