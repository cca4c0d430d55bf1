"""Cave, which is also called Bag."""

from ...model.board import Board
from .. import codecs, layers, typing_in
from ..genre import SHADED, UNSHADED, Genre, Removal
from ..puzzle import Clues
from ..rules import leave_unshaded, numbers_count_what_they_see


def state(board: Board, clues: Clues) -> None:
    leave_unshaded(board, clues.numbers)
    numbers_count_what_they_see(board, clues)
    board.connected(UNSHADED)
    board.hub(SHADED, board.border, name="the outside")
    board.connected(SHADED, label="the rule that each shaded area reaches the edge")


GENRE = Genre(
    name="cave",
    rules="A clue counts the cells it sees. Unshaded cells are connected, and each shaded area reaches the edge.",
    url=(codecs.cell_numbers,),
    state=state,
    counts_from_one=True,
    saved=(layers.numbers, layers.shading, layers.guide_lines),
    aliases=("bag",),
    typed=typing_in.numbers,
    removal=Removal.DROPS,
    can_hide=True,
)
