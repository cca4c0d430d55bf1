"""Kurodoko."""

from ...model.board import Board
from .. import codecs, layers, typing_in
from ..genre import UNSHADED, Genre, Removal
from ..puzzle import Clues
from ..rules import leave_unshaded, numbers_count_what_they_see, shaded_cells_do_not_touch


def state(board: Board, clues: Clues) -> None:
    leave_unshaded(board, clues.numbers)
    shaded_cells_do_not_touch(board)
    numbers_count_what_they_see(board, clues)
    board.connected(UNSHADED)


GENRE = Genre(
    name="kurodoko",
    rules="A clue counts the cells it sees. Shaded cells do not touch, and unshaded cells are connected.",
    url=(codecs.cell_numbers,),
    state=state,
    counts_from_one=True,
    saved=(layers.numbers, layers.shading, layers.guide_lines),
    kanpen=(layers.numbers,),
    typed=typing_in.numbers,
    removal=Removal.DROPS,
    can_hide=True,
)
