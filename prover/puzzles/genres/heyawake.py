"""Heyawake, and Heyawacky, whose rooms need not be rectangles."""

from itertools import pairwise

from ...model.board import Board
from .. import codecs, layers, typing_in
from ..genre import SHADED, UNSHADED, Genre, Removal
from ..puzzle import Clues
from ..rules import numbers_count_their_rooms, shaded_cells_do_not_touch


def state(board: Board, clues: Clues) -> None:
    numbers_count_their_rooms(board, clues)
    shaded_cells_do_not_touch(board)
    for line in board.rows + board.columns:
        before_borders = [place for place, pair in enumerate(pairwise(line)) if pair in clues.borders]
        for first, second in pairwise(before_borders):
            run = line[first : second + 2]  # from just before one border to just after the next
            label = f"the run over two walls from {board.name(run[0])} to {board.name(run[-1])}"
            board.require(run, SHADED, label=label)
    board.connected(UNSHADED)


GENRE = Genre(
    name="heyawake",
    rules="No unshaded run crosses two walls. Shaded cells do not touch, and unshaded cells are connected.",
    url=(codecs.rooms, codecs.room_numbers),
    state=state,
    saved=(layers.room_borders, layers.room_numbers, layers.shading, layers.guide_lines),
    version=1,
    typed=typing_in.numbered_rooms,
    kanpen=(layers.rectangular_rooms,),
    aliases=("heyawacky",),
    removal=Removal.DROPS,
)
