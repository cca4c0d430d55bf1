"""Regions that nothing is known of, which may be of any size. Their sizes are written in binary.

All the cells of a region agree on its size and on its *root*, which is one of them. Each cell sends one unit of flow
along the pairs that are together, and the root takes in as many units as the size says. So that is the true size. Flow
is counted modulo a power of two that no size reaches, which lets it run either way along a pair.

This takes O(n log n) clauses for n cells, where a colour for each possible region would take O(n²).
"""

from collections.abc import Mapping, Sequence

from ..flat.graph import components, neighbour_lists
from ..flat.grid import Cell, cells_beside
from .lowering import Has, Lowering

Bits = Sequence[Has]
"""A number in binary, from the lowest digit up. With no digits it is 0."""


class FreeRegions:
    def __init__(
        self,
        flat: Lowering,
        name: str,
        is_free: Mapping[Cell, Has],
        together: Mapping[tuple[Cell, Cell], Has],
        room: int,
    ) -> None:
        """`is_free` has the cells that such a region could hold. At most `room` of them are free at once."""
        self._flat, self._is_free, self._together, self._room = flat, is_free, together, room
        self._label = f"{name}: two that touch differ in size"
        self._size: dict[Cell, Bits] = {}
        self._flow: dict[tuple[Cell, Cell], Bits] = {}

    def state(self, has_size: Mapping[Cell, Mapping[int, Has]], largest: int) -> None:
        """`has_size` has the sizes that each cell could have in a region that is not free."""
        cells = list(self._is_free)
        number = {cell: place for place, cell in enumerate(cells)}
        pairs = [(number[a], number[b]) for a, b in self._together if a in number and b in number]
        for area in components(neighbour_lists(len(cells), pairs), number.values()):
            self._state_area([cells[place] for place in sorted(area)])
        for cell, size in self._size.items():
            if largest < min(self._room, 2 ** len(size) - 1):
                weights = [2**digit for digit in range(len(size))]
                self._flat.count(size, None, largest, f"no region has more than {largest} cells", weights)
            for other in cells_beside(cell):
                for theirs, has_it in has_size.get(other, {}).items():
                    if theirs.bit_length() <= len(size):
                        self._clause(~self._is_free[cell], ~has_it, *(~bit for bit in _spelt(theirs, size)))

    def _state_area(self, cells: Sequence[Cell]) -> None:
        """For cells that are connected, and that touch no other that could be free."""
        digits = max(min(len(cells), self._room), 0).bit_length()
        self._flat.expect(statements=100 * digits * len(cells))
        roots = {cell: self._number((len(cells) - 1).bit_length()) for cell in cells}
        self._size |= {cell: self._number(digits) for cell in cells}
        for a in cells:
            for b in cells_beside(a):
                if a < b and b in roots:
                    self._compare(a, b, roots)
                    self._flow[a, b] = self._flow_between(a, b, digits)
        for place, cell in enumerate(cells):
            self._balance(cell, _spelt(place, roots[cell]), digits)

    def _compare(self, a: Cell, b: Cell, roots: Mapping[Cell, Bits]) -> None:
        """Two free cells have the same size and root if they are together, and otherwise different sizes."""
        together, differences = self._together[a, b], []
        self._equal([*self._size[a], *roots[a]], [*self._size[b], *roots[b]], only_if=[together])
        for x, y in zip(self._size[a], self._size[b], strict=True):
            differences.append(differs := self._flat.flag())
            self._clause(~differs, x, y)
            self._clause(~differs, ~x, ~y)
        self._clause(together, ~self._is_free[a], ~self._is_free[b], *differences)

    def _flow_between(self, a: Cell, b: Cell, digits: int) -> Bits:
        """From b to a. None runs up the right side of a 2×2 square that is in one region, since it can go round."""
        flow = self._number(digits)
        in_use = self._flat.flag()
        self._clause(~in_use, self._together[a, b])
        self._clause(~in_use, self._is_free[a])
        (top, left), (bottom, right) = a, b
        if left == right:
            way_round = [((top, left - 1), a), ((top, left - 1), (bottom, left - 1)), ((bottom, left - 1), b)]
            if all(pair in self._together for pair in way_round):
                self._clause(~in_use, *(~self._together[pair] for pair in way_round))
        for bit in flow:
            self._clause(in_use, ~bit)
        return flow

    def _balance(self, cell: Cell, names_this_root: Sequence[Has], digits: int) -> None:
        """What comes from the right and from below, and one more, goes on up and to the left, or is the size."""
        is_free, size = self._is_free[cell], self._size[cell]
        above, left, right, below = cells_beside(cell)
        is_root = self._flat.flag()
        for fact in names_this_root:
            self._clause(~is_root, fact)
        for earlier in (above, left):  # the first cell of a region will do for its root
            if (earlier, cell) in self._together:
                self._clause(~is_root, ~self._together[earlier, cell])
        gathered = self._sum(self._flow.get((cell, right), ()), self._flow.get((cell, below), ()), is_free, digits)
        sent = self._sum(self._flow.get((above, cell), ()), self._flow.get((left, cell), ()), None, digits)
        self._equal(gathered, size, only_if=[is_root])
        self._equal(gathered, sent, only_if=[~is_root])
        self._clause(~is_free, *size)

    def _sum(self, first: Bits, second: Bits, carry: Has | None, digits: int) -> Bits:
        """Each digit is an equation: x + y + carry = bit + 2·(the next carry)."""
        if carry is None and not (first and second):
            return first or second
        total = []
        for digit in range(digits):
            added = [number[digit] for number in (first, second) if number] + ([] if carry is None else [carry])
            bit, carry = self._flat.flag(), self._flat.flag()
            self._flat.count([*added, ~bit, ~carry, ~carry], 3, 3, self._label)
            total.append(bit)
        return total

    def _equal(self, first: Bits, second: Bits, only_if: Sequence[Has]) -> None:
        excuses = [~fact for fact in only_if]
        for digit, x in enumerate(first):
            if second:
                self._clause(*excuses, ~x, second[digit])
                self._clause(*excuses, x, ~second[digit])
            else:
                self._clause(*excuses, ~x)

    def _number(self, digits: int) -> Bits:
        return [self._flat.flag() for _ in range(digits)]

    def _clause(self, *facts: Has) -> None:
        self._flat.clause(facts, self._label)


def _spelt(value: int, bits: Bits) -> list[Has]:
    """The facts that say that the number has this value."""
    return [bit if value >> digit & 1 else ~bit for digit, bit in enumerate(bits)]
