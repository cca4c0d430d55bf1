"""The places on a board that a URL or a file has something for, as rows of a grid in reading order."""

from collections.abc import Callable, Sequence
from typing import Any

from ..flat.grid import Cell
from .puzzle import MARGIN, Border

Places = Callable[[int, int], Sequence[Sequence[Any]]]
"""From a board's rows and columns."""


def cells(rows: int, columns: int) -> list[list[Cell]]:
    return [[(r, c) for c in range(columns)] for r in range(rows)]


def corners(rows: int, columns: int) -> list[list[Cell]]:
    return cells(rows + 1, columns + 1)


def half_cells(rows: int, columns: int) -> list[list[Cell]]:
    """The middles of the cells, and the sides and corners between them."""
    return cells(2 * rows - 1, 2 * columns - 1)


def cells_and_margin(rows: int, columns: int) -> list[list[Cell]]:
    return [[(r, c) for c in range(MARGIN, columns)] for r in range(MARGIN, rows)]


def margin(rows: int, columns: int) -> list[list[Cell]]:
    """Above each column, and then to the left of each row."""
    return [[(MARGIN, c) for c in range(columns)], [(r, MARGIN) for r in range(rows)]]


def side_by_side(rows: int, columns: int) -> list[list[Border]]:
    return [[((r, c), (r, c + 1)) for c in range(columns - 1)] for r in range(rows)]


def one_above_another(rows: int, columns: int) -> list[list[Border]]:
    return [[((r, c), (r + 1, c)) for c in range(columns)] for r in range(rows - 1)]


def adjacent_cells(rows: int, columns: int) -> list[list[Border]]:
    return side_by_side(rows, columns) + one_above_another(rows, columns)


def adjacent_corners(rows: int, columns: int) -> list[list[Border]]:
    """The upright sides of the cells come first, as they do for `adjacent_cells`."""
    return one_above_another(rows + 1, columns + 1) + side_by_side(rows + 1, columns + 1)


def in_order(places: Places, rows: int, columns: int) -> list[Any]:
    return [place for row in places(rows, columns) for place in row]
