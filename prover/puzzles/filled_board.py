"""A puzzle with entries on it, and where those differ from another's.

Its points are those of a picture: a cell stands for its own middle, and sides and corners lie on the halves.
"""

from collections.abc import Iterable
from dataclasses import field, replace
from functools import cached_property
from typing import Self

from ..draw.shapes import STEPS, Point, Segment, halfway, plus
from ..flat.grid import Cell
from ..flat.scene import Scene
from ..frozen import frozen
from .catalogue import genre_called
from .genre import Look
from .printed import Printed
from .puzzle import Border, Entries, Puzzle

PEARLS = Look(symbols=("o", "#"))


@frozen
class FilledBoard:
    puzzle: Puzzle
    borders: frozenset[Border]
    """Those that are printed. A Sudoku's are not among its clues."""
    scene: Scene | None
    """That of its problem, by which solutions are read."""
    entries: Entries = field(default_factory=Entries)
    marked: frozenset[Point] = frozenset()
    unsettled: frozenset[Point] = frozenset()
    """Where the entries have been left out, because solutions differ there."""

    @cached_property
    def look(self) -> Look:
        genre = genre_called(self.puzzle.genre)
        return genre.look or (PEARLS if genre.style == "pearls" else Look())

    def ends_of(self, line: Border) -> Segment:
        shift = -0.5 if self.look.on_corners else 0
        return plus(line[0], (shift, shift)), plus(line[1], (shift, shift))

    @property
    def lines(self) -> dict[Point, int]:
        return {halfway(*self.ends_of(pair)): number for pair, number in self.entries.lines.items()}

    @property
    def settled_cells(self) -> list[Cell]:
        """Those with nothing unsettled in them or on their sides."""
        cells = (cell for cell in self.puzzle.cells if cell not in self.puzzle.clues.blocks)
        return [cell for cell in cells if self.unsettled.isdisjoint([cell, *(plus(cell, step, 0.5) for step in STEPS)])]

    def as_points(self) -> dict[Point, int]:
        """Every entry, by its point."""
        borders = {halfway(*pair): 1 for pair in self.entries.drawn_borders}
        return dict[Point, int](self.entries.cells.items()) | self.lines | borders

    def with_marks_on(self, clues: Iterable[Printed]) -> Self:
        return replace(self, marked=frozenset(map(_point_of, clues)))

    def without(self, points: frozenset[Point]) -> Self:
        entries = Entries(
            {cell: value for cell, value in self.entries.cells.items() if cell not in points},
            {pair: number for pair, number in self.entries.lines.items() if halfway(*self.ends_of(pair)) not in points},
            frozenset(pair for pair in self.entries.drawn_borders if halfway(*pair) not in points),
        )
        return replace(self, entries=entries, marked=frozenset(), unsettled=points)


def _point_of(clue: Printed) -> Point:
    y, x = clue.place
    return {"corners": (y - 0.5, x - 0.5), "dots": (y / 2, x / 2)}.get(clue.field, clue.place)
