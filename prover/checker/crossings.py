"""The crossing rule: on a plane grid, two connected colours do not alternate round the border or a 2×2 square.

Were the clause false, there would be four cells in order round that ring, of the first colour, the second, the first
and the second. The clause names the middle two, and says that there is one before them and one after.
"""

from functools import cache
from typing import Any

from .grids import grid_edges
from .meanings import Meanings
from .problem import Connected
from .strict import as_index, as_list, require, require_keys


class Crossings:
    def __init__(self, meanings: Meanings) -> None:
        self.meanings = meanings
        self._lies_in_grid = cache(lambda rows, columns: meanings.problem.edges <= grid_edges(rows, columns))

    def check(self, reason: Any, false: set[int]) -> None:
        require_keys(reason, "rule", "constraints", "rows", "columns", "at", optional=["square"])
        meanings, problem = self.meanings, self.meanings.problem
        first, second = (problem.constraint(each, Connected).colour for each in as_list(reason["constraints"], 2))
        require(first != second, "crossing: the two colours are the same")
        rows, columns = (as_index(reason[key], problem.vertices + 1, key) for key in ("rows", "columns"))
        is_board = rows >= 2 and columns >= 2 and rows * columns <= problem.vertices
        require(is_board and self._lies_in_grid(rows, columns), "crossing: the graph does not lie in that grid")
        if "square" in reason:
            top, left = as_list(reason["square"], 2)
            top, left = as_index(top, rows - 1, "a square's row"), as_index(left, columns - 1, "a square's column")
            ring = _ring(top, left, top + 1, left + 1, columns)
        else:
            ring = _ring(0, 0, rows - 1, columns - 1, columns)
        i, j = (as_index(place, len(ring), "a place on the ring") for place in as_list(reason["at"], 2))
        require(i < j, "crossing: the cells are not in order")
        require(i > 0 and j < len(ring) - 1, "crossing: the colours need not alternate")
        for cells, colour in ((ring[:i], first), ([ring[i]], second), ([ring[j]], first), (ring[j + 1 :], second)):
            coloured = {meanings.literal(cell, colour) for cell in cells}
            require(meanings.one_is_true(coloured, false), "crossing: the colours need not alternate")


def _ring(top: int, left: int, bottom: int, right: int, columns: int) -> list[int]:
    """The cells round a rectangle, clockwise from its top left corner."""
    cells = [(top, c) for c in range(left, right)]
    cells += [(r, right) for r in range(top, bottom)]
    cells += [(bottom, c) for c in range(right, left, -1)]
    cells += [(r, left) for r in range(bottom, top, -1)]
    return [r * columns + c for r, c in cells]
