"""Rules that several genres share."""

from collections.abc import Iterable
from itertools import count, islice, takewhile

from ..board import Board, Cell
from ..model import Fact
from .clues import Clues

UNSHADED, SHADED = "unshaded", "shaded"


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
        if (number := clues.numbers.get(room[0])) is not None:
            board.exactly(number, room, SHADED, label=f"the room at {board.name(room[0])}")


def numbers_count_what_they_see(board: Board, clues: Clues) -> None:
    """A number counts itself and the unshaded cells in line with it, as far as a shaded cell or the edge."""
    for cell, number in clues.numbers.items():
        if number is not None:
            label = f"the view from the {number} at {board.name(cell)}"
            seen = [board.has(cell, UNSHADED)]
            for down, right in ((-1, 0), (0, -1), (0, 1), (1, 0)):
                ray = ((cell[0] + i * down, cell[1] + i * right) for i in count(1))
                # To see `number` cells one way is already one too many, so there is no need to look further.
                seen += _in_sight(board, islice(takewhile(lambda each: board.within([each]), ray), number), label)
            board.exactly(number, seen, label=label)


def _in_sight(board: Board, ray: Iterable[Cell], label: str) -> list[Fact]:
    """For each cell of the ray, the fact that it and all before it are unshaded."""
    seen: list[Fact] = []
    for cell in ray:
        clear = board.has(cell, UNSHADED)
        if seen:
            both = board.flag()
            for clause in ((~both, seen[-1]), (~both, clear), (both, ~seen[-1], ~clear)):
                board.require(clause, label=label)
            clear = both
        seen.append(clear)
    return seen
