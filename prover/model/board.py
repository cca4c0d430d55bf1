"""A Model whose vertices are the cells of a rectangle."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import gcd
from typing import Any

from ..checker.reflections import Reflections
from ..constraints.colours import Holes
from ..errors import InputError
from ..flat.graph import Edge
from ..flat.grid import SHADES, Cell, Shape, cell_name, check_board, grid_edges
from ..flat.legend import Legend
from ..flat.markings import Markings
from ..integers import all_plain, plain
from .builder import Colour, Model
from .edges import Edges
from .facts import whole
from .listing import Amount, listed
from .moves import Moves, checked_moves
from .polyominoes import Pieces, orientations_of
from .rectangles import rectangles_round
from .regions import SizedRegions
from .terms import as_pair
from .text_boards import OPEN, Drawing, drawn_rows
from .tiles import Tiles, placements_of

Copies = Amount | Mapping[str, Amount]


class Board(Model[Cell]):
    """Cells are (row, column) pairs from 0. `adjacency` is "orthogonal", "king" or "torus".

    Holes are no part of the board: `cells`, `rows`, `columns`, `edges` and the rest leave them out.
    """

    def __init__(
        self,
        rows: int,
        columns: int,
        *,
        colours: int | Sequence[str] = SHADES,
        adjacency: str = "orthogonal",
        holes: Iterable[Cell] = (),
    ) -> None:
        rows, columns = plain(rows), plain(columns)
        check_board(rows, columns)
        self.height, self.width = rows, columns
        self._wraps = adjacency == "torus"
        self._borders: frozenset[Edge] = frozenset()
        self._holes = frozenset(self._on_board(cell) for cell in holes)
        every = [(r, c) for r in range(rows) for c in range(columns)]
        edges = [(every[u], every[v]) for u, v in grid_edges(rows, columns, adjacency)]
        super().__init__(every, filter(self._holes.isdisjoint, edges), colours=colours)
        self.cells = self.within(every)
        self.rows = [self.within((r, c) for c in range(columns)) for r in range(rows)]
        self.columns = [self.within((r, c) for r in range(rows)) for c in range(columns)]
        self.border = [(r, c) for r, c in self.cells if r in (0, rows - 1) or c in (0, columns - 1)]
        self._hole_value: int | None = None
        if self._holes:
            self._hole_value = self._user_colours
            self._absent = frozenset(map(self._number, self._holes))
            self._record.state(Holes(self._absent, self._hole_value))

    def name(self, vertex: Cell) -> str:
        return cell_name(vertex)

    def within(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those of these cells that are on the board."""
        return [cell for cell in cells if cell in self._numbers and cell not in self._holes]

    def neighbours(self, vertex: Cell, moves: Moves | None = None) -> list[Cell]:
        """The adjacent cells or, with `moves`, those that are one move away."""
        if moves is None:
            return super().neighbours(vertex)
        start = self.vertices[self._number(vertex)]
        reached = self.within(self._shifted(start, move) for move in checked_moves(moves))
        return [cell for cell in dict.fromkeys(reached) if cell != start]

    def sees(self, cell: Cell, moves: Moves) -> list[Cell]:
        """The cells reached by repeating one of the moves, as a rook or a queen slides. A hole blocks the way."""
        start = self.vertices[self._number(cell)]
        seen = []
        for move in checked_moves(moves):
            cell = self._shifted(start, move)
            while cell != start and self.within([cell]):
                seen.append(cell)
                cell = self._shifted(cell, move)
        return list(dict.fromkeys(seen))

    @property
    def diagonals(self) -> list[list[Cell]]:
        """Every diagonal: those that run down to the right, and then those down to the left. On a torus they wrap."""
        found: dict[tuple[int, int], list[Cell]] = {}
        period = gcd(self.height, self.width)
        for direction in (-1, 1):
            for r, c in self.cells:
                offset = c + direction * r
                found.setdefault((direction, offset % period if self._wraps else offset), []).append((r, c))
        return [found[key] for key in sorted(found)]

    @property
    def main_diagonals(self) -> list[list[Cell]]:
        """The two from corner to corner of a square board."""
        if self.height != self.width:
            raise InputError("only a square board has main diagonals")
        n = self.height
        return [self.within((i, i) for i in range(n)), self.within((i, n - 1 - i) for i in range(n))]

    def _shifted(self, cell: Cell, step: Cell) -> Cell:
        r, c = cell[0] + step[0], cell[1] + step[1]
        return (r % self.height, c % self.width) if self._wraps else (r, c)

    def choose_edges(
        self, edges: Iterable[tuple[Cell, Cell]] | None = None, *, name: str = "edges", moves: Moves | None = None
    ) -> Edges[Cell]:
        """Make the pairs of adjacent cells, or of cells that are one move apart, into things to choose among."""
        if moves is not None and edges is not None:
            raise InputError("give edges or moves, not both")
        if moves is not None:
            steps = checked_moves(moves)
            self._record.expect(variables=len(self.cells) * len(steps) // 4)
            pairs = ((cell, self._shifted(cell, step)) for cell in self.cells for step in steps)
            edges = [(cell, other) for cell, other in pairs if other in self._numbers]
        return super().choose_edges(edges, name=name)

    def tile(
        self, pieces: Pieces, *, copies: Copies = None, turns: bool = True, flips: bool = True, name: str = "tiles"
    ) -> Tiles:
        """Cover every cell exactly once with these pieces, which are drawn as in "##/#.".

        `copies` says how many of each are used: a number, a pair (least, most), or a dictionary of those by piece.
        """
        tiles = self._tiles(pieces, turns, flips, name)
        tiles.state_rules(cover=True, copies=copies)
        return tiles

    def pack(
        self, pieces: Pieces, *, copies: Copies = None, turns: bool = True, flips: bool = True, name: str = "tiles"
    ) -> Tiles:
        """Like `tile`, but cells may be left bare."""
        tiles = self._tiles(pieces, turns, flips, name)
        tiles.state_rules(cover=False, copies=copies)
        return tiles

    def rectangles(self, holding: Mapping[Cell, int | None], *, name: str = "rectangles") -> Tiles:
        """Cut the board into rectangles. Each holds exactly one of these cells, and has its area. None is any area."""
        if not isinstance(holding, Mapping) or self._wraps:
            raise InputError("rectangles take a dictionary from cells to areas, and a board that is no torus")
        cells = self._numbered_cells()
        areas = {self._cell(cell): None if area is None else whole(area, "an area") for cell, area in holding.items()}
        tiles = Tiles(self._record, self._free(name), cells, (), rectangles_round(areas, cells), have_names=False)
        tiles.state_rules(cover=True, copies=None)
        return tiles

    def divide_by_size(
        self, sizes: Mapping[Cell, int], *, largest: int | None = None, name: str = "regions"
    ) -> SizedRegions:
        """Divide the board into connected regions, of which no two that touch are of one size.

        Each of these cells lies in a region of its size. A region may hold any number of them, or none.
        """
        if not isinstance(sizes, Mapping) or any(sum(map(abs, _step(*edge))) != 1 for edge in self.edges):
            raise InputError("a division by size takes a dictionary from cells to sizes, and orthogonal adjacency")
        given = {self._cell(cell): whole(size, "a size") for cell, size in sizes.items()}
        if min(given.values(), default=1) < 1:
            raise InputError("a region's size is at least 1")
        most = len(self.cells) if largest is None else whole(largest, "a size")
        return SizedRegions(self._record, self._free(name), self._numbered_cells(), given, most)

    def _tiles(self, pieces: Pieces, turns: bool, flips: bool, name: str) -> Tiles:
        cells, orientations = self._numbered_cells(), orientations_of(pieces, turns, flips)
        placements = placements_of(orientations, cells, self._shifted)
        return Tiles(self._record, self._free(name), cells, orientations, placements, isinstance(pieces, Mapping))

    def _numbered_cells(self) -> dict[Cell, int]:
        return {cell: number for number, cell in self._places().items()}

    def _cell(self, cell: Cell) -> Cell:
        if self._number(cell) in self._absent:
            raise InputError(f"{self.name(cell)} is a hole")
        return self.vertices[self._number(cell)]

    def windows(self, rows: int, columns: int) -> list[list[Cell]]:
        """Every whole block of this size, each in reading order. On a torus they wrap round."""
        rows, columns = plain(rows), plain(columns)
        if not all(type(side) is int and side > 0 for side in (rows, columns)):
            raise InputError(f"a window's sides must be whole numbers, 1 or more, not {rows!r} and {columns!r}")
        return [block for block in self._blocks(rows, columns) if self._holes.isdisjoint(block)]

    def _blocks(self, rows: int, columns: int) -> Iterator[list[Cell]]:
        if rows > self.height or columns > self.width:
            return
        tops = range(self.height if self._wraps else self.height - rows + 1)
        lefts = range(self.width if self._wraps else self.width - columns + 1)
        for top, left in product(tops, lefts):
            yield [((top + r) % self.height, (left + c) % self.width) for r in range(rows) for c in range(columns)]

    def regions(self, drawing: Drawing) -> dict[str, list[Cell]]:
        """The cells that each character marks, in order of first appearance, even on a hole. Pictures outline them."""
        drawn: dict[str, list[Cell]] = {mark: [] for mark in "".join(drawn_rows(drawing))}
        for cell, mark in self._marks(drawing).items():
            drawn[mark].append(cell)
        found = {mark: cells for mark, cells in drawn.items() if cells}
        self.outline(found.values())
        return found

    def outline(self, areas: Iterable[Iterable[Cell]]) -> None:
        """Pictures draw a thick line round each of these areas, in place of any earlier ones. It states no rule."""
        area_of = {self._number(cell): number for number, area in enumerate(areas) for cell in listed(area, "an area")}
        pairs = grid_edges(self.height, self.width)
        self._borders = frozenset((u, v) for u, v in pairs if area_of.get(u) != area_of.get(v))

    def givens(self, drawing: Drawing, symbols: Mapping[str, Colour] | None = None) -> None:
        """Colour the drawn cells: `#` is colour 1, `o` is colour 0 and a digit is that colour, or as `symbols` says."""
        for cell, mark in self._marks(drawing).items():
            self.given(cell, self._symbol(mark, symbols))

    def forbid_pattern(self, drawing: Drawing, symbols: Mapping[str, Colour] | None = None) -> None:
        """This pattern, drawn as for `givens`, occurs nowhere. Its rotations are other patterns.

        An open cell of the pattern may lie on a hole, but not off the board.
        """
        lines = drawn_rows(drawing)
        wanted = {i: self._symbol(mark, symbols) for i, mark in enumerate("".join(lines)) if mark not in OPEN}
        if not wanted:
            raise InputError("the pattern colours no cell")
        for window in self._blocks(len(lines), len(lines[0])):
            facts = [self.has(window[i], colour) for i, colour in wanted.items()]
            self.forbid(facts, label=f"the forbidden pattern at {self.name(window[0])}")

    def reflect_colours(
        self, *, left_right: Iterable[tuple[Colour, Colour]] = (), diagonal: Iterable[tuple[Colour, Colour]] = ()
    ) -> None:
        """For colours that point somewhere, such as arrows: the pairs that change places when the board is reflected.

        `diagonal` is the one from the top left corner. Every rotation is made of these two. It states no rule, and
        bears only on counts up to symmetry.
        """
        self._record.refuse_in_a_lemma("say how colours are reflected")
        reflections = Reflections(self._swaps(left_right), self._swaps(diagonal))
        self._reflections = reflections if reflections.left_right or reflections.diagonal else None

    def _swaps(self, pairs: Iterable[tuple[Colour, Colour]]) -> tuple[tuple[int, int], ...]:
        advice = "colours change places in pairs"
        numbered = [sorted(map(self._colour, as_pair(pair, advice))) for pair in listed(pairs, "the pairs")]
        if any(second >= self._user_colours for _, second in numbered):
            raise InputError("a look-alike colour cannot be reflected")
        return tuple(sorted({(first, second) for first, second in numbered if first != second}))

    def _number(self, vertex: Cell) -> int:
        return super()._number(vertex if type(vertex) is tuple else _as_tuple(vertex))

    def _on_board(self, cell: Cell) -> Cell:
        match all_plain(_as_tuple(cell)):
            case tuple((int(r), int(c))) if 0 <= r < self.height and 0 <= c < self.width:
                return r, c
        raise InputError(self._missing(cell))

    def _marks(self, drawing: Drawing) -> dict[Cell, str]:
        lines = drawn_rows(drawing)
        if (len(lines), len(lines[0])) != (self.height, self.width):
            raise InputError(
                f"the drawing has {len(lines)} rows of {len(lines[0])}, but the board has {self.height} of {self.width}"
            )
        return {(r, c): lines[r][c] for r, c in self.cells if lines[r][c] not in OPEN}

    def _symbol(self, mark: str, symbols: Mapping[str, Colour] | None) -> Colour:
        """A digit that names a colour means that colour, which then no longer goes by its number."""
        named = {name: colour for colour, name in enumerate(self._colour_names) if len(name) == 1 and name.isdecimal()}
        digits = {str(digit): digit for digit in range(min(self._user_colours, 10)) if digit not in named.values()}
        known = {"#": 1, "o": 0, **digits, **named, **(symbols or {})}
        if mark not in known:
            raise InputError(f"{mark!r} stands for no colour; use {' '.join(known)}, or . for any")
        return known[mark]

    def _missing(self, vertex: object) -> str:
        return f"there is no cell {vertex!r:.40}; they run from (0, 0) to {self.height - 1, self.width - 1}"

    def _shape(self) -> Shape:
        return self.height, self.width

    def _legend(self) -> Legend:
        legend = super()._legend()
        names_a_hole = self._colour_names and self._holes
        return replace(
            legend,
            colour_names=(*self._colour_names, "hole") if names_a_hole else self._colour_names,
            hole=self._hole_value,
            holes=self._absent,
        )

    def _markings(self) -> Markings:
        return Markings(borders=self._borders)


def _step(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1]


def _as_tuple(cell: Any) -> Any:
    """A row of a NumPy array, such as `argwhere` gives, is a cell too."""
    return tuple(cell) if getattr(cell, "shape", None) == (2,) else cell
