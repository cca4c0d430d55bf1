"""Norinori."""

from itertools import combinations

from ...model.board import Board
from .. import codecs, layers, typing_in
from ..genre import SHADED, Genre
from ..puzzle import Clues


def state(board: Board, clues: Clues) -> None:
    for room in clues.rooms:
        with board.clue(f"the room at {board.name(room[0])}", room):
            board.exactly(2, room, SHADED)
    for cell in board.cells:
        label = f"the domino at {board.name(cell)}"
        board.require(board.neighbours(cell), SHADED, only_if=board.has(cell, SHADED), label=label)
        for pair in combinations(board.neighbours(cell), 2):
            board.forbid([cell, *pair], SHADED, label=label)


GENRE = Genre(
    name="norinori",
    rules="Each room has two shaded cells, and each shaded cell touches exactly one other.",
    url=(codecs.rooms,),
    state=state,
    saved=(layers.room_borders, layers.shading, layers.guide_lines),
    version=1,
    typed=typing_in.rooms,
    kanpen=(layers.room_map,),
)
