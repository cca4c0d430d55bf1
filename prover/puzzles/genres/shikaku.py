"""Shikaku."""

from ...model.board import Board
from .. import codecs, layers, typing_in
from ..genre import Genre, Look
from ..printed import hidden
from ..puzzle import Clues


def state(board: Board, clues: Clues) -> None:
    board.rectangles(holding=clues.numbers)


GENRE = Genre(
    name="shikaku",
    rules="The board is cut into rectangles. Each holds one number, which is its area.",
    url=(codecs.cell_numbers,),
    state=state,
    counts_from_one=True,
    saved=(layers.numbers, layers.drawn_borders),
    typed=typing_in.numbers,
    kanpen=(layers.numbers,),
    look=Look(grid="dashes"),
    can_hide=True,
    relaxed=hidden,
)
