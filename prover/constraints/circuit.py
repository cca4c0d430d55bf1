"""Sums that say which of them comes next, and so lead round them all in one cycle."""

from collections.abc import Sequence
from itertools import combinations, permutations

from ..frozen import frozen
from .distinct import require_distinct
from .integer import Relation
from .lowering import Has, Lowering, Total
from .numbers import PALETTE, is_equal, require


@frozen(slots=True)
class Circuit(Relation):
    def allows(self, values: Sequence[int]) -> bool:
        place, visited = 0, set[int]()
        while 0 <= place < len(values) and place not in visited:
            visited.add(place)
            place = values[place]
        return place == 0 and len(visited) == len(values)

    def lower_on(self, flat: Lowering, operands: Sequence[Total]) -> None:
        """They are a permutation, and the links between each place and its successor form one piece."""
        size = len(operands)
        flat.expect(vertices=size * size // 2)
        for operand in operands:
            require(flat, operand, 0, size - 1, label=self.label)
        require_distinct(flat, operands, self.label)
        flat.hidden_colour()
        colour = flat.hidden_colour()
        nodes = [flat.node(colour, always=True).vertex for _ in operands]

        def leads(tail: int, head: int) -> list[Has]:
            fact = is_equal(flat, operands[tail], head, PALETTE)
            return [] if fact is None else [fact]

        for place in range(size) if size > 1 else ():
            flat.count(leads(place, place), None, 0, self.label)
        for u, v in combinations(range(size), 2):
            if arcs := leads(u, v) + leads(v, u):  # among three or more, only one of the two can be taken
                link = flat.node(colour)
                flat.count([*arcs[: 1 if size == 2 else 2], ~link], 1, 1, self.label)
                flat.edges += [(nodes[u], link.vertex), (link.vertex, nodes[v])]
        flat.circuits[colour] = [(*arc, fact) for arc in permutations(range(size), 2) for fact in leads(*arc)]
        flat.connected(colour, self.label)
