"""A lemma about paths that join pairs of cells, without which a solver cannot rule out that they wander.

Take any solution, and pull its paths into empty cells: cut a bend short, or flip a corner upwards. Each move makes the
paths shorter or else higher, so this ends, in a *taut* solution. Each move leaves a cell empty, so a taut solution that
fills the board can have come only from itself.

The lemma states a taut solution in flags, beside the puzzle's own. There are far fewer ways to begin one, and a
well-made puzzle has just one, which fills the board.
"""

from collections.abc import Hashable, Mapping
from itertools import combinations

from ..constraints.paths import carrying_kinds
from ..flat.grid import Cell
from ..model.board import Board
from ..model.builder import Fact
from ..model.edges import Edges

MOST_CELLS = 5_000  # on a larger board, the lemma would more than double a model that is already hard to handle


def can_be_pulled_taut(board: Board, paths: Edges[Cell], kinds: Mapping[Cell, Hashable]) -> None:
    """`kinds` is what `paths.paths` was given."""
    if len(board.cells) > MOST_CELLS:
        return
    is_unchanged = board.flag()
    joined = {edge: board.flag() for edge in board.edges}
    used = {cell: board.flag() for cell in board.cells}
    for edge, fact in joined.items():
        board.require([~is_unchanged, ~fact, paths.has(*edge)])
        board.require([~is_unchanged, fact, ~paths.has(*edge)])
    is_full = board.flag()
    board.implies(is_full, used.values())
    board.require([is_unchanged, *(~fact for fact in used.values())])
    board.try_first([is_unchanged, is_full])
    joined |= {(b, a): fact for (a, b), fact in joined.items()}
    _are_paths(board, joined, used, kinds)
    for clause in carrying_kinds(board.cells, joined, kinds, board.flag):
        board.require(clause)
    _have_no_bend_to_cut_short(board, joined, used)
    _have_no_corner_to_flip(board, joined, used)


Joined = Mapping[tuple[Cell, Cell], Fact]


def _are_paths(board: Board, joined: Joined, used: Mapping[Cell, Fact], ends: Mapping[Cell, Hashable]) -> None:
    for cell in board.cells:
        edges = [joined[cell, other] for other in board.neighbours(cell)]
        board.require([~used[cell], *edges])
        for edge in edges:
            board.require([~edge, used[cell]])
        board.at_most(1 if cell in ends else 2, edges)
        if cell in ends:
            board.require(used[cell])
        for edge in () if cell in ends else edges:
            board.require([~edge, *(other for other in edges if other is not edge)])
    point = {cell: "the ends" if cell in ends else cell for cell in board.cells}
    links = [(point[a], point[b], joined[a, b]) for a, b in board.edges]
    board.network(links + [(point[cell], "the ends", ~used[cell]) for cell in board.cells])


def _have_no_bend_to_cut_short(board: Board, joined: Joined, used: Mapping[Cell, Fact]) -> None:
    """No path takes three sides of a square, or arches over empty cells alone. Other bends have a corner to flip."""
    arch_is_open: dict[Cell, Fact] = {}  # a path has come up and turned right, and passed over nothing up to this cell
    for top_left, top_right, bottom_left, bottom_right in board.windows(2, 2):
        top, bottom = joined[top_left, top_right], joined[bottom_left, bottom_right]
        left, right = joined[top_left, bottom_left], joined[top_right, bottom_right]
        for three in combinations([top, bottom, left, right], 3):
            board.forbid(three)
        arch_is_open[top_right] = board.flag()
        board.require([~left, ~top, used[bottom_right], arch_is_open[top_right]])
        if top_left in arch_is_open:
            board.require([~arch_is_open[top_left], ~top, used[bottom_right], arch_is_open[top_right]])
            board.forbid([arch_is_open[top_left], top, right])


def _have_no_corner_to_flip(board: Board, joined: Joined, used: Mapping[Cell, Fact]) -> None:
    for top_left, top_right, bottom_left, bottom_right in board.windows(2, 2):
        bottom = joined[bottom_left, bottom_right]
        board.require([~bottom, ~joined[top_right, bottom_right], used[top_left]])
        board.require([~bottom, ~joined[top_left, bottom_left], used[top_right]])
