"""A lemma about paths that join pairs of cells, without which a solver cannot rule out that they wander.

Take any solution. Cut a path short wherever it runs beside itself, and flip a corner upwards wherever the cell there is
empty. Each move makes the paths shorter or else higher, so this ends, in a *taut* solution. Each move leaves a cell
empty, so a taut solution that fills the board can have come only from itself.

The lemma states a taut solution in flags, beside the puzzle's own. There are far fewer ways to begin one, and a
well-made puzzle has just one, which fills the board.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from itertools import combinations, product

from ...model.board import Board
from ...model.builder import Fact
from ...model.grid import Cell
from ...model.lowering.edges import Edges

MOST_LABELS = 80_000  # cells × pairs


def can_be_pulled_taut(board: Board, paths: Edges[Cell], kinds: Mapping[Cell, Hashable]) -> None:
    """It says nothing unless each end has exactly one partner."""
    pairs = Counter(kinds.values())
    if None in pairs or set(pairs.values()) != {2} or len(pairs) * len(board.cells) > MOST_LABELS:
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
    _never_run_beside_themselves(board, joined, used, kinds)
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
            board.require([~edge, *(other for other in edges if other != edge)])
    point = {cell: "the ends" if cell in ends else cell for cell in board.cells}
    links = [(point[a], point[b], joined[a, b]) for a, b in board.edges]
    board.network(links + [(point[cell], "the ends", ~used[cell]) for cell in board.cells])


def _never_run_beside_themselves(
    board: Board, joined: Joined, used: Mapping[Cell, Fact], ends: Mapping[Cell, Hashable]
) -> None:
    kinds = list(dict.fromkeys(ends.values()))
    on_path = {(cell, kind): board.flag() for cell, kind in product(board.cells, kinds)}
    for cell in board.cells:
        board.exactly(1, [~used[cell], *(on_path[cell, kind] for kind in kinds)])
    for cell, kind in ends.items():
        board.require(on_path[cell, kind])
    for (a, b), kind in product(board.edges, kinds):
        board.require([~joined[a, b], ~on_path[a, kind], on_path[b, kind]])
        board.require([~joined[a, b], on_path[a, kind], ~on_path[b, kind]])
        board.require([joined[a, b], ~on_path[a, kind], ~on_path[b, kind]])
    for a, b, c, d in board.windows(2, 2):
        for three in combinations([joined[a, b], joined[a, c], joined[b, d], joined[c, d]], 3):
            board.forbid(three)


def _have_no_corner_to_flip(board: Board, joined: Joined, used: Mapping[Cell, Fact]) -> None:
    for top_left, top_right, bottom_left, bottom_right in board.windows(2, 2):
        bottom = joined[bottom_left, bottom_right]
        board.require([~bottom, ~joined[top_right, bottom_right], used[top_left]])
        board.require([~bottom, ~joined[top_left, bottom_left], used[top_right]])
