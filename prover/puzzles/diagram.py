"""A puzzle with entries on it, as the terminal and the figures both need it.

A *point* is (y, x) in half cells from the top left corner of the board. So a corner has two even numbers, the middle
of a cell has two odd ones, and the middle of a side has one of each.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..flat.grid import Cell, cells_beside
from ..flat.problem import Problem, Solution
from ..flat.scene import Scene
from .catalogue import genre_called
from .entries import entries_of
from .genre import Look
from .printed import Printed
from .puzzle import MARGIN, Border, Entries, Puzzle, written
from .rooms import areas_within
from .writing import saved_text, url_of

Point = tuple[int, int]
ARROWS = {None: "", (-1, 0): "↑", (1, 0): "↓", (0, -1): "←", (0, 1): "→"}
PEARLS = Look(symbols=("o", "#"))


@dataclass(frozen=True)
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

    def text(self) -> list[str]:
        from .diagram_text import diagram_lines

        return diagram_lines(self)

    def extent(self) -> tuple[int, int]:
        from .diagram_panel import extent_of

        return extent_of(self)

    def draw(self, axes: Any) -> None:
        from .diagram_panel import draw_diagram

        draw_diagram(axes, self)

    # What is on it

    @property
    def look(self) -> Look:
        genre = genre_called(self.puzzle.genre)
        return genre.look or (PEARLS if genre.style == "pearls" else Look())

    @property
    def lines(self) -> dict[Point, int]:
        return {self._between(pair): number for pair, number in self.entries.lines.items()}

    @property
    def walls(self) -> set[Point]:
        """Those that are printed, and those that have been drawn."""
        return set(map(side_between, self.borders | self.entries.walls))

    @property
    def texts(self) -> dict[Cell, str]:
        """The clues that are written in cells, or beside the board."""
        clues = self.puzzle.clues
        texts = {cell: written(number) for cell, number in clues.numbers.items()}
        texts |= {cell: written(number) + ARROWS[direction] for cell, (direction, number) in clues.arrows.items()}
        for (r, c), runs in clues.runs.items():
            if MARGIN not in (r, c):
                texts[r, c] = written(*runs)
                continue
            for depth, number in enumerate(reversed(runs), 1):
                texts[(-depth, c) if r == MARGIN else (r, -depth)] = written(number)
        if self.look.numbers != "plain":  # a bare circle or black cell is the genre's own way to write a ?
            texts = {cell: text.replace("?", "") for cell, text in texts.items()}
        return texts

    @property
    def sums(self) -> dict[Cell, tuple[str, str]]:
        """If the blocks hold sums: what each has down and across. The margin is made of blocks then."""
        clues = self.puzzle.clues
        if self.look.symbols or not (clues.across or clues.down or clues.blocks):
            return {}
        margin = [(MARGIN, c) for c in range(self.puzzle.columns)] + [
            (r, MARGIN) for r in range(MARGIN, self.puzzle.rows)
        ]
        return {
            cell: (str(clues.down.get(cell) or ""), str(clues.across.get(cell) or ""))
            for cell in [*margin, *sorted(clues.blocks)]
        }

    @property
    def settled_cells(self) -> list[Cell]:
        """Those with nothing unsettled in them or on their sides."""
        cells = (cell for cell in self.puzzle.cells if cell not in self.puzzle.clues.blocks)
        return [cell for cell in cells if self.unsettled.isdisjoint([middle_of(cell), *cells_beside(middle_of(cell))])]

    def as_points(self) -> dict[Point, int]:
        """Every entry, by its point."""
        cells = {middle_of(cell): value for cell, value in self.entries.cells.items()}
        return cells | self.lines | dict.fromkeys(map(side_between, self.entries.walls), 1)

    def with_marks_on(self, clues: Iterable[Printed]) -> "Diagram":
        return replace(self, marked=frozenset(map(_point_of, clues)))

    def without(self, points: frozenset[Point]) -> "Diagram":
        entries = Entries(
            {cell: value for cell, value in self.entries.cells.items() if middle_of(cell) not in points},
            {pair: number for pair, number in self.entries.lines.items() if self._between(pair) not in points},
            frozenset(pair for pair in self.entries.walls if side_between(pair) not in points),
        )
        return replace(self, entries=entries, marked=frozenset(), unsettled=points)

    def _between(self, pair: Border) -> Point:
        y, x = side_between(pair)
        return (y - 1, x - 1) if self.look.on_corners else (y, x)


def middle_of(cell: Cell) -> Point:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def side_between(pair: Border) -> Point:
    (r, c), (other_r, other_c) = pair
    return r + other_r + 1, c + other_c + 1


def _point_of(clue: Printed) -> Point:
    y, x = clue.place
    return {"corners": (2 * y, 2 * x), "dots": (y + 1, x + 1)}.get(clue.field, middle_of(clue.place))


def diagram_of(puzzle: Puzzle, problem: Problem) -> Diagram:
    """The bare board of the puzzle that the problem states."""
    borders = frozenset((divmod(u, puzzle.columns), divmod(v, puzzle.columns)) for u, v in problem.markings.borders)
    return Diagram(puzzle, borders, problem.legend.scene)


def _differing_points(diagrams: Sequence[Diagram]) -> frozenset[Point]:
    first, *others = (diagram.as_points() for diagram in diagrams)
    return frozenset(point for other in others for point in _where_unlike(first, other))


def agreed_part(diagrams: Sequence[Diagram]) -> Diagram:
    """What all of them have in common. A number that is its region's size is left out unless the region is settled."""
    first, points = diagrams[0], _differing_points(diagrams)
    if first.entries.cells and first.look.grid == "dashes":
        unsettled = set(first.puzzle.cells).difference(first.without(points).settled_cells)
        regions = areas_within(first.puzzle.cells, first.entries.walls)
        points |= {middle_of(cell) for region in regions if not unsettled.isdisjoint(region) for cell in region}
        points -= set(map(middle_of, first.puzzle.clues.numbers))
    return first.without(points)


def _where_unlike(one: Mapping[Point, int], other: Mapping[Point, int]) -> set[Point]:
    return {point for point, _ in one.items() ^ other.items()}
