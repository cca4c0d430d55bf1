"""A Sudoku is a graph: its rows, columns and boxes are cliques, and some vertices are coloured in advance."""

from collections.abc import Sequence
from math import isqrt
from zlib import crc32

from ...flat.constraints import Differ
from ...flat.grid import grid_edges, named_lines
from ...flat.legend import Legend
from ...flat.markings import Markings
from ...flat.origin import Origin
from ...flat.problem import Problem


def _box_height(side: int) -> int:
    """Boxes are as near square as can be, and wider than high."""
    return max(height for height in range(1, isqrt(side) + 1) if side % height == 0)


BOX_HEIGHTS = {side: _box_height(side) for side in range(4, 26) if _box_height(side) > 1}
"""For each side that a Sudoku can have, the rows in a box. A prime is left out: its boxes would be its rows."""


def sudoku_problem(digits: Sequence[int]) -> Problem:
    """The Sudoku with these digits, in reading order, with 0 for a blank. Digit d is colour d − 1."""
    side = isqrt(len(digits))
    box_of = _box_numbers(side)
    units: dict[str, Sequence[int]] = {**named_lines((side, side))}
    for box in range(side):
        units[f"box {box + 1}"] = [cell for cell in range(side * side) if box_of[cell] == box]
    differs = [Differ(cells, label=name) for name, cells in units.items()]
    givens = {cell: (digit - 1,) for cell, digit in enumerate(digits) if digit != 0}
    borders = frozenset((u, v) for u, v in grid_edges(side, side) if box_of[u] != box_of[v])
    return Problem(
        side * side,
        side,
        constraints=differs,
        shape=(side, side),
        domains=givens,
        legend=Legend(values=tuple(range(1, side + 1))),
        markings=Markings(style="digits", borders=borders),
        origin=Origin(name=f"sudoku-{crc32(bytes(digits)):08x}"),
    )


def digits_if_sudoku(problem: Problem) -> list[int] | None:
    """The digits from which `sudoku_problem` makes just this problem, if there are any."""
    side = problem.colours
    if side not in BOX_HEIGHTS or problem.vertices != side * side or problem.values != list(range(1, side + 1)):
        return None
    digits = [domain[0] + 1 if len(domain) == 1 else 0 for domain in map(problem.domain, range(side * side))]
    return digits if sudoku_problem(digits) == problem else None


def _box_numbers(side: int) -> list[int]:
    """The box that each cell is in. Boxes are numbered from 0 in reading order, as cells are."""
    height = BOX_HEIGHTS[side]
    width = side // height
    boxes_across = side // width
    numbers = []
    for row in range(side):
        first_in_row = (row // height) * boxes_across
        numbers += [first_in_row + column // width for column in range(side)]
    return numbers
