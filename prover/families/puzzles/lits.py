"""LITS."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from ..board import Board, Cell
from ..model import Fact
from .clues import Clues, Wall
from .rules import SHADED, no_square

TETROMINOES = {
    "L": ((0, 0), (1, 0), (2, 0), (2, 1)),
    "I": ((0, 0), (1, 0), (2, 0), (3, 0)),
    "T": ((0, 0), (0, 1), (0, 2), (1, 1)),
    "S": ((0, 1), (0, 2), (1, 0), (1, 1)),
}


def lits(board: Board, clues: Clues) -> None:
    """Each room holds one tetromino, and like ones do not touch. Shaded cells are connected and fill no 2×2 square."""
    no_square(board, SHADED)
    room_of = {cell: room[0] for room in clues.rooms for cell in room}
    frontier = [(a, b) for a, b in sorted(clues.walls) if room_of[a] != room_of[b]]
    part_of: dict[tuple[Cell, str], Fact] = {}  # the cell is part of a tetromino of this shape
    exposed = {cell for wall in frontier for cell in wall}
    for room in clues.rooms:
        label = f"the rule of one tetromino in the room at {board.name(room[0])}"
        choices, covering = [], defaultdict(list)
        for shape, cells in _placements(room, clues.walls):
            choices.append(chosen := board.flag())
            for cell in cells:
                covering[cell].append(chosen)
                board.require([~chosen, board.has(cell, SHADED)], label=label)
                if cell in exposed:
                    if (cell, shape) not in part_of:
                        part_of[cell, shape] = board.flag()
                    board.require([~chosen, part_of[cell, shape]], label=label)
        board.exactly(1, choices, label=label)
        for cell in room:
            board.require([~board.has(cell, SHADED), *covering[cell]], label=label)
    for a, b in frontier:
        for shape in TETROMINOES:
            if (a, shape) in part_of and (b, shape) in part_of:
                label = f"the rule against two {shape} tetrominoes touching, at {board.name(a)} and {board.name(b)},"
                board.require([~part_of[a, shape], ~part_of[b, shape]], label=label)
    board.connected(SHADED)


def _placements(room: Sequence[Cell], walls: frozenset[Wall]) -> Iterator[tuple[str, list[Cell]]]:
    inside = set(room)
    for shape in TETROMINOES:
        for offsets in _orientations(shape):
            for r, c in room:
                cells = [(r + down, c + right) for down, right in offsets]
                if inside.issuperset(cells) and walls.isdisjoint(combinations(cells, 2)):
                    yield shape, cells


@cache
def _orientations(shape: str) -> list[tuple[Cell, ...]]:
    """Each rotation and reflection in reading order, as steps from its first cell."""
    found, cells = set(), list(TETROMINOES[shape])
    for turn in range(8):
        cells = sorted((c, r) if turn % 2 else (-r, c) for r, c in cells)
        found.add(tuple((r - cells[0][0], c - cells[0][1]) for r, c in cells))
    return sorted(found)
