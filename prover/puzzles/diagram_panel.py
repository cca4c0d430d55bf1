"""One panel of a figure: a puzzle, drawn as a puzzle book would draw it.

A cell is one unit wide. The top left corner of the cell (row, column) is at x = column and y = row.
"""

from collections.abc import Iterable, Sequence
from math import cos, pi, sin
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle, Polygon, Rectangle

from ..draw.board_panel import BORDER_AMONG_BLACK_CELLS, ENTERED_DIGIT, GIVEN_FILL, Pen
from ..draw.palette import DIFFERENCE, INK, LINE_COLOURS, PAPER, THIN_LINE
from ..flat.grid import Cell, Shape
from .diagram import Diagram, Point, middle_of
from .puzzle import WHITE, written

XY = tuple[float, float]
ANSWER, LEAVES, LIGHT, UNSETTLED = LINE_COLOURS[0], "#1a7f37", "#f5c518", "#fff3d6"
STAR = [(0.5 + radius * sin(n * pi / 5), 0.53 - radius * cos(n * pi / 5)) for n, radius in enumerate((0.42, 0.17) * 5)]
POLYGONS: dict[str, tuple[Sequence[XY], str]] = {
    "#": ([(0, 0), (1, 0), (1, 1), (0, 1)], INK),
    "◣": ([(0, 0), (1, 1), (0, 1)], INK),
    "◢": ([(1, 0), (1, 1), (0, 1)], INK),
    "◥": ([(0, 0), (1, 0), (1, 1)], INK),
    "◤": ([(0, 0), (1, 0), (0, 1)], INK),
    "▲": ([(0.5, 0.18), (0.86, 0.82), (0.6, 0.82), (0.5, 0.55), (0.4, 0.82), (0.14, 0.82)], ANSWER),
    "★": (STAR, ANSWER),
}
"""For the symbols of a genre's look: their outlines within a cell, and their colours."""
DIAGONALS = {"╲": [(0, 0), (1, 1)], "╱": [(0, 1), (1, 0)]}
TRUNK = [(0.44, 0.55), (0.56, 0.55), (0.58, 0.88), (0.42, 0.88)]


def extent_of(diagram: Diagram) -> Shape:
    """The rows and columns of the board, together with what is written beside it."""
    above, beside = _margins(diagram)
    return diagram.puzzle.rows + above, diagram.puzzle.columns + beside


def _margins(diagram: Diagram) -> Shape:
    places = [(0, 0), *diagram.texts, *diagram.sums]
    return -min(r for r, _ in places), -min(c for _, c in places)


def draw_diagram(axes: Axes, diagram: Diagram) -> None:
    above, beside = _margins(diagram)
    axes.set(xlim=(-beside - 0.5, diagram.puzzle.columns + 0.5), ylim=(diagram.puzzle.rows + 0.5, -above - 0.5))
    painter = _Painter(Pen.for_board(axes, extent_of(diagram)), diagram)
    painter.grid()
    painter.entries_in_cells()
    painter.walls_and_lines()
    painter.blocks()
    painter.clues()
    painter.marks()


class _Painter:
    def __init__(self, pen: Pen, diagram: Diagram) -> None:
        self.pen, self.diagram, self.look = pen, diagram, diagram.look
        self.rows, self.columns = diagram.puzzle.rows, diagram.puzzle.columns
        self.printed = diagram.puzzle.clues

    def grid(self) -> None:
        rows, columns, style = self.rows, self.columns, self.look.grid
        if style == "dots":
            for x in range(columns + 1):
                for y in range(rows + 1):
                    self._disc((x, y), 0.06, INK, zorder=4)
        elif style != "none":
            segments = [[(0, y), (columns, y)] for y in range(rows)] + [[(x, 0), (x, rows)] for x in range(columns)]
            self._strokes(segments, THIN_LINE, 50, zorder=1, linestyles="dashed" if style == "dashes" else "solid")
            self._strokes([[(0, 0), (columns, 0), (columns, rows), (0, rows), (0, 0)]], INK, 15, zorder=4)

    def entries_in_cells(self) -> None:
        symbols, diagonals = self.look.symbols, []
        for (y, x), value in self.diagram.entries.cells.items():
            symbol = symbols[value] if symbols else None
            if symbol is None and self.printed.numbers.get((y, x)) is None:
                self.pen.text_in_cell((y, x), str(value), ENTERED_DIGIT)
            elif "o" in symbols:
                self._disc((x + 0.5, y + 0.5), 0.34, PAPER if value == WHITE else INK, edge=INK)
            elif symbol in POLYGONS:
                self._polygon((y, x), *POLYGONS[symbol])
            elif symbol in DIAGONALS:
                diagonals.append([(x + right, y + down) for right, down in DIAGONALS[symbol]])
            elif symbol == "○":
                self._disc((x + 0.5, y + 0.5), 0.32, LIGHT, edge=INK)
        self._strokes(diagonals, ANSWER, 12, zorder=3)

    def walls_and_lines(self) -> None:
        diagram = self.diagram
        is_among_black = "#" in self.look.symbols and any(diagram.entries.cells.values())
        printed = Diagram(diagram.puzzle, diagram.borders, None).walls
        self._along(printed, BORDER_AMONG_BLACK_CELLS if is_among_black else INK, 15)
        self._along(diagram.walls - printed, ANSWER, 13)
        for point, number in diagram.lines.items():
            colour = DIFFERENCE if point in diagram.marked else ANSWER
            shifts = (0.0,) if number == 1 else (-0.11, 0.11)
            segments = [_segment(point, along=self.look.on_corners, shift=shift) for shift in shifts]
            self._strokes(segments, colour, 13 if self.look.grid == "none" else 8, zorder=4.5)

    def blocks(self) -> None:
        sums = self.diagram.sums
        for cell in self.printed.blocks - sums.keys():
            self._polygon(cell, *POLYGONS["#"])
        for (y, x), (down, across) in sums.items():
            self.pen.axes.add_patch(Rectangle((x, y), 1, 1, fc=GIVEN_FILL, ec=INK, lw=self.pen.cell_points / 40))
            self.pen.text(x + 0.29, y + 0.72, down, INK, height=0.33)
            self.pen.text(x + 0.71, y + 0.25, across, INK, height=0.33)
        self._strokes([[(x, y), (x + 1, y + 1)] for y, x in sums], INK, 40, zorder=2)

    def clues(self) -> None:
        style = self.look.numbers
        for (y, x), text in self.diagram.texts.items():
            if style == "on black":
                self._polygon((y, x), *POLYGONS["#"])
            elif style == "circled":
                self._disc((x + 0.5, y + 0.5), 0.42, PAPER, edge=INK, zorder=5)
            value = self.diagram.entries.cells.get((y, x))
            is_on_black = style == "on black" or (bool(self.look.symbols) and self.look.symbols[value or 0] == "#")
            if self.printed.rooms:
                self.pen.text_in_corner((y, x), text, PAPER if is_on_black else INK, at_top=True)
            elif not (text == "?" and value and not self.look.symbols):
                self.pen.text_in_cell((y, x), text, PAPER if is_on_black else INK)
        for (y, x), colour in self.printed.pearls.items():
            self._disc((x + 0.5, y + 0.5), 0.34, PAPER if colour == WHITE else INK, edge=INK)
        for (y, x), colour in self.printed.dots.items():
            self._disc(((x + 1) / 2, (y + 1) / 2), 0.17, PAPER if colour == WHITE else INK, edge=INK, zorder=5)
        for y, x in self.printed.trees:
            self._polygon((y, x), TRUNK, INK)
            self._disc((x + 0.5, y + 0.4), 0.27, LEAVES)
        for corner, number in self.printed.corners.items():
            self.pen.corner_clue(corner, written(number))

    def marks(self) -> None:
        """A marked line has its colour already."""
        diagram = self.diagram
        cells = {middle_of(cell) for cell in diagram.puzzle.cells}
        self._along(diagram.marked & diagram.walls, DIFFERENCE, 11)
        for y, x in sorted(diagram.marked - diagram.walls - diagram.lines.keys()):
            if y % 2 == 1 and x % 2 == 1:
                self.pen.frame((y // 2, x // 2))
            else:
                ring = Circle((x / 2, y / 2), 0.33, fill=False, ec=DIFFERENCE, lw=self.pen.cell_points / 14, zorder=6)
                self.pen.axes.add_patch(ring)
        for y, x in sorted(diagram.unsettled):
            if (y, x) in cells:
                self._polygon((y // 2, x // 2), POLYGONS["#"][0], UNSETTLED, zorder=0.5)
            if (y, x) not in cells or (y // 2, x // 2) not in self.printed.numbers:
                self.pen.text(x / 2, y / 2, "?", DIFFERENCE, height=0.36)

    def _along(self, points: Iterable[Point], colour: str, thinness: float) -> None:
        self._strokes([_segment(point, along=True) for point in sorted(points)], colour, thinness, zorder=4)

    def _strokes(self, segments: Sequence[Any], colour: str, thinness: float, **style: Any) -> None:
        """A cell is `thinness` times as wide as they are."""
        if segments:
            width = self.pen.cell_points / thinness
            self.pen.axes.add_collection(LineCollection(segments, colors=colour, lw=width, capstyle="round", **style))

    def _disc(self, centre: XY, radius: float, colour: str, *, edge: str = "none", zorder: float = 3) -> None:
        self.pen.axes.add_patch(Circle(centre, radius, fc=colour, ec=edge, lw=self.pen.cell_points / 28, zorder=zorder))

    def _polygon(self, cell: Cell, outline: Sequence[XY], colour: str, zorder: float = 2) -> None:
        y, x = cell
        corners = [(x + right, y + down) for right, down in outline]
        self.pen.axes.add_patch(Polygon(corners, fc=colour, ec=colour, lw=0.3, zorder=zorder))


def _segment(point: Point, *, along: bool, shift: float = 0) -> list[XY]:
    """One unit long, about the middle of a side. It runs along that side, or else across it."""
    y, x = point[0] / 2, point[1] / 2
    is_level = (point[0] % 2 == 0) == along
    return [(x - 0.5, y + shift), (x + 0.5, y + shift)] if is_level else [(x + shift, y - 0.5), (x + shift, y + 0.5)]
