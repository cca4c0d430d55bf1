"""Nurimisaki. A circle with no number is a ? clue."""

from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..genre import SHADED, UNSHADED, Convention, Genre, Look
from ..puzzle import Clues
from ..rules import leave_unshaded, no_square, numbers_count_what_they_see

BLANK_BOARD = Convention(
    "blank",
    "some cell is shaded",
    "none need be",
    matters=lambda puzzle: min(puzzle.rows, puzzle.columns) == 1,
)


def state(board: Board, clues: Clues) -> None:
    leave_unshaded(board, clues.numbers)
    for cell in board.cells:
        around = [board.has(other, UNSHADED) for other in board.neighbours(cell)]
        if cell in clues.numbers:
            board.exactly(1, around, label=f"the cape at {board.name(cell)}")
            continue
        for way_out in around:
            others = [each for each in around if each is not way_out]
            board.require(others, only_if=[board.has(cell, UNSHADED), way_out], label=f"no cape at {board.name(cell)}")
    numbers_count_what_they_see(board, clues)
    no_square(board, SHADED)
    no_square(board, UNSHADED)
    board.connected(UNSHADED)
    if BLANK_BOARD.name not in clues.conventions:
        board.require(board.cells, SHADED, label="the board")


GENRE = Genre(
    name="nurimisaki",
    rules=(
        "The circles are just the unshaded cells that touch exactly one other, and a number counts the cells it sees. "
        "Unshaded cells are connected, and no 2×2 square is all alike."
    ),
    url=(codecs.cell_numbers,),
    state=state,
    counts_from_one=True,
    saved=(layers.numbers, layers.shading),
    typed=typing_in.drawn(
        places.cells,
        layers.Words("numbers", f"{layers.NUMBER}|[?o○]", lambda word: int(word) if word.isdecimal() else None, str),
        advice="a number, or o for an empty circle",
    ),
    conventions=(BLANK_BOARD,),
    look=Look(numbers="circled"),
    can_hide=True,
)
