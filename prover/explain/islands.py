"""Nurikabe's clues, which cannot be dropped from its Problem: each size is built into the cells' domains.

So the puzzle is stated afresh with some numbers turned into ?, which loses none of its solutions.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..families.board import Board
from ..families.puzzles.clues import Clues
from ..families.puzzles.nurikabe import nurikabe
from ..families.puzzles.rules import SHADED, UNSHADED
from ..problem import Problem
from .clash import Condition, Hint, palette


def has_hidden_colours(problem: Problem) -> bool:
    """Can a cell take a colour that only looks like another?"""
    hidden = {c for c in range(problem.colours) if problem.value(c) != problem.legend.hole} - set(palette(problem))
    return any(not hidden.isdisjoint(problem.domain(cell)) for cell in range(problem.visible))


def island_clues(problem: Problem) -> list[Condition] | None:
    """The numbered clues, if the problem is exactly the Nurikabe that its legend shows."""
    sizes = _sizes(problem)
    if problem.shape is None or _stated(problem, sizes) != problem:
        return None
    return [
        Hint(f"the {size} at {problem.vertex_name(cell)}", (), (cell,))
        for cell, size in sizes.items()
        if size is not None
    ]


def keeping_sizes(problem: Problem, kept: Sequence[Condition]) -> Problem:
    cells = {cell for each in kept if isinstance(each, Hint) for cell in each.cells}
    looser = _stated(problem, {cell: size if cell in cells else None for cell, size in _sizes(problem).items()})
    shown = {cell: clue if cell in cells else "?" for cell, clue in problem.legend.clues.items()}
    return replace(looser, legend=replace(problem.legend, values=looser.legend.values, clues=shown))


def _sizes(problem: Problem) -> dict[int, int | None]:
    return {cell: int(clue) if clue.isdecimal() else None for cell, clue in problem.legend.clues.items()}


def _stated(problem: Problem, sizes: Mapping[int, int | None]) -> Problem:
    rows, columns = problem.shape or (1, 1)
    board = Board(rows, columns, colours=(UNSHADED, SHADED))
    nurikabe(board, Clues(numbers={divmod(cell, columns): size for cell, size in sizes.items()}))
    return board.problem()
