"""A puzzle with entries on it, and where those differ from another's.

Its points are those of a picture: a cell stands for its own middle, and sides and corners lie on the halves.
"""

from collections.abc import Iterable, Sequence
from dataclasses import field, replace
from functools import cached_property

from ..draw.shapes import STEPS, Picture, Point, Segment, halfway, plus
from ..errors import InputError
from ..flat.grid import Cell
from ..flat.problem import Problem, Solution
from ..flat.scene import Scene
from ..frozen import frozen
from .catalogue import genre_called
from .entries import entries_of
from .genre import Look
from .printed import Printed
from .puzzle import Border, Entries, Puzzle
from .rooms import areas_within
from .writing import saved_text, url_of

PEARLS = Look(symbols=("o", "#"))


@frozen
class Diagram:
    puzzle: Puzzle
    borders: frozenset[Border]
    """Those that are printed. A Sudoku's are not among its clues."""
    scene: Scene | None
    """That of its problem, by which solutions are read."""
    entries: Entries = field(default_factory=Entries)
    marked: frozenset[Point] = frozenset()
    unsettled: frozenset[Point] = frozenset()
    """Where the entries have been left out, because solutions differ there."""

    # As the core sees it

    @property
    def rules(self) -> str:
        return self.puzzle.rules

    @property
    def source(self) -> str:
        return self.puzzle.url

    @property
    def url(self) -> str | None:
        try:
            return url_of(self.puzzle)
        except InputError:
            return None

    @property
    def has_own_look(self) -> bool:
        return genre_called(self.puzzle.genre).look is not None

    def solved(self, solutions: Sequence[Solution]) -> list["Diagram"]:
        diagrams = [replace(self, entries=entries_of(self.puzzle, self.scene, each)) for each in solutions]
        if len(diagrams) != 2:
            return diagrams or [self]
        differing = _differing_points(diagrams)
        return [replace(each, marked=differing.intersection(each.as_points())) for each in diagrams]

    def saved_text(self) -> str:
        return saved_text(self.puzzle, self.entries)

    def picture(self) -> Picture:
        from .diagram_picture import diagram_picture

        return diagram_picture(self)

    # What is on it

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

    def with_marks_on(self, clues: Iterable[Printed]) -> "Diagram":
        return replace(self, marked=frozenset(map(_point_of, clues)))

    def without(self, points: frozenset[Point]) -> "Diagram":
        entries = Entries(
            {cell: value for cell, value in self.entries.cells.items() if cell not in points},
            {pair: number for pair, number in self.entries.lines.items() if halfway(*self.ends_of(pair)) not in points},
            frozenset(pair for pair in self.entries.drawn_borders if halfway(*pair) not in points),
        )
        return replace(self, entries=entries, marked=frozenset(), unsettled=points)


def _point_of(clue: Printed) -> Point:
    y, x = clue.place
    return {"corners": (y - 0.5, x - 0.5), "dots": (y / 2, x / 2)}.get(clue.field, clue.place)


def diagram_of(puzzle: Puzzle, problem: Problem) -> Diagram:
    """The bare board of the puzzle that the problem states."""
    borders = frozenset((divmod(u, puzzle.columns), divmod(v, puzzle.columns)) for u, v in problem.markings.borders)
    return Diagram(puzzle, borders, problem.legend.scene)


def _differing_points(diagrams: Sequence[Diagram]) -> frozenset[Point]:
    first, *others = (diagram.as_points() for diagram in diagrams)
    return frozenset(point for other in others for point, _ in first.items() ^ other.items())


def agreed_part(diagrams: Sequence[Diagram]) -> Diagram:
    """What all of them have in common. A number that is its region's size is left out unless the region is settled."""
    first, points = diagrams[0], _differing_points(diagrams)
    if first.entries.cells and first.look.grid == "dashes":
        unsettled = set(first.puzzle.cells).difference(first.without(points).settled_cells)
        regions = areas_within(first.puzzle.cells, first.entries.drawn_borders)
        points |= {cell for region in regions if not unsettled.isdisjoint(region) for cell in region}
        points -= set(first.puzzle.clues.numbers)
    return first.without(points)
