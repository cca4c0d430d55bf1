"""Tents. Which tent goes with which tree is no part of a solution."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ...errors import InputError
from ...flat.grid import cell_name
from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..formats.puzzlink_body import DIGITS, Body, Code
from ..formats.pzprv3 import Sheet
from ..formats.typed_grid import Typed
from ..genre import Genre, Look, Removal
from ..puzzle import MARGIN, Clues, Entries, Puzzle
from ..rules import known, no_two_touch_even_at_a_corner

EMPTY, TENT = "empty", "tent"
LONGEST_GAP = 17


def state(board: Board, clues: Clues) -> None:
    trees = sorted(clues.trees)
    tied = {(tree, cell): board.flag() for tree in trees for cell in board.neighbours(tree) if cell not in clues.trees}
    for cell in board.cells:
        pairs = [(cell, other) if cell in clues.trees else (other, cell) for other in board.neighbours(cell)]
        ties = [tied[pair] for pair in pairs if pair in tied]
        if cell in clues.trees:
            board.given(cell, EMPTY)
            board.exactly(1, ties, label=f"a tent for the tree at {board.name(cell)}")
        else:
            board.exactly(1, [board.has(cell, EMPTY), *ties], label=f"a tree for a tent at {board.name(cell)}")
    no_two_touch_even_at_a_corner(board, TENT)
    for (r, c), number in known(clues.numbers):
        name, line = (f"column {c + 1}", board.columns[c]) if r == MARGIN else (f"row {r + 1}", board.rows[r])
        with board.clue(name, line, name=cell_name((r, c))):
            board.exactly(number, line, TENT)


def _code(body: Body) -> Code[bool]:
    """0 to h are a tree and then so many blanks. i to z are 1 to 18 blanks."""
    value = body.number(36)
    return Code([True], value) if value <= LONGEST_GAP else Code(blanks=value - LONGEST_GAP)


def _write_trees(puzzle: Puzzle) -> str:
    drawing = "".join("T" if cell in puzzle.clues.trees else "." for cell in puzzle.cells)
    runs = re.findall(rf".\.{{0,{LONGEST_GAP}}}", drawing)
    return "".join(DIGITS[len(run) - 1 if run[0] == "T" else len(run) + LONGEST_GAP] for run in runs)


def _told_apart(clues: Clues) -> Clues:
    """A file writes a tree as a 1, and the numbers stand in the margin."""
    on_board = {cell: number for cell, number in clues.numbers.items() if MARGIN not in cell}
    if set(on_board.values()) - {1} or (MARGIN, MARGIN) in clues.numbers or any(MARGIN in cell for cell in clues.trees):
        raise InputError("the first row and column are for the numbers, and the rest is for the trees")
    numbers = {cell: number for cell, number in clues.numbers.items() if MARGIN in cell}
    return Clues(numbers=numbers, trees=clues.trees.union(on_board))


IN_FILES = layers.grid(places.cells_and_margin, layers.MARGIN_NUMBERS, layers.spelt("cells", {"A": 1}), notes="-")


def _read_file(sheet: Sheet, page: layers.Page) -> layers.Page:
    page = IN_FILES.read(sheet, page)
    return replace(page, clues=_told_apart(page.clues))


def _write_file(puzzle: Puzzle, entries: Entries) -> Iterable[str]:
    numbers = {**puzzle.clues.numbers, **dict.fromkeys(puzzle.clues.trees, 1)}
    return IN_FILES.write(replace(puzzle, clues=Clues(numbers=numbers)), entries)


def _typed(text: Typed) -> typing_in.Drawn:
    trees = layers.Words("trees", "[t#x*♣]", bool, str)
    advice = "the numbers in the first row and column, T for a tree"
    drawn = typing_in.drawn(places.cells_and_margin, typing_in.NUMBERS, trees, advice=advice)(text)
    return drawn._replace(clues=_told_apart(drawn.clues))


GENRE = Genre(
    name="tents",
    rules=(
        "Each tree has a tent of its own beside it. Tents do not touch, even at a corner. "
        "A number counts the tents in its line."
    ),
    url=(codecs.margin_numbers, codecs.Part(codecs.coded("trees", places.cells, _code, str).read, _write_trees)),
    state=state,
    saved=(layers.Layer(_read_file, _write_file), layers.grid(places.adjacent_cells, blank="0", notes="-1|1|2")),
    typed=_typed,
    colours=(EMPTY, TENT),
    look=Look(symbols=(".", "▲")),
    removal=Removal.DROPS,
)
