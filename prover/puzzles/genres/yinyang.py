"""Yin-Yang."""

from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..genre import Genre, Removal
from ..puzzle import Clues
from ..rules import no_square

WHITE, BLACK = "white", "black"


STONES = layers.grid(places.cells, layers.spelt("cells", {"1": 0, "2": 1}), notes="[-+]")


def state(board: Board, clues: Clues) -> None:
    for cell, colour in clues.pearls.items():
        board.given(cell, colour)
    for name in (BLACK, WHITE):
        no_square(board, name)
        board.connected(name)


GENRE = Genre(
    name="yinyang",
    rules="Givens keep their colour, each colour is connected, and no 2×2 square is one colour.",
    url=(codecs.pearls,),
    state=state,
    saved=(layers.pearls, STONES),
    typed=typing_in.pearls,
    colours=(WHITE, BLACK),
    style="pearls",
    leaves_blanks=False,
    removal=Removal.DROPS,
)
