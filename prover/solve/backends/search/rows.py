"""Balanced grids, depth first: add one row at a time, and never overfill or starve a column."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ....flat.analysis.grid import LineSums
from ....flat.problem import Colouring, Problem
from .inductive import Graph, from_neighbours

BLACK = 1


class _TopRows(NamedTuple):
    cells: Colouring
    wanting: Sequence[int]
    """How many black cells each column still wants."""
    rows_left: int


def row_by_row(problem: Problem, sums: LineSums) -> Iterator[Colouring]:
    height = len(sums.rows)
    if sum(sums.rows) != sum(sums.columns) or not all(0 <= wanted <= height for wanted in sums.columns):
        return
    graph = from_neighbours(problem.neighbours)
    stack = [_with_one_more_row(_TopRows((), sums.columns, height), sums, graph)]
    while stack:
        top = next(stack[-1], None)
        if top is None:
            stack.pop()
        elif top.rows_left == 0:
            yield top.cells
        else:
            stack.append(_with_one_more_row(top, sums, graph))


def _with_one_more_row(top: _TopRows, sums: LineSums, graph: Graph[int]) -> Iterator[_TopRows]:
    forced = [BLACK if wanted == top.rows_left else 0 for wanted in top.wanting]
    free = [column for column, wanted in enumerate(top.wanting) if 0 < wanted < top.rows_left]
    to_choose = sums.rows[-top.rows_left] - sum(forced)
    if to_choose < 0:
        return
    for chosen in combinations(free, to_choose):
        row = forced.copy()
        for column in chosen:
            row[column] = BLACK
        wanting = [wanted - black for wanted, black in zip(top.wanting, row, strict=True)]
        longer = _TopRows((*top.cells, *row), wanting, top.rows_left - 1)
        if all(_can_join(graph, colour, longer) for colour in sums.connected):
            yield longer


def _can_join(graph: Graph[int], colour: int, top: _TopRows) -> bool:
    """Would the colour's cells be connected, if it also took every open cell that it still might?"""
    cells, wanting, rows_left = top
    placed = [cell for cell, each in enumerate(cells) if each == colour]
    if not placed:
        return True
    barred = [cell for cell, each in enumerate(cells) if each != colour]
    width = len(wanting)
    wanted_if_full = 0 if colour == BLACK else rows_left
    for column, wanted in enumerate(wanting):
        if wanted == wanted_if_full:  # the rest of the column has the other colour
            barred += range(len(cells) + column, len(cells) + rows_left * width, width)
    return set(graph.without(barred).depth_first(placed[0])).issuperset(placed)
