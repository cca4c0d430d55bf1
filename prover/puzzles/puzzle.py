"""The published puzzle that a Problem was made from: its genre, what is printed on it, and what solvers enter."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from itertools import product
from typing import NamedTuple

from ..flat.grid import Cell
from ..frozen import frozen

Number = int | None
"""None is a clue of unknown value, shown as ?."""
Border = tuple[Cell, Cell]
"""Two adjacent cells, in reading order. It stands for the side between them, or for the line that joins them."""
WHITE, BLACK = 0, 1
"""The values of pearls and dots."""
MARGIN = -1
"""The row above the board, and the column to its left."""


class Arrow(NamedTuple):
    direction: Cell | None
    """A step (down, right). None if no arrow is drawn."""
    number: Number


@frozen
class Clues:
    """What is printed on a puzzle. A genre uses the fields that it needs."""

    numbers: Mapping[Cell, Number] = field(default_factory=dict)
    """Numbers in cells or in the margin. A room's number stands in its first cell."""
    corners: Mapping[Cell, Number] = field(default_factory=dict)
    """Numbers on the top left corners of cells."""
    runs: Mapping[Cell, Sequence[Number]] = field(default_factory=dict)
    """Several numbers in one cell, or beside one line."""
    pearls: Mapping[Cell, int] = field(default_factory=dict)
    arrows: Mapping[Cell, Arrow] = field(default_factory=dict)
    across: Mapping[Cell, int] = field(default_factory=dict)
    """Sums of the cells to the right of a block, or of the margin."""
    down: Mapping[Cell, int] = field(default_factory=dict)
    dots: Mapping[Cell, int] = field(default_factory=dict)
    """Their places are in half cells: (0, 0) is the middle of the first cell, and (1, 1) its bottom right corner."""
    trees: frozenset[Cell] = frozenset()
    blocks: frozenset[Cell] = frozenset()
    """The cells that are no part of the board."""
    borders: frozenset[Border] = frozenset()
    rooms: Sequence[Sequence[Cell]] = ()
    """The areas that the borders enclose, each in reading order."""
    stars: int = 0
    """How many go in each line and room."""
    flags: str = ""
    """The letters of its URL that choose among the genre's optional rules."""
    conventions: frozenset[str] = frozenset()
    """Where its user departs from puzz.link's reading of the rules. No URL records these."""


@frozen
class Entries:
    """What somebody has entered on a puzzle's board."""

    cells: Mapping[Cell, int] = field(default_factory=dict)
    lines: Mapping[Border, int] = field(default_factory=dict)
    """How many lines join the middles of two cells or, in a genre that is played on corners, two corners."""
    drawn_borders: frozenset[Border] = frozenset()


@frozen
class Puzzle:
    """With its genre's code, this is enough to state the Problem again, perhaps with other clues."""

    genre: str
    """Its name on puzz.link."""
    rules: str
    """The genre's rules, as a puzzle book has them."""
    rows: int
    columns: int
    clues: Clues
    url: str = ""
    """The one that it was read from, if any."""

    @property
    def cells(self) -> list[Cell]:
        return list(product(range(self.rows), range(self.columns)))


def written(*numbers: Number) -> str:
    """Clue numbers, as they are printed."""
    return ",".join("?" if number is None else str(number) for number in numbers)
