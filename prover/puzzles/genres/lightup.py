"""Akari, which is also called Light Up. A black cell with no number is a ? clue."""

from collections import defaultdict
from itertools import groupby

from ...flat.grid import Cell
from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..genre import Genre, Look, Removal
from ..puzzle import Clues
from ..rules import known

EMPTY, LIGHT = "empty", "light"


def state(board: Board, clues: Clues) -> None:
    in_sight: dict[Cell, list[Cell]] = defaultdict(list)
    for line in board.rows + board.columns:
        for is_black, cells in groupby(line, key=clues.numbers.__contains__):
            stretch = [] if is_black else list(cells)
            if len(stretch) > 1:
                board.at_most(
                    1, stretch, LIGHT, label=f"the line from {board.name(stretch[0])} to {board.name(stretch[-1])}"
                )
            for cell in stretch:
                in_sight[cell] += stretch
    for cell, cells_in_sight in sorted(in_sight.items()):
        board.require(dict.fromkeys(cells_in_sight), LIGHT, label=f"the view from {board.name(cell)}")
    for cell in clues.numbers:
        board.given(cell, EMPTY)
    for cell, number in known(clues.numbers):
        with board.clue(f"the {number} at {board.name(cell)}", [cell], home=cell, name=board.name(cell)):
            board.exactly(number, board.neighbours(cell), LIGHT)


TICKS = layers.never_written(layers.grid(places.cells, notes="-").read)

GENRE = Genre(
    name="lightup",
    rules="Every white cell is in line with a light, and no two lights are. A number counts the lights beside it.",
    url=(codecs.small_cell_numbers,),
    state=state,
    saved=(layers.numbers_among_shading, TICKS),
    typed=typing_in.numbered_blocks,
    kanpen=(layers.numbered_blocks,),
    aliases=("akari", "bijutsukan"),
    in_urls="akari",
    colours=(EMPTY, LIGHT),
    look=Look(symbols=(".", "○"), numbers="on black"),
    removal=Removal.LEAVES_ITS_CELL,
)
