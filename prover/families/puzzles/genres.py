"""The genres whose rules take only a few lines."""

from collections import defaultdict
from itertools import pairwise

from ..board import Board
from .clues import Clues
from .rules import (
    SHADED,
    UNSHADED,
    leave_unshaded,
    numbers_count_their_rooms,
    numbers_count_what_they_see,
    shaded_cells_do_not_touch,
)


def hitori(board: Board, clues: Clues) -> None:
    """No number is unshaded twice in a line. Shaded cells do not touch, and unshaded cells are connected."""
    places = defaultdict(list)
    for (r, c), number in clues.numbers.items():
        if number is not None:
            places[f"the number {number} in row {r + 1}"].append((r, c))
            places[f"the number {number} in column {c + 1}"].append((r, c))
    for label, cells in places.items():
        if len(cells) > 1:
            board.at_most(1, cells, UNSHADED, label=label)
    shaded_cells_do_not_touch(board)
    board.connected(UNSHADED)


def kurodoko(board: Board, clues: Clues) -> None:
    """A clue counts the cells it sees. Shaded cells do not touch, and unshaded cells are connected."""
    leave_unshaded(board, clues.numbers)
    shaded_cells_do_not_touch(board)
    numbers_count_what_they_see(board, clues)
    board.connected(UNSHADED)


def cave(board: Board, clues: Clues) -> None:
    """A clue counts the cells it sees. Unshaded cells are connected, and each shaded area reaches the edge."""
    leave_unshaded(board, clues.numbers)
    numbers_count_what_they_see(board, clues)
    board.connected(UNSHADED)
    board.hub(SHADED, board.border, name="the outside")
    board.connected(SHADED, label="the rule that each shaded area reaches the edge")


def heyawake(board: Board, clues: Clues) -> None:
    """No unshaded run crosses two walls. Shaded cells do not touch, and unshaded cells are connected."""
    numbers_count_their_rooms(board, clues)
    shaded_cells_do_not_touch(board)
    for line in board.rows + board.columns:
        walls = [i for i, gap in enumerate(pairwise(line)) if gap in clues.walls]
        for first, second in pairwise(walls):
            run = line[first : second + 2]
            board.require(
                run, SHADED, label=f"the run over two walls from {board.name(run[0])} to {board.name(run[-1])}"
            )
    board.connected(UNSHADED)


def creek(board: Board, clues: Clues) -> None:
    """A corner's clue counts the shaded cells around it. Unshaded cells are connected."""
    for (r, c), number in clues.corners.items():
        if number is not None:
            around = board.within([(r - 1, c - 1), (r - 1, c), (r, c - 1), (r, c)])
            board.exactly(number, around, SHADED, label=f"the corner at {', '.join(map(board.name, around))}")
    board.connected(UNSHADED)


def aqre(board: Board, clues: Clues) -> None:
    """No four cells in a line are alike. Shaded cells are connected."""
    numbers_count_their_rooms(board, clues)
    for four in board.windows(1, 4) + board.windows(4, 1):
        board.between(1, 3, four, SHADED, label=f"the run from {board.name(four[0])} to {board.name(four[-1])}")
    if clues.one_shaded_side:
        for a, b in sorted(clues.walls):
            board.exactly(1, (a, b), SHADED, label=f"the wall between {board.name(a)} and {board.name(b)}")
    board.connected(SHADED)
