"""LITS. Each way to place a tetromino in a room gets a flag."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from ...flat.grid import Cell
from ...model.board import Board
from ...model.builder import Fact
from .. import codecs, layers, typing_in
from ..genre import SHADED, Genre
from ..puzzle import Border, Clues
from ..rules import no_square

TETROMINOES = {
    "L": ((0, 0), (1, 0), (2, 0), (2, 1)),
    "I": ((0, 0), (1, 0), (2, 0), (3, 0)),
    "T": ((0, 0), (0, 1), (0, 2), (1, 1)),
    "S": ((0, 1), (0, 2), (1, 0), (1, 1)),
}


def state(board: Board, clues: Clues) -> None:
    no_square(board, SHADED)
    shapes_at: dict[Cell, dict[str, Fact]] = {}
    for room in clues.rooms:
        with board.clue(f"the rule of one tetromino in the room at {board.name(room[0])}", room):
            shapes_at |= _one_tetromino(board, room, clues.borders)
    for a, b in _between_rooms(clues):
        both_shaded = [board.has(a, SHADED), board.has(b, SHADED)]
        where = f"at {board.name(a)} and {board.name(b)},"
        for shape in TETROMINOES:
            if shape in shapes_at[a] and shape in shapes_at[b]:
                label = f"the rule against two {shape} tetrominoes touching, {where}"
                board.forbid([*both_shaded, shapes_at[a][shape], shapes_at[b][shape]], label=label)
    board.connected(SHADED)


def _one_tetromino(board: Board, room: Sequence[Cell], borders: frozenset[Border]) -> dict[Cell, dict[str, Fact]]:
    """The room's shaded cells are exactly one tetromino.

    Returns, for each cell and each shape that could cover it, the flag that the room's tetromino has that shape.
    """
    placements = defaultdict(list)  # of each shape
    covering = defaultdict(list)
    has_shape: dict[str, Fact] = defaultdict(board.flag)
    shapes_at: dict[Cell, dict[str, Fact]] = {cell: {} for cell in room}
    for shape, cells in _placements(room, borders):
        placed = board.flag()
        placements[shape].append(placed)
        for cell in cells:
            covering[cell].append(placed)
            shapes_at[cell][shape] = has_shape[shape]
    board.exactly(1, list(has_shape.values()))
    for shape, flag in has_shape.items():
        board.exactly(1, [~flag, *placements[shape]])
    for cell in room:
        board.exactly(1, [~board.has(cell, SHADED), *covering[cell]])
    return shapes_at


def _between_rooms(clues: Clues) -> list[Border]:
    room_of = {cell: room[0] for room in clues.rooms for cell in room}
    return [(a, b) for a, b in sorted(clues.borders) if room_of[a] != room_of[b]]


def _placements(room: Sequence[Cell], borders: frozenset[Border]) -> Iterator[tuple[str, list[Cell]]]:
    inside = set(room)
    for shape in TETROMINOES:
        for offsets in _orientations(shape):
            for r, c in room:
                cells = [(r + down, c + right) for down, right in offsets]
                if inside.issuperset(cells) and borders.isdisjoint(combinations(cells, 2)):
                    yield shape, cells


@cache
def _orientations(shape: str) -> list[tuple[Cell, ...]]:
    """Each rotation and reflection in reading order, as steps from its first cell."""
    found = set()
    cells = list(TETROMINOES[shape])
    for _ in range(4):
        cells = [(c, -r) for r, c in cells]  # a quarter turn
        mirrored = [(r, -c) for r, c in cells]
        for image in (cells, mirrored):
            first_row, first_column = min(image)
            found.add(tuple((r - first_row, c - first_column) for r, c in sorted(image)))
    return sorted(found)


GENRE = Genre(
    name="lits",
    rules=(
        "Each room holds one tetromino, and like ones do not touch. Shaded cells are connected and fill no 2×2 square."
    ),
    url=(codecs.rooms,),
    state=state,
    saved=(layers.room_borders, layers.shading, layers.guide_lines),
    version=1,
    typed=typing_in.rooms,
    kanpen=(layers.room_map,),
    flags=codecs.OLD_ENCODING + codecs.NEW_ENCODING,
)
