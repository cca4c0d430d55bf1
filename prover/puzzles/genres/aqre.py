"""Aqre."""

from ...model.board import Board
from .. import codecs, layers, typing_in
from ..genre import SHADED, Genre, Removal
from ..puzzle import Clues
from ..rules import numbers_count_their_rooms

ONE_SHADED_SIDE = "b"
"""The flag that adds a rule: each room border has exactly one shaded side."""


def state(board: Board, clues: Clues) -> None:
    numbers_count_their_rooms(board, clues)
    for four in board.windows(1, 4) + board.windows(4, 1):
        board.between(1, 3, four, SHADED, label=f"the run from {board.name(four[0])} to {board.name(four[-1])}")
    if ONE_SHADED_SIDE in clues.flags:
        for a, b in sorted(clues.borders):
            board.exactly(1, (a, b), SHADED, label=f"the wall between {board.name(a)} and {board.name(b)}")
    board.connected(SHADED)


GENRE = Genre(
    name="aqre",
    rules="No four cells in a line are alike. Shaded cells are connected.",
    url=(codecs.rooms, codecs.room_numbers),
    state=state,
    saved=(layers.room_borders, layers.room_numbers, layers.shading, layers.guide_lines),
    version=1,
    typed=typing_in.numbered_rooms,
    removal=Removal.DROPS,
    flags=ONE_SHADED_SIDE,
)
