"""Sudoku, as puzz.link has it. A ? is a blank."""

from itertools import product
from math import isqrt

from ...errors import InputError
from ...model.board import Board
from ...model.standard.sudoku import BOX_HEIGHTS
from .. import codecs, layers, places, typing_in
from ..formats.typed_grid import BLANK
from ..genre import Convention, Genre, Look, Removal
from ..puzzle import Clues, Entries, Puzzle
from ..rules import known

FULL_BOXES = Convention(
    "full-boxes",
    "the boxes are square, and too small to hold every digit",
    "each holds them all, as in most books",
    matters=lambda puzzle: puzzle.rows in BOX_HEIGHTS and puzzle.rows != 6 and isqrt(puzzle.rows) ** 2 != puzzle.rows,
)
LARGEST_SIDE = 64


def box_shape(side: int, clues: Clues) -> tuple[int, int]:
    if side == 6 or (FULL_BOXES.name in clues.conventions and side in BOX_HEIGHTS):
        return BOX_HEIGHTS[side], side // BOX_HEIGHTS[side]
    return isqrt(side), isqrt(side)


def state(board: Board, clues: Clues) -> None:
    side = board.width
    height, width = box_shape(side, clues)
    corners = product(range(0, side, height), range(0, side, width))
    boxes = [board.within(product(range(r, r + height), range(c, c + width))) for r, c in corners]
    board.outline(boxes)
    for kind, units in (("row", board.rows), ("column", board.columns), ("box", boxes)):
        for number, unit in enumerate(units, 1):
            board.differ(unit, label=f"{kind} {number}")
    for cell, digit in known(clues.numbers):
        if not 1 <= digit <= side:
            raise InputError(f"{board.name(cell)} has the digit {digit}, but the digits run from 1 to {side}")
        board.given(cell, str(digit))


def _completed(puzzle: Puzzle, entries: Entries) -> Entries:
    """puzz.link lets nobody write in a ?, so that takes the digit which its row and column lack."""
    written, cells = {**dict(known(puzzle.clues.numbers)), **entries.cells}, dict(entries.cells)
    for r, c in puzzle.clues.numbers.keys() - written.keys():
        seen = {digit for (row, column), digit in written.items() if row == r or column == c}
        if len(lacking := set(range(1, puzzle.rows + 1)) - seen) == 1:
            cells[r, c] = lacking.pop()
    return Entries(cells)


def _digits(puzzle: Puzzle) -> tuple[str, ...]:
    if puzzle.rows != puzzle.columns or puzzle.rows > LARGEST_SIDE:
        raise InputError(f"a sudoku is square and at most {LARGEST_SIDE} wide, unlike {puzzle.rows}×{puzzle.columns}")
    return tuple(map(str, range(1, puzzle.rows + 1)))


GENRE = Genre(
    name="sudoku",
    rules="No digit occurs twice in a row, a column or a box.",
    url=(codecs.cell_numbers,),
    state=state,
    saved=(layers.numbers, layers.digits),
    typed=typing_in.drawn(places.cells, typing_in.NUMBERS, advice="a number for a given", blank=f"{BLANK}|0"),
    kanpen=(layers.numbers,),
    conventions=(FULL_BOXES,),
    colours=_digits,
    style="digits",
    look=Look(symbols=()),
    leaves_blanks=False,
    completed=_completed,
    removal=Removal.DROPS,
)
