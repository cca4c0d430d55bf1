"""What `tile`, `pack` and `rectangles` give. Each way to lay a piece on the board is a *tile*."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from ..constraints.counts import Cardinality
from ..constraints.literals import Literal
from ..constraints.tiles import Cover, TileChoice
from ..errors import InputError, suggestion
from ..flat.grid import Cell
from .facts import Fact, Sum
from .listing import Amount, bounds_of
from .polyominoes import Polyomino
from .record import Record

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
    """Iterating over it gives each Tile that could be used."""

    def __init__(
        self,
        record: Record,
        name: str,
        cells: Mapping[Cell, int],
        pieces: Iterable[str],
        placements: Iterable[Placement],
        have_names: bool,
    ) -> None:
        """`cells` has the board's cells with their places. Among the `pieces` are any that fit nowhere."""
        self._record, self._places = record, tuple(cells.values())
        placed: dict[Placement, None] = {}  # a set that keeps its order
        size = 0
        for placement in placements:
            placed[placement] = None
            size += len(placement[1])
            record.expect(variables=len(placed), size=size)
        members = tuple(tuple(cells[cell] for cell in covered) for _, covered in placed)
        names = tuple(piece for piece, _ in placed)
        named = (have_names and len(set(names)) > 1) or len(set(members)) < len(members)
        self._choice = TileChoice(name, record.new_group("tiles", name, len(members)), members, names, named)
        record.state(self._choice, size)
        self._tiles = [
            Tile(piece, covered, record.fact(Literal(variable)))
            for variable, (piece, covered) in enumerate(placed, self._choice.first)
        ]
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
        self._record.state(Cover(self._choice, self._places, may_be_bare=not cover))
        amounts = copies if isinstance(copies, Mapping) else dict.fromkeys(self._copies, copies)
        for piece, amount in amounts.items():
            used, bounds = tuple(fact.literal for fact in self._of(piece)), bounds_of(amount, "a number of copies")
            if amount is not None:
                self._record.state(Cardinality(used, bounds, label=f"{self._choice.name}: the copies of {piece}"))
