"""A Sudoku as a pzprv3 file.

It is the one puzzle that can be stated without its genre, from its digits alone. Any puzzle that has
come by way of a genre writes its own file.
"""

from collections.abc import Sequence

from ..errors import InputError
from ..flat.problem import Problem
from ..model.standard.sudoku import digits_if_sudoku


def digits_to_save(problem: Problem) -> list[int]:
    """The givens in reading order, with 0 for a blank. Any problem but a Sudoku is refused."""
    digits = digits_if_sudoku(problem)
    if digits is None:
        raise InputError("this problem is no puzzle of a puzz.link genre, so it has no pzprv3 file")
    return digits


def saved_sudoku(problem: Problem, solved: Sequence[int] | None) -> str:
    """The grid of givens, and then the grid of the digits that a solution, in reading order, adds to them."""
    givens, side = digits_to_save(problem), problem.colours
    cells = [*givens, *(0 if given else digit for given, digit in zip(givens, solved or givens, strict=True))]
    rows = ["".join(f"{digit or '.'} " for digit in cells[i : i + side]) for i in range(0, len(cells), side)]
    return "\n".join(["pzprv3", "sudoku", str(side), *rows, ""])
