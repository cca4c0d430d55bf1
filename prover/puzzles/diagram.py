"""A puzzle as the core sees it: something to show, link to and save, with or without its solutions."""

from collections.abc import Sequence
from dataclasses import replace

from ..draw.shapes import Picture, Point
from ..errors import InputError
from ..flat.problem import Problem, Solution
from .catalogue import genre_called
from .entries import entries_of
from .filled_board import FilledBoard
from .puzzle import Puzzle
from .rooms import areas_within
from .writing import saved_text, url_of


class Diagram(FilledBoard):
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
