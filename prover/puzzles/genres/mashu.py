"""Masyu."""

from ...flat.grid import Cell
from ...model.board import Board
from ...model.builder import Fact
from .. import codecs, layers, typing_in
from ..genre import Genre, Look, Removal
from ..puzzle import WHITE, Clues
from ..rules import clue_at

FULL = "f"
"""The flag that adds a rule: the loop visits every cell."""


def state(board: Board, clues: Clues) -> None:
    loop = board.choose_edges(name="loop")
    loop.loop(through=board.cells if FULL in clues.flags else ())
    never = board.any_of([])

    def runs(cell: Cell, direction: Cell, step: int) -> Fact:
        """That the loop takes the first or second step from this cell, going straight on."""
        ends = [(cell[0] + n * direction[0], cell[1] + n * direction[1]) for n in (step - 1, step)]
        return loop.has(*ends) if board.within(ends) == ends else never

    for cell, pearl in clues.pearls.items():
        with clue_at(board, cell, "white pearl" if pearl == WHITE else "black pearl", [cell]):
            board.require(loop.visits(cell))
            for one_way, back in (((0, 1), (0, -1)), ((1, 0), (-1, 0))):
                ahead, behind = runs(cell, one_way, 1), runs(cell, back, 1)
                if pearl == WHITE:
                    board.equivalent(ahead, behind)
                    board.forbid([ahead, runs(cell, one_way, 2), runs(cell, back, 2)])
                else:
                    board.exactly(1, [ahead, behind])
                    board.implies(ahead, runs(cell, one_way, 2))
                    board.implies(behind, runs(cell, back, 2))


GENRE = Genre(
    name="mashu",
    rules=(
        "One loop visits every pearl. It goes straight through a white one, and turns just before or after. "
        "It turns on a black one, and goes straight just before and after."
    ),
    url=(codecs.pearls,),
    state=state,
    saved=(layers.pearls, layers.lines),
    typed=typing_in.pearls,
    kanpen=(layers.pearls,),
    aliases=("masyu", "pearl"),
    flags=FULL,
    look=Look(),
    removal=Removal.DROPS,
)
