"""Shakashaka. A black cell with no number is a ? clue."""

from itertools import product

from ...flat.grid import cell_name
from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..genre import Convention, Genre, Look, Removal
from ..puzzle import Clues
from ..rules import known

EMPTY = "empty"
TRIANGLES = ("bottom left", "bottom right", "top right", "top left")
"""Each is named by the two sides of its cell that it covers."""
EIGHTHS = (
    ((-1, -1), "bottom"), ((-1, -1), "right"), ((-1, 0), "left"), ((-1, 0), "bottom"),
    ((0, 0), "top"), ((0, 0), "left"), ((0, -1), "right"), ((0, -1), "top"),
)  # fmt: skip
"""Clockwise round a cell's top left corner, each eighth of a turn lies along one side of one cell."""
BLANK_BOARD = Convention(
    "blank",
    "there is at least one triangle",
    "there need be none",
    matters=lambda puzzle: not any(puzzle.clues.numbers.values()),
)


def state(board: Board, clues: Clues) -> None:
    """A white area is a rectangle exactly if each of its angles is a quarter, a half or a whole turn."""
    board.reflect_colours(
        left_right=[("bottom left", "bottom right"), ("top left", "top right")], diagonal=[("bottom left", "top right")]
    )
    for cell in clues.numbers:
        board.given(cell, EMPTY)
    white = [cell for cell in board.cells if cell not in clues.numbers]
    always = board.all_of([])
    is_black = {
        (cell, side): board.any_of([board.has(cell, triangle) for triangle in TRIANGLES if side in triangle])
        for cell, side in product(white, ("top", "bottom", "left", "right"))
    }
    for r, c in product(range(board.height + 1), range(board.width + 1)):
        ring = [is_black.get(((r + down, c + right), side), always) for (down, right), side in EIGHTHS] * 2
        with board.rule(f"the angles at the top left corner of {cell_name((r, c))}"):
            for start in range(8):
                black, *following = ring[start : start + 6]
                for angle in (1, 3, 5):  # in eighths of a turn, where 5 stands for 6 and 7 too
                    if not any(each is always for each in following[:angle]):
                        board.forbid([black, *(~each for each in following[:angle]), *following[angle : angle + 1]])
    for cell, number in known(clues.numbers):
        with board.clue(f"the {number} at {board.name(cell)}", [cell], home=cell, name=board.name(cell)):
            board.exactly(number, [~board.has(other, EMPTY) for other in board.neighbours(cell)])
    if BLANK_BOARD.name not in clues.conventions:
        board.forbid(white, EMPTY, label="the rule that there is a triangle")


GENRE = Genre(
    name="shakashaka",
    rules="Black triangles leave only white rectangles, upright or slanted. A number counts the triangles beside it.",
    url=(codecs.small_cell_numbers,),
    state=state,
    saved=(
        layers.numbered_blocks,
        layers.grid(places.cells, layers.spelt("cells", {"2": 1, "3": 2, "4": 3, "5": 4}), notes="[-+]"),
    ),
    typed=typing_in.numbered_blocks,
    kanpen=(layers.numbered_blocks,),
    conventions=(BLANK_BOARD,),
    colours=(EMPTY, *TRIANGLES),
    style="colours",
    look=Look(symbols=(".", "◣", "◢", "◥", "◤"), numbers="on black"),
    removal=Removal.LEAVES_ITS_CELL,
)
