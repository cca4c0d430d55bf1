"""A board as text, with its outline and the borders of its rooms in box-drawing characters.

The corner (row, column) is the top left corner of that cell, so the last corner is (rows, columns).
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..flat.grid import Shape
from ..flat.markings import Markings

JUNCTIONS = {
    # up, down, left, right
    (False, False, False, False): " ",
    (True, False, False, False): "╵",
    (False, True, False, False): "╷",
    (True, True, False, False): "│",
    (False, False, True, False): "╴",
    (True, False, True, False): "┘",
    (False, True, True, False): "┐",
    (True, True, True, False): "┤",
    (False, False, False, True): "╶",
    (True, False, False, True): "└",
    (False, True, False, True): "┌",
    (True, True, False, True): "├",
    (False, False, True, True): "─",
    (True, False, True, True): "┴",
    (False, True, True, True): "┬",
    (True, True, True, True): "┼",
}
"""The character for a corner, by the directions in which lines leave it."""


def ruled_lines(shape: Shape, markings: Markings, texts: Sequence[str]) -> list[str]:
    """`texts` has what to show in each cell, in reading order. All of them have the same width."""
    rows, columns = shape
    ruling = _Ruling(rows, columns, markings)
    lines = []
    for row in range(rows + 1):
        if markings.corner_clues or any(ruling.is_above(row, column) for column in range(columns)):
            lines.append(ruling.line_of_corners(row, cell_width=len(texts[0])))
        if row < rows:
            lines.append(ruling.line_of_cells(row, texts))
    return [line.rstrip() for line in lines]


@dataclass(frozen=True)
class _Ruling:
    rows: int
    columns: int
    markings: Markings

    def is_above(self, row: int, column: int) -> bool:
        """Is there a line along the top of this cell? The cell may be just off the board."""
        if not 0 <= column < self.columns:
            return False
        cell = row * self.columns + column
        return row in (0, self.rows) or (cell - self.columns, cell) in self.markings.borders

    def is_left_of(self, row: int, column: int) -> bool:
        """Is there a line along the left of this cell? The cell may be just off the board."""
        if not 0 <= row < self.rows:
            return False
        cell = row * self.columns + column
        return column in (0, self.columns) or (cell - 1, cell) in self.markings.borders

    def line_of_corners(self, row: int, cell_width: int) -> str:
        parts = []
        for column in range(self.columns + 1):
            stroke = "─" if self.is_above(row, column) else " "
            parts += [self._corner(row, column), stroke * cell_width]
        return "".join(parts)

    def line_of_cells(self, row: int, texts: Sequence[str]) -> str:
        parts = []
        for column in range(self.columns):
            stroke = "│" if self.is_left_of(row, column) else " "
            parts += [stroke, texts[row * self.columns + column]]
        return "".join(parts) + "│"

    def _corner(self, row: int, column: int) -> str:
        if clue := self.markings.corner_clues.get((row, column)):
            return clue
        up = self.is_left_of(row - 1, column)
        down = self.is_left_of(row, column)
        left = self.is_above(row, column - 1)
        right = self.is_above(row, column)
        return JUNCTIONS[up, down, left, right]
