"""What every picture is made of.

The unit of length is the side of a cell. A point is (y, x), and the middle of a cell is at its own (row, column). So a
cell is a point, and the sides and corners of cells lie on the halves.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..flat.grid import Cell, Shape
from ..frozen import frozen

Point = tuple[float, float]
Segment = tuple[Point, Point]

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
SQUARE = ((-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5))
DASHES = (0.1, 0.08)
"""The lengths of a dash and of a gap."""
POINTS_PER_INCH = 72
LARGEST_CELL_INCHES, LARGEST_BOARD_INCHES = 0.42, 14

LIGHT, HEAVY, DOUBLE = "─", "━", "═"
"""The weights in which lines can be typed."""
BLOCK, NOTHING = "░", "·"
"""A typed block fills its whole cell, and a line that is typed through NOTHING takes its place."""


@frozen
class _Painted:
    """A shape stands in several places at once. If it has neither fill nor stroke, only the terminal shows it."""

    _: KW_ONLY
    fill: str | None = None
    stroke: str | None = None
    width: float = 1 / 28
    dashed: bool = False
    typed: str | None = None
    """What the terminal shows in each of its places, instead of whatever an earlier shape has there."""
    bracketed: bool = False
    """Does the terminal put brackets round its places?"""


@frozen
class Polygons(_Painted):
    at: Sequence[Point]
    corners: Sequence[Point] = SQUARE


@frozen
class Discs(_Painted):
    at: Sequence[Point]
    radius: float


@frozen
class Texts(_Painted):
    at: Sequence[Point]
    words: str
    size: float = 0.52
    room: float = 1.25
    """The most that the size times the number of characters may be. A longer text is set smaller."""
    offset: Point = (0, 0)
    bold: bool = False
    italic: bool = False
    centred: bool = True
    """If not, it begins at its place."""

    @property
    def font_size(self) -> float:
        return min(self.size, self.room / max(len(self.words), 1))

    @property
    def baselines(self) -> list[Point]:
        """Where it is set, so that a digit is level with its place."""
        return [(y + self.offset[0] + 0.36 * self.font_size, x + self.offset[1]) for y, x in self.at]


@frozen
class Lines(_Painted):
    segments: Sequence[Segment]

    @property
    def at(self) -> list[Point]:
        return [halfway(*segment) for segment in self.segments]


Primitive = Polygons | Discs | Texts | Lines


class Spacing(NamedTuple):
    """How the terminal sets out the cells of a board."""

    padding: int = 0
    """The characters on each side of a cell's text. Brackets need one."""
    gap: int = 1
    """The characters between two cells."""
    every_gap: bool = False
    """Is there a line of text between two rows, even where it has no more than the lines that run down?"""
    centred: bool = False
    """If not, the texts are flush right."""


class Picture(NamedTuple):
    shapes: Sequence[Primitive]
    top_left: Point
    bottom_right: Point
    scale: float
    """The printed length of one unit, in typographic points."""
    spacing: Spacing = Spacing()

    @property
    def size(self) -> Point:
        return self.bottom_right[0] - self.top_left[0], self.bottom_right[1] - self.top_left[1]

    def painted(self) -> list[Primitive]:
        """From back to front. That is the order of the list, except that nothing covers a text."""
        visible = (shape for shape in self.shapes if (shape.fill or shape.stroke) and shape.at)
        return sorted(visible, key=lambda shape: isinstance(shape, Texts))


def on_board(shapes: Sequence[Primitive], shape: Shape, spacing: Spacing, first: Cell = (0, 0)) -> Picture:
    """The picture of the cells from `first` to the end of the board, with a margin of half a cell."""
    inches = min(LARGEST_CELL_INCHES, LARGEST_BOARD_INCHES / max(shape[0] - first[0], shape[1] - first[1]))
    return Picture(shapes, (first[0] - 1, first[1] - 1), shape, inches * POINTS_PER_INCH, spacing)


def plus(point: Point, step: Point, times: float = 1) -> Point:
    return point[0] + times * step[0], point[1] + times * step[1]


def halfway(start: Point, end: Point) -> Point:
    return (start[0] + end[0]) / 2, (start[1] + end[1]) / 2


def moved(shape: Primitive, step: Point) -> Primitive:
    if isinstance(shape, Lines):
        return replace(shape, segments=[(plus(start, step), plus(end, step)) for start, end in shape.segments])
    return replace(shape, at=[plus(point, step) for point in shape.at])


def side_between(one: Cell, other: Cell) -> Segment:
    middle, along = halfway(one, other), (other[1] - one[1], other[0] - one[0])
    return plus(middle, along, -0.5), plus(middle, along, 0.5)


@lru_cache(maxsize=1024)  # a listing draws one board, and the same tiles, again and again
def outline(cells: tuple[Cell, ...], inset: float = 0) -> Sequence[Segment]:
    """A line so far inside each side that faces out of the area. It stops short at a corner, or runs past one."""
    inside, segments = set(cells), []
    for (y, x), (down, right) in product(cells, STEPS):
        if (y + down, x + right) in inside:
            continue
        middle, ends = plus((y, x), (down, right), 0.5 - inset), []
        for along_y, along_x in ((right, down), (-right, -down)):
            reach = 0.5 - inset
            if (y + along_y, x + along_x) in inside:
                reach = 0.5 + inset * ((y + along_y + down, x + along_x + right) in inside)
            ends.append(plus(middle, (along_y, along_x), reach))
        segments.append((ends[0], ends[1]))
    return segments
