"""Fillomino."""

from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..genre import Genre, Look
from ..printed import removed
from ..puzzle import Clues, Entries, Puzzle
from ..rooms import areas_within
from ..rules import known

AT_MOST_THREE = "t"
"""The flag that adds a rule: no region has more than three cells."""


def state(board: Board, clues: Clues) -> None:
    regions = board.divide_by_size(dict(known(clues.numbers)), largest=3 if AT_MOST_THREE in clues.flags else None)
    for a, b in sorted(clues.borders):
        board.forbid(regions.together(a, b), label=f"the given wall between {board.name(a)} and {board.name(b)}")


def _completed(puzzle: Puzzle, entries: Entries) -> Entries:
    """A solver may write numbers, or draw borders, or do some of each."""
    numbers = dict(known(puzzle.clues.numbers)) | dict(entries.cells)
    pairs = places.in_order(places.adjacent_cells, puzzle.rows, puzzle.columns)
    borders = {*entries.drawn_borders, *puzzle.clues.borders}
    borders.update((a, b) for a, b in pairs if a in numbers and b in numbers and numbers[a] != numbers[b])
    full = {cell for area in areas_within(numbers, borders) if len(area) == numbers[area[0]] for cell in area}
    borders.update((a, b) for a, b in pairs if (a in full and b not in numbers) or (b in full and a not in numbers))
    sizes = {cell: len(area) for area in areas_within(puzzle.cells, borders) for cell in area}
    return Entries(sizes | dict(entries.cells), drawn_borders=frozenset(borders))


GENRE = Genre(
    name="fillomino",
    rules="The board is divided into regions, and no two of one size touch. A number is the size of its region.",
    url=(codecs.cell_numbers, codecs.if_any(codecs.borders, "borders")),
    state=state,
    counts_from_one=True,
    saved=(
        layers.numbers,
        layers.digits,
        layers.grid(
            places.adjacent_cells,
            layers.spelt("borders", {"X": True, "-X": True}),
            layers.DRAWN_BORDERS,
            blank="0",
            notes="-1",
        ),
    ),
    typed=typing_in.numbers,
    kanpen=(layers.numbers,),
    flags=AT_MOST_THREE,
    look=Look(symbols=(), grid="dashes"),
    completed=_completed,
    relaxed=removed,
)
