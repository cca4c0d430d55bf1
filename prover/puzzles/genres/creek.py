"""Creek."""

from ...model.board import Board
from .. import codecs, layers, typing_in
from ..genre import SHADED, UNSHADED, Genre, Removal
from ..puzzle import Clues


def state(board: Board, clues: Clues) -> None:
    for (r, c), number in clues.corners.items():
        if number is not None:
            around = board.within([(r - 1, c - 1), (r - 1, c), (r, c - 1), (r, c)])
            with board.clue(f"the corner at {', '.join(map(board.name, around))}", around, name=board.name((r, c))):
                board.exactly(number, around, SHADED)
    board.connected(UNSHADED)


GENRE = Genre(
    name="creek",
    rules="A corner's clue counts the shaded cells around it. Unshaded cells are connected.",
    url=(codecs.small_corner_numbers,),
    state=state,
    saved=(layers.corner_numbers, layers.shading),
    typed=typing_in.corner_numbers,
    flags=codecs.OLD_ENCODING + codecs.NEW_ENCODING,
    removal=Removal.DROPS,
)
