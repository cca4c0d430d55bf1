"""The cells and literals of a two-coloured problem as bit masks, which makes trying thousands of cases cheap.

A *literal* says that a vertex has colour 0, or that it has colour 1. An *assignment* is the set of literals that are
known to be true. A *flag* is a helper with two colours of its own, which stand in for 0 and 1.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..flat.constraints import Statement
from ..flat.problem import Problem
from .board import given_colours

Cells = int
"""A set of vertices, with bit v for vertex v."""
Literals = int
"""A set of literals. Of n vertices, bit v says that vertex v has colour 0, and bit n + v that it has colour 1."""

EMPTY = 0
COLOURS = (0, 1)


def singleton(place: int) -> int:
    return 1 << place


def mask_of(places: Iterable[int]) -> int:
    mask = EMPTY
    for place in places:
        mask |= 1 << place
    return mask


def members(mask: int) -> Iterator[int]:
    """The places of the mask's bits, from the lowest."""
    while mask:
        lowest = mask & -mask  # in two's complement, a number and its negation share only this bit
        yield lowest.bit_length() - 1
        mask ^= lowest


def lowest_bit(mask: int) -> int:
    """The set of just the mask's first member. An empty mask gives an empty set."""
    return mask & -mask


def highest_bit(mask: int) -> int:
    """The set of just the mask's last member."""
    return singleton(mask.bit_length() - 1)


def is_two_coloured(problem: Problem) -> bool:
    """Is every vertex given, or a cell with a choice of colours 0 and 1, or a flag?"""
    for vertex in range(problem.vertices):
        domain = tuple(problem.domain(vertex))
        is_given = len(domain) == 1
        is_open_cell = vertex < problem.visible and domain == COLOURS
        is_flag = vertex >= problem.visible and len(domain) == 2 and domain[0] not in COLOURS
        if not (is_given or is_open_cell or is_flag):
            return False
    return True


class Bits:
    """The masks of one two-coloured problem."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.size = problem.vertices
        self.vertices: Cells = mask_of(range(self.size))
        self.cells: Cells = mask_of(v for v in range(self.size) if problem.domain(v)[0] in COLOURS)
        """All the vertices but the flags and those, such as holes, that are given some third colour."""
        self.flags: Cells = mask_of(v for v in range(problem.visible, self.size) if len(problem.domain(v)) == 2)
        self.given = self.literals((v, colour) for v, colour in given_colours(problem).items() if colour in COLOURS)
        self.neighbours: list[Cells] = [mask_of(neighbours) for neighbours in problem.neighbours]
        self._starts_by_stride = _starts_by_stride(problem)

    # Literals

    def literals(self, statements: Iterable[Statement]) -> Literals:
        return mask_of(colour * self.size + vertex for vertex, colour in statements)

    def statements(self, literals: Literals) -> tuple[Statement, ...]:
        """The literals as (vertex, colour) pairs, in order."""
        pairs = [(vertex, colour) for colour in COLOURS for vertex in members(self.having(literals, colour))]
        return tuple(sorted(pairs))

    def painted(self, cells: Cells, colour: int) -> Literals:
        """The literals that give these cells the colour."""
        return cells if colour == 0 else cells << self.size

    def painted_either_way(self, cells: Cells) -> Literals:
        """Both literals of each of these cells."""
        return cells | (cells << self.size)

    def having(self, literals: Literals, colour: int) -> Cells:
        """The vertices to which these literals give the colour."""
        return literals & self.vertices if colour == 0 else literals >> self.size

    def negated(self, literals: Literals) -> Literals:
        having_0 = literals & self.vertices
        having_1 = literals >> self.size
        return having_1 | (having_0 << self.size)

    def scope(self, literals: Literals) -> Cells:
        """The vertices that these literals are about."""
        having_0 = literals & self.vertices
        having_1 = literals >> self.size
        return having_0 | having_1

    def undecided(self, assignment: Literals) -> Cells:
        return self.cells & ~self.scope(assignment)

    def is_symmetric(self, literals: Literals, image: Sequence[int]) -> bool:
        """Does this permutation of the vertices map the set of literals onto itself?"""
        for colour in COLOURS:
            cells = self.having(literals, colour)
            for cell in members(cells):
                if not cells & singleton(image[cell]):
                    return False
        return True

    # The graph

    def around(self, cells: Cells) -> Cells:
        """These cells and their neighbours."""
        found = cells
        for stride, starts in self._starts_by_stride:
            forwards = (cells & starts) << stride
            backwards = (cells >> stride) & starts
            found |= forwards | backwards
        return found

    def flood(self, cells: Cells, within: Cells) -> Cells:
        """All that can be reached from these cells by steps that land `within` a set.

        The search spends much of its time here, so the step of `around` is written out and not called.
        """
        before = EMPTY
        while cells != before:
            before = cells
            for stride, starts in self._starts_by_stride:
                forwards = (cells & starts) << stride
                backwards = (cells >> stride) & starts
                cells |= (forwards | backwards) & within
            if cells == within:
                break
        return cells

    def components(self, cells: Cells) -> list[Cells]:
        """The connected components of these cells, in order of their first cell."""
        found = []
        while cells:
            component = self.flood(lowest_bit(cells), cells)
            found.append(component)
            cells ^= component
        return found


def _starts_by_stride(problem: Problem) -> list[tuple[int, Cells]]:
    """Group the edges by their stride, which is the difference of their ends, and give each group's lower ends.

    One shift then follows all the edges of a stride at once. A plain grid has two strides: 1 and its width.
    """
    starts: dict[int, Cells] = defaultdict(int)
    for u, v in problem.edges:
        starts[abs(u - v)] |= singleton(min(u, v))
    return list(starts.items())
