"""Nurikabe's clues, which cannot be dropped from its Problem: each size is built into the cells' domains.

So the puzzle is stated afresh with some numbers turned into ?, which loses none of its solutions.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..flat.grid import cell_name
from ..flat.problem import Problem
from ..puzzles.stating import problem_of, source_of
from ..solve.cores.removable import Removable


def island_clues(problem: Problem) -> list[Removable] | None:
    """The numbered clues, or None unless the problem is still just what its source puzzle states, in any order."""
    if problem.origin.puzzle is None:
        return None
    source = source_of(problem)
    stated = problem_of(source)
    if set(stated.constraints) != set(problem.constraints):
        return None
    if replace(stated, constraints=problem.constraints) != problem:
        return None
    clues: list[Removable] = []
    for (row, column), size in source.clues.numbers.items():
        if size is not None:
            cell = row * source.columns + column
            clues.append(Removable("", f"the {size} at {cell_name((row, column))}", cells=frozenset([cell])))
    return clues


def keeping_sizes(problem: Problem, kept: Sequence[Removable]) -> Problem:
    """The problem's source puzzle, stated with a ? for each clue that is not kept."""
    source = source_of(problem)
    kept_cells = {divmod(cell, source.columns) for clue in kept for cell in clue.cells}
    numbers = {cell: size if cell in kept_cells else None for cell, size in source.clues.numbers.items()}
    return problem_of(replace(source, clues=replace(source.clues, numbers=numbers)))
