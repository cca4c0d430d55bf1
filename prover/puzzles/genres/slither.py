"""Slitherlink. The cells of its Board are the corners of the puzzle's cells."""

from itertools import pairwise

from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..genre import Genre, Look, Removal
from ..puzzle import Clues
from ..rules import clue_at, known

FULL = "f"
"""The flag that adds a rule: the loop visits every corner."""


def state(board: Board, clues: Clues) -> None:
    loop = board.choose_edges(name="loop")
    loop.loop(through=board.cells if FULL in clues.flags else ())
    for (r, c), number in known(clues.numbers):
        corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)]
        with clue_at(board, (r, c), number, corners):
            board.exactly(number, [loop.has(a, b) for a, b in pairwise([*corners, (r, c)])])


GENRE = Genre(
    name="slither",
    rules="One loop runs along the sides of the cells. A number counts the sides of its cell that are on the loop.",
    url=(codecs.small_cell_numbers,),
    state=state,
    saved=(
        layers.numbers,
        layers.since(1, layers.tints),
        layers.grid(places.adjacent_corners, layers.LINES, blank="0", notes="-1"),
    ),
    version=1,
    typed=typing_in.numbers,
    kanpen=(layers.numbers,),
    aliases=("slitherlink",),
    flags=FULL,
    look=Look(grid="dots", on_corners=True),
    removal=Removal.DROPS,
)
