"""Tilings and packings. Each way to lay a piece on the board is a *tile*, and is a vertex of the problem."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from ...errors import InputError, suggestion
from ..draft import Draft
from ..facts import Fact, Sum
from ..grid import Cell
from ..listing import Amount, bounds_of
from ..polyominoes import Polyomino

Placement = tuple[str, tuple[Cell, ...]]
"""A piece, and the cells that it covers, in reading order."""


def placements_of(
    pieces: Mapping[str, Sequence[Polyomino]], cells: Collection[Cell], shifted: Callable[[Cell, Cell], Cell]
) -> Iterator[Placement]:
    """`pieces` has each piece's orientations."""
    for piece, orientations in pieces.items():
        for steps, first in product(orientations, cells):
            covered = {shifted(first, step) for step in steps}
            if len(covered) == len(steps) and all(cell in cells for cell in covered):  # on a torus it could lap itself
                yield piece, tuple(sorted(covered))


class Tile(NamedTuple):
    piece: str
    cells: tuple[Cell, ...]
    used: Fact


class Tiles:
    """What `tile`, `pack` and `rectangles` give. Iterating over it gives each Tile that could be used."""

    def __init__(
        self, draft: Draft, name: str, cells: Mapping[Cell, int], pieces: Iterable[str], placements: Iterable[Placement]
    ) -> None:
        """`cells` has the board's cells with their vertices. Among the `pieces` are any that fit nowhere."""
        self._draft, self._name = draft, name
        placed: dict[Placement, None] = {}  # a set that keeps its order
        statements = 0
        for placement in placements:
            placed[placement] = None
            statements += len(placement[1])
            draft.expect(vertices=len(placed), statements=statements)
        members = [tuple(cells[cell] for cell in covered) for _, covered in placed]
        _, facts = draft.objects("tiles", name, members, [piece for piece, _ in placed])
        self._tiles = [Tile(piece, covered, used) for (piece, covered), used in zip(placed, facts, strict=True)]
        self._covering: dict[Cell, list[Fact]] = {cell: [] for cell in cells}
        self._copies: dict[str, list[Fact]] = {piece: [] for piece in pieces}
        for tile in self._tiles:
            self._copies.setdefault(tile.piece, []).append(tile.used)
            for cell in tile.cells:
                self._covering[cell].append(tile.used)

    def __iter__(self) -> Iterator[Tile]:
        return iter(self._tiles)

    def covering(self, cell: Cell) -> list[Fact]:
        """For each tile that would cover this cell, that it is used."""
        if not isinstance(cell, tuple) or cell not in self._covering:
            raise InputError(f"{cell!r:.40} is not a cell of the board")
        return list(self._covering[cell])

    def copies(self, piece: str) -> Sum:
        """How many copies of this piece are used."""
        return Sum([(1, used) for used in self._of(piece)])

    @property
    def number(self) -> Sum:
        """How many tiles are used."""
        return Sum([(1, tile.used) for tile in self._tiles])

    def _of(self, piece: Any) -> list[Fact]:
        if not isinstance(piece, str) or piece not in self._copies:
            raise InputError(f"there is no piece {piece!r:.40}" + suggestion(piece, self._copies))
        return self._copies[piece]

    def state_rules(self, cover: bool, copies: Amount | Mapping[str, Amount]) -> None:
        for facts in self._covering.values():
            if cover:
                self._draft.count(facts, 1, 1, f"{self._name}: each cell is covered once")
            elif len(facts) > 1:
                self._draft.count(facts, None, 1, f"{self._name}: no two overlap")
        amounts = copies if isinstance(copies, Mapping) else dict.fromkeys(self._copies, copies)
        for piece, amount in amounts.items():
            facts, (least, most) = self._of(piece), bounds_of(amount, "a number of copies")
            if amount is not None:
                self._draft.count(facts, least, most, f"{self._name}: the copies of {piece}")
