"""The geometry of the line that shows a separator: it joins the separator's cells and runs out to the board's edge."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations

from ..flat.grid import Cell, Shape

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""Each is a step down and a step to the right."""
PAST_THE_EDGE = 0.58
"""How far a loose end runs from the centre of its cell, in cells."""
ENDS = 2
"""The line passes through a cell, so it should leave the cell in this many directions."""


@dataclass(frozen=True)
class Stroke:
    """A straight line from the centre of a cell. Its extent is in cells."""

    start: Cell
    down: float
    right: float
    touches_gap: bool


def strokes(cells: Collection[Cell], gap: Cell | None, shape: Shape, wraps: bool) -> list[Stroke]:
    """The strokes through these cells, of which the gap is one. A board that wraps round has no edge to run to."""
    links = [pair for pair in combinations(cells, 2) if _are_linked(*pair, cells)]
    found = []
    for start, end in links:
        (start_row, start_column), (end_row, end_column) = start, end
        found.append(Stroke(start, end_row - start_row, end_column - start_column, gap in (start, end)))
    if wraps:
        return found
    for cell in cells:
        own_links = [link for link in links if cell in link]
        loose_ends = max(ENDS - len(own_links), 0)
        for down, right in _ways_off_the_board(cell, shape)[:loose_ends]:
            found.append(Stroke(cell, down * PAST_THE_EDGE, right * PAST_THE_EDGE, cell == gap))
    return found


def _are_linked(first: Cell, second: Cell, cells: Collection[Cell]) -> bool:
    """Cells are linked if they share a side, or if they share a corner and no third cell leads round it."""
    (first_row, first_column), (second_row, second_column) = first, second
    if abs(first_row - second_row) > 1 or abs(first_column - second_column) > 1:
        return False
    if first_row == second_row or first_column == second_column:
        return True
    return (first_row, second_column) not in cells and (second_row, first_column) not in cells


def _ways_off_the_board(cell: Cell, shape: Shape) -> list[tuple[int, int]]:
    row, column = cell
    rows, columns = shape
    return [
        (down, right) for down, right in DIRECTIONS if not (0 <= row + down < rows and 0 <= column + right < columns)
    ]
