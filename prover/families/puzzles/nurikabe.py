"""Nurikabe. Each island has a colour of its own, which the shading determines and which shows as unshaded."""

from collections import defaultdict

from ...errors import InputError
from ..board import Board, Cell
from ..model import Fact
from .clues import Clues, written
from .rules import SHADED, UNSHADED, no_square

MOST_CHOICES = 200_000  # pairs of an island and a cell within its reach
SMALL_SEA = 40
"""A total for the sea takes a counter of cells × sea clauses, which pays only while the sea is small."""
MOST_WALK_FLAGS = 60_000  # for all the islands; the smallest get theirs first


def nurikabe(board: Board, clues: Clues) -> None:
    """Each unshaded area holds one clue, which is its size. Shaded cells are connected and fill no 2×2 square."""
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
        colour, reach = colours[clue], reaches[clue]
        island = f"the island of the {written(size)} at {board.name(clue)}"
        shore = f"the rule that shaded cells surround {island}"
        for cell in reach:
            for other in board.neighbours(cell):
                beside = [board.has(other, SHADED), *[board.has(other, colour)] * (other in reach)]
                board.require([~board.has(cell, colour), *beside], label=shore)
        board.connected(colour, label=f"the rule that {island} is one piece")
        if size is not None:
            board.exactly(size, reach, colour, label=island)

    # The rest follows from the rules above, and only speeds the search.
    sizes = {clue: size for clue, size in clues.numbers.items() if size is not None}
    if len(sizes) == len(clues.numbers) and (sea := len(board.cells) - sum(sizes.values())) <= SMALL_SEA:
        board.exactly(sea, board.cells, SHADED, label="the sea")
    flags = 0
    for clue in sorted(sizes, key=sizes.__getitem__):
        flags += sum((sizes[clue] - fewest) // 2 for fewest in reaches[clue].values())
        if flags <= MOST_WALK_FLAGS:
            _within_steps(board, colours[clue], reaches[clue], sizes[clue])


def _reaches(board: Board, clues: Clues) -> dict[Cell, dict[Cell, int]]:
    """For each clue, the cells that its island could hold, nearest first, with the fewest steps to each."""
    claims = defaultdict(set)
    for clue in clues.numbers:
        for cell in (clue, *board.neighbours(clue)):
            claims[cell].add(clue)
    reaches, choices = {}, 0
    for clue, size in clues.numbers.items():
        steps, queue = {clue: 0}, [clue]
        for cell in queue:
            if size is None or steps[cell] + 1 < size:
                for other in board.neighbours(cell):
                    if other not in steps and claims[other] <= {clue}:
                        steps[other] = steps[cell] + 1
                        queue.append(other)
        reaches[clue], choices = steps, choices + len(steps)
        if choices > MOST_CHOICES:
            raise InputError(f"this nurikabe is too large: its islands reach over {MOST_CHOICES:,} cells between them")
    return reaches


def _within_steps(board: Board, colour: int, reach: dict[Cell, int], size: int) -> None:
    """Each cell of an island ends a walk in it from the clue, of fewer steps than the island has cells.

    A walk can always be made two steps longer, and on a grid all walks to a cell have the same parity.
    """
    walk: dict[tuple[Cell, int], Fact] = {}  # some walk of so many steps ends at the cell
    for cell, fewest in reach.items():
        held = board.has(cell, colour)
        for steps in range(fewest, size, 2):
            walk[cell, steps] = held if fewest == 0 or steps + 2 >= size else board.flag()
    for (cell, steps), ends in walk.items():
        if reach[cell]:
            board.require([~ends, *(walk[v, steps - 1] for v in board.neighbours(cell) if (v, steps - 1) in walk)])
            if steps + 2 < size:
                board.require([~ends, walk[cell, steps + 2]])
