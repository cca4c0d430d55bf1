"""Rules that several genres share."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager

from ..flat.grid import Cell, cell_name
from ..model.board import Board
from ..model.builder import Fact
from .genre import SHADED, UNSHADED
from .puzzle import Clues, Number

DIRECTIONS = ((-1, 0), (0, -1), (0, 1), (1, 0))


def clue_at(board: Board, cell: Cell, shown: str | int, cells: Iterable[Cell]) -> AbstractContextManager[None]:
    """For the constraints of what is printed in this cell, which bear on these cells."""
    return board.clue(f"the {shown} at {cell_name(cell)}", cells, name=cell_name(cell))


def known(numbers: Mapping[Cell, Number]) -> list[tuple[Cell, int]]:
    """The numbers other than ?, each after its cell."""
    return [(cell, number) for cell, number in numbers.items() if number is not None]


def no_two_touch_even_at_a_corner(board: Board, colour: str) -> None:
    for a in board.cells:
        for b in board.neighbours(a, "king"):
            if a < b:
                board.forbid((a, b), colour, label=f"the pair {board.name(a)}, {board.name(b)}")


def leave_unshaded(board: Board, cells: Iterable[Cell]) -> None:
    for cell in cells:
        board.given(cell, UNSHADED)


def shaded_cells_do_not_touch(board: Board) -> None:
    for a, b in board.edges:
        board.forbid((a, b), SHADED, label=f"the pair {board.name(a)}, {board.name(b)}")


def no_square(board: Board, colour: str) -> None:
    for square in board.windows(2, 2):
        board.forbid(square, colour, label=f"the 2×2 square at {board.name(square[0])}")


def numbers_count_their_rooms(board: Board, clues: Clues) -> None:
    for room in clues.rooms:
        number = clues.numbers.get(room[0])
        if number is not None:
            with board.clue(f"the room at {board.name(room[0])}", room, name=board.name(room[0])):
                board.exactly(number, room, SHADED)


def numbers_count_what_they_see(board: Board, clues: Clues) -> None:
    """A number counts itself and the unshaded cells in line with it, as far as a shaded cell or the edge.

    To see `number` cells one way is already one too many, so one clause rules that out, and nothing looks further.
    """
    for cell, number in clues.numbers.items():
        if number is None:
            continue
        distances = range(1, min(number, max(board.height, board.width)) + 1)
        row, column = cell
        with board.clue(f"the view from the {number} at {board.name(cell)}", [cell], home=cell, name=board.name(cell)):
            seen = [board.has(cell, UNSHADED)]
            for down, right in DIRECTIONS:
                ray = board.within((row + distance * down, column + distance * right) for distance in distances)
                if len(ray) < number or not ray:
                    seen += _in_sight(board, ray)
                else:
                    seen += (before := _in_sight(board, ray[:-1]))
                    board.forbid([*before[-1:], board.has(ray[-1], UNSHADED)])
            board.exactly(number, seen)


def _in_sight(board: Board, ray: Iterable[Cell]) -> list[Fact]:
    """For each cell of the ray, the fact that it and all before it are unshaded."""
    seen: list[Fact] = []
    for cell in ray:
        unshaded = board.has(cell, UNSHADED)
        seen.append(_both(board, seen[-1], unshaded) if seen else unshaded)
    return seen


def _both(board: Board, first: Fact, second: Fact) -> Fact:
    both = board.flag()
    board.require([~both, first])
    board.require([~both, second])
    board.require([both, ~first, ~second])
    return both
