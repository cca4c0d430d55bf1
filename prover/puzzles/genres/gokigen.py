"""Gokigen Naname, which is also called Slant."""

from collections import defaultdict
from itertools import product

from ...flat.grid import Cell
from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..genre import Genre, Look, Removal
from ..puzzle import Clues
from ..rules import known

FALLING, RISING = "falling", "rising"


def state(board: Board, clues: Clues) -> None:
    board.reflect_colours(left_right=[(FALLING, RISING)])
    diagonals = []
    meeting = defaultdict(list)
    for r, c in board.cells:
        diagonals.append(((r, c), (r + 1, c + 1), board.has((r, c), FALLING)))
        diagonals.append(((r + 1, c), (r, c + 1), board.has((r, c), RISING)))
    for a, b, is_drawn in diagonals:
        meeting[a].append(is_drawn)
        meeting[b].append(is_drawn)
    for (r, c), number in known(clues.corners):
        around = board.within(product((r - 1, r), (c - 1, c)))
        with board.clue(f"the corner at {', '.join(map(board.name, around))}", around, name=board.name((r, c))):
            board.exactly(number, meeting[r, c])

    def point(corner: Cell) -> Cell | str:
        return corner if 0 < corner[0] < board.height and 0 < corner[1] < board.width else "the edge"

    # A loop would cut off the corners inside it. So there is none exactly if every corner is joined to the edge.
    board.network([(point(a), point(b), is_drawn) for a, b, is_drawn in diagonals], label="the rule against loops")


GENRE = Genre(
    name="gokigen",
    rules="Each cell has a diagonal, and they form no loop. A number counts the diagonals that meet at it.",
    url=(codecs.small_corner_numbers,),
    state=state,
    saved=(layers.corner_numbers, layers.grid(places.cells, layers.spelt("cells", {"1": 0, "2": 1}))),
    typed=typing_in.corner_numbers,
    aliases=("slant",),
    flags=codecs.OLD_ENCODING + codecs.NEW_ENCODING,
    colours=(FALLING, RISING),
    look=Look(symbols=("╲", "╱")),
    leaves_blanks=False,
    removal=Removal.DROPS,
)
