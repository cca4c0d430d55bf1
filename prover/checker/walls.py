"""The wall rule: a line of unused edges across a grid must not cut its colour in two.

Point (r, c) is the top left corner of cell (r, c), after turning the grid so that the wall's own
side is on top. The variable of an inner point means "a wall reaches it from the top": a path
through inner points that crosses no edge whose two cells both have the colour.
"""

from dataclasses import dataclass
from typing import Any

from .meanings import Meanings
from .problem import Connected, grid_edges
from .strict import fields, index, integer, items, pick, require


@dataclass(frozen=True)
class Side:
    colour: int
    cells: list[list[int]]  # the turned grid
    first: int  # inner points take variables from this one on, in reading order


class Walls:
    def __init__(self, meanings: Meanings) -> None:
        self.meanings = meanings
        self.sides: list[Side] = []

    def declare(self, line: Any) -> None:
        """Four sides, a clockwise quarter turn apart, each with an anchor for the line along it."""
        fields(line, "rule constraint rows columns anchors first")
        meanings, size = self.meanings, len(self.meanings.problem.domains)
        colour = meanings.problem.cited(line["constraint"], Connected).colour
        rows, columns = index(line["rows"], size + 1, "rows"), index(line["columns"], size + 1, "columns")
        is_grid = 0 < rows * columns <= size and meanings.problem.edges == grid_edges(rows, columns)
        require(is_grid, "wall: the graph is not that grid")
        cells = [[r * columns + c for c in range(columns)] for r in range(rows)]
        first, points = integer(line["first"]), (rows - 1) * (columns - 1)
        for turn, anchor in enumerate(items(line["anchors"], 4)):
            needed = meanings.holds_colour(anchor, colour, set(cells[0]).__contains__, {-meanings.true})
            require(needed, "wall: a border line need not hold the colour")
            self.sides.append(Side(colour, cells, first + turn * points))
            cells = [list(row) for row in zip(*cells[::-1], strict=True)]
        for variable in range(first, first + 4 * points):
            meanings.declare(variable)

    def step(self, reason: Any, false: set[int]) -> None:
        """Were the clause false, a wall would step to a point said to have none, or out across the colour."""
        side = pick(self.sides, fields(reason, "rule side from to")["side"], "the wall's side")
        cells, rows, columns = side.cells, len(side.cells), len(side.cells[0])
        (r, c), (to_r, to_c) = (map(integer, items(reason[key], 2)) for key in ("from", "to"))
        require(0 <= r < rows and 0 < c < columns, "wall: it starts from neither the top nor an inner point")
        one_step = abs(r - to_r) + abs(c - to_c) == 1 and to_r > 0
        require(one_step, "wall: it is not one step, to a point below the top")

        def reached(row: int, column: int) -> int:
            return side.first + (row - 1) * (columns - 1) + column - 1

        row, column = min(r, to_r), min(c, to_c)
        other = cells[row][column - 1] if c == to_c else cells[row - 1][column]
        unused = self.meanings.unused(cells[row][column], other, side.colour, false)
        require(unused, "wall: it crosses an edge that may be in use")
        require(r == 0 or -reached(r, c) in false, "wall: no wall need reach its first point")
        if to_c in (0, columns):
            corner = {self.meanings.literal(line[0 if to_c == 0 else -1], side.colour) for line in cells[:r]}
            held = any(self.implies_one_of(-literal, corner) for literal in false)
            require(held, "wall: the corner that it cuts off need not hold the colour")
        elif to_r < rows:
            require(reached(to_r, to_c) in false, "wall: it spreads to the wrong point")

    def implies_one_of(self, literal: int, literals: set[int]) -> bool:
        least, parts = self.meanings.defines.get(literal, (1, (literal,)))
        return least >= 1 and literals.issuperset(parts)
