"""Nurikabe. Each island has a colour of its own, which the shading determines and which shows as unshaded."""

from collections import defaultdict
from collections.abc import Mapping

from ...errors import InputError
from ...flat.grid import Cell
from ...model.board import Board
from ...model.builder import Fact, trusted_lemma
from .. import codecs, layers, typing_in
from ..genre import SHADED, UNSHADED, Genre
from ..printed import hidden
from ..puzzle import Clues, Number, written
from ..rules import no_square

MOST_CHOICES = 200_000  # pairs of an island and a cell within its reach
SMALL_SEA = 40
"""A total for the sea takes a counter of cells × sea clauses, which pays only while the sea is small."""
MOST_WALK_FLAGS = 60_000  # for all the islands; the smallest get theirs first

Reach = dict[Cell, int]
"""The cells that an island could hold, nearest first, with the fewest steps from its clue to each."""


def state(board: Board, clues: Clues) -> None:
    colours = {clue: board.look_alike(UNSHADED) for clue in clues.numbers}
    reaches = _reaches(board, clues)
    open_to = defaultdict(list)
    for clue, reach in reaches.items():
        for cell in reach:
            open_to[cell].append(colours[clue])
    for cell in board.cells:
        board.restrict(cell, [colours[cell]] if cell in colours else [SHADED, *open_to[cell]])

    no_square(board, SHADED)
    board.connected(SHADED)
    for clue, size in clues.numbers.items():
        _island(board, clue, size, colours[clue], reaches[clue])
    with trusted_lemma(board):
        _size_of_the_sea(board, clues)
        _walks(board, clues, colours, reaches)


def _reaches(board: Board, clues: Clues) -> dict[Cell, Reach]:
    """An island keeps off the other clues and their neighbours, and within its own size of its clue."""
    claimed_by = defaultdict(set)
    for clue in clues.numbers:
        for cell in (clue, *board.neighbours(clue)):
            claimed_by[cell].add(clue)
    reaches = {}
    choices = 0
    for clue, size in clues.numbers.items():
        steps, queue = {clue: 0}, [clue]
        for cell in queue:
            if size is None or steps[cell] + 1 < size:
                for other in board.neighbours(cell):
                    if other not in steps and claimed_by[other] <= {clue}:
                        steps[other] = steps[cell] + 1
                        queue.append(other)
        reaches[clue] = steps
        choices += len(steps)
        if choices > MOST_CHOICES:
            raise InputError(f"this nurikabe is too large: its islands reach over {MOST_CHOICES:,} cells between them")
    return reaches


def _island(board: Board, clue: Cell, size: Number, colour: int, reach: Reach) -> None:
    island = f"the island of the {written(size)} at {board.name(clue)}"
    shore = f"the rule that shaded cells surround {island}"
    for cell in reach:
        for other in board.neighbours(cell):
            allowed = [board.has(other, SHADED)]
            if other in reach:
                allowed.append(board.has(other, colour))
            board.require([~board.has(cell, colour), *allowed], label=shore)
    board.connected(colour, label=f"the rule that {island} is one piece")
    if size is not None:
        board.exactly(size, reach, colour, label=island)


def _size_of_the_sea(board: Board, clues: Clues) -> None:
    sizes = [size for size in clues.numbers.values() if size is not None]
    sea = len(board.cells) - sum(sizes)
    if len(sizes) == len(clues.numbers) and sea <= SMALL_SEA:
        board.exactly(sea, board.cells, SHADED, label="the sea")


def _walks(board: Board, clues: Clues, colours: Mapping[Cell, int], reaches: Mapping[Cell, Reach]) -> None:
    sizes = {clue: size for clue, size in clues.numbers.items() if size is not None}
    flags = 0
    for clue, size in sorted(sizes.items(), key=lambda item: item[1]):
        flags += sum((size - fewest) // 2 for fewest in reaches[clue].values())
        if flags <= MOST_WALK_FLAGS:
            _within_steps(board, colours[clue], reaches[clue], size)


def _within_steps(board: Board, colour: int, reach: Reach, size: int) -> None:
    """Each cell of an island ends a walk in it from the clue, of fewer steps than the island has cells.

    A walk can always be made two steps longer, and on a grid all walks to a cell have the same parity.
    """
    walk: dict[tuple[Cell, int], Fact] = {}  # some walk of so many steps ends at the cell
    for cell, fewest in reach.items():
        in_island = board.has(cell, colour)
        for steps in range(fewest, size, 2):
            is_longest = steps + 2 >= size
            walk[cell, steps] = in_island if fewest == 0 or is_longest else board.flag()
    for (cell, steps), ends_here in walk.items():
        if reach[cell] == 0:  # the clue's own cell
            continue
        one_step_back = [walk[other, steps - 1] for other in board.neighbours(cell) if (other, steps - 1) in walk]
        board.require([~ends_here, *one_step_back])
        if steps + 2 < size:
            board.require([~ends_here, walk[cell, steps + 2]])


GENRE = Genre(
    name="nurikabe",
    rules="Each unshaded area holds one clue, which is its size. Shaded cells are connected and fill no 2×2 square.",
    url=(codecs.cell_numbers,),
    state=state,
    counts_from_one=True,
    saved=(layers.numbers_among_shading,),
    typed=typing_in.numbers,
    kanpen=(layers.numbers,),
    can_hide=True,
    relaxed=hidden,
)
