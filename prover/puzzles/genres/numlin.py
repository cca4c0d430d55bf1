"""Numberlink."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from ...flat.grid import Cell
from ...model.board import Board
from ...model.builder import trusted_lemma
from .. import codecs, layers, places, typing_in
from ..formats.puzzlink_body import DIGITS, Body
from ..formats.typed_grid import Typed
from ..genre import Convention, Genre, Look
from ..printed import Printed, hidden
from ..puzzle import Clues, Number, written
from ..taut_paths import can_be_pulled_taut

FILL = Convention("fill", "the paths need not fill the board", "every cell is on a path")
WILD = Convention(
    "wild",
    "a ? is joined to another ?",
    "a ? may be joined to anything",
    matters=lambda puzzle: None in puzzle.clues.numbers.values(),
)


def state(board: Board, clues: Clues) -> None:
    kinds = clues.numbers if WILD.name in clues.conventions else {cell: written(n) for cell, n in clues.numbers.items()}
    lines = board.choose_edges(name="paths")
    lines.paths(kinds, through=board.cells if FILL.name in clues.conventions else ())
    board.require(lines.number >= 1, label="paths: at least one")
    with trusted_lemma(board):
        can_be_pulled_taut(board, lines, kinds)


def _with_wild_ends(clues: Clues, gone: Collection[Printed]) -> Clues:
    return replace(hidden(clues, gone), conventions=clues.conventions | {WILD.name})


def _read(body: Body, clues: Clues) -> Clues:
    """Some published links leave out the last blanks.

    Such a link is told from one that is cut short: it reaches the last tenth of the board, and has both ends of every
    path from 1 up.
    """
    cells = places.in_order(places.cells, body.rows, body.columns)

    def is_complete(ends: dict[Cell, Number]) -> bool:
        pairs = Counter(2 * list(range(1, len(ends) // 2 + 1)))
        return bool(ends) and Counter(ends.values()) == pairs and 10 * cells.index(max(ends)) >= 9 * len(cells)

    return replace(clues, numbers=body.fill(cells, codecs.hex_number, is_complete))


def _typed(text: Typed) -> typing_in.Drawn:
    """Letters stand for the numbers after the largest that is used."""
    words = layers.Words("numbers", rf"{layers.NUMBER}|[a-z?]", str, str)
    rows, columns, clues = typing_in.drawn(places.cells, words, advice="a number or a letter for each end")(text)
    ends = {cell: str(word) for cell, word in clues.numbers.items()}
    largest = max((int(word) for word in ends.values() if word.isdecimal()), default=0)
    numbers = {
        cell: largest + DIGITS.index(word) - 9 if word.isalpha() else typing_in.number_in(word)
        for cell, word in ends.items()
    }
    return typing_in.Drawn(rows, columns, Clues(numbers=numbers))


GENRE = Genre(
    name="numlin",
    rules="Each number is joined by a path to an equal one. Paths do not share a cell.",
    url=(codecs.Part(_read, codecs.cell_numbers.write),),
    state=state,
    saved=(layers.numbers, layers.lines),
    typed=_typed,
    kanpen=(layers.numbers,),
    aliases=("numberlink",),
    conventions=(FILL, WILD),
    look=Look(numbers="circled"),
    relaxed=_with_wild_ends,
)
