"""Hitori."""

from collections import defaultdict

from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..formats.puzzlink_body import Body, Code, in_base
from ..genre import UNSHADED, Genre
from ..printed import removed
from ..puzzle import Clues, Number, Puzzle
from ..rules import shaded_cells_do_not_touch


def _code(body: Body) -> Code[Number]:
    """A dot is a blank, and % or @ is ?. A number is one digit in base 36, or two after a hyphen."""
    if body.skip("."):
        return Code(blanks=1)
    if body.skip("%@"):
        return Code([None])
    length = 2 if body.skip("-") else 1
    return Code([body.number(36, length)])


def _write(puzzle: Puzzle) -> str:
    def code(number: Number) -> str:
        if number is None:
            return "@"
        return in_base(number, 36, 1) if number < 36 else "-" + in_base(number, 36, 2)

    numbers = puzzle.clues.numbers
    return "".join(code(numbers[cell]) if cell in numbers else "." for cell in puzzle.cells)


def state(board: Board, clues: Clues) -> None:
    copies = defaultdict(list)
    for (r, c), number in clues.numbers.items():
        if number is not None:
            copies[number, "row", r].append((r, c))
            copies[number, "column", c].append((r, c))
    for (number, line, place), cells in copies.items():
        if len(cells) > 1:
            with board.clue(f"the number {number} in {line} {place + 1}", cells):
                board.at_most(1, cells, UNSHADED)
    shaded_cells_do_not_touch(board)
    board.connected(UNSHADED)


GENRE = Genre(
    name="hitori",
    rules="No number is unshaded twice in a line. Shaded cells do not touch, and unshaded cells are connected.",
    url=(codecs.Part(codecs.coded("numbers", places.cells, _code, str).read, _write),),
    state=state,
    counts_from_one=True,
    saved=(layers.numbers, layers.shading, layers.guide_lines),
    typed=typing_in.numbers,
    kanpen=(layers.grid(places.cells, layers.NUMBERS, blank="0", notes=r"\."),),
    relaxed=removed,
)
