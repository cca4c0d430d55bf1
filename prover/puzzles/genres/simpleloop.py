"""Simple Loop."""

from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..genre import Genre, Look
from ..puzzle import Clues


def state(board: Board, clues: Clues) -> None:
    board.choose_edges(name="loop").loop(through=board.cells)


GENRE = Genre(
    name="simpleloop",
    rules="One loop visits every white cell.",
    url=(codecs.blocks,),
    state=state,
    saved=(layers.grid(places.cells, layers.spelt("blocks", {"*": True})), layers.lines),
    typed=typing_in.drawn(places.cells, typing_in.BLOCKS, advice="# for a black cell"),
    look=Look(),
)
