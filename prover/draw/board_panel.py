"""One panel of a figure: a board, with its clues and perhaps a solution.

A cell is one unit wide. The top left corner of the cell (row, column) is at x = column and y = row.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.patches import Circle, Rectangle

from ..flat.graph import Edge
from ..flat.grid import Cell, Shape
from ..flat.markings import Style
from ..flat.problem import Problem
from .palette import DIFFERENCE, INK, NAMED_TINTS, PAPER, THIN_LINE, tint, tint_of_value
from .style import BLACK, component_numbers, named_values, printable, shown, style_of

GIVEN_FILL = "#e3e6ea"
ENTERED_DIGIT = "#1f6feb"
BORDER_AMONG_BLACK_CELLS = "#7d4fd1"  # ink would not show between two of them

LARGEST_CELL_INCHES = 0.42
LARGEST_BOARD_INCHES = 14
POINTS_PER_INCH = 72
LONGEST_SYMBOL = 3
CAGE_INSET = 0.1

Segment = list[tuple[int, int]]
"""The two ends of a line, each as (x, y)."""


def board_inches(shape: Shape) -> tuple[float, float]:
    """The width and height of the panel, which has a margin of half a cell all round."""
    rows, columns = shape
    cell = _cell_inches(shape)
    return (columns + 1) * cell, (rows + 1) * cell


def _cell_inches(shape: Shape) -> float:
    return min(LARGEST_CELL_INCHES, LARGEST_BOARD_INCHES / max(shape))


def draw_board(
    axes: Axes,
    problem: Problem,
    shape: Shape,
    values: Sequence[int] | None,
    marked: Collection[int],
    *,
    tint_components: bool,
) -> None:
    """Draw a value in each cell, or only the givens if `values` is None. The marked cells get a frame."""
    rows, columns = shape
    legend = problem.legend
    style, names, symbols = style_of(problem), named_values(problem), symbols_of(problem)
    components = component_numbers(problem, values) if tint_components and values else {}
    pen = Pen.for_board(axes, shape)
    axes.set(xlim=(-0.5, columns + 0.5), ylim=(rows + 0.5, -0.5))

    fills: dict[Cell, str] = {}
    for vertex in range(rows * columns):
        cell = divmod(vertex, columns)
        given = _given_value(problem, vertex)
        is_given = given is not None
        value = values[vertex] if values else given
        if value is not None and value == legend.hole:
            pen.hole(cell)
            continue
        fill = tint(components[vertex]) if vertex in components else fill_of(style, names, value, is_given)
        fills[cell] = fill
        if style == "pearls" and value is not None:
            pen.pearl(cell, INK if value else PAPER)
        elif value is not None and value in symbols:
            if style == "shading":
                pen.pearl(cell, INK)
            pen.text_in_cell(cell, symbols[value], PAPER if style == "shading" else INK, bold=is_given)
        elif style in ("digits", "colours") and value is not None:
            is_entered_digit = style == "digits" and not is_given
            pen.text_in_cell(cell, shown(problem, value), ENTERED_DIGIT if is_entered_digit else INK, bold=is_given)
        elif vertex in problem.markings.clues:
            pen.text_in_cell(cell, problem.markings.clues[vertex], PAPER if fill == INK else INK)
        if vertex in marked:
            pen.frame(cell)
    pen.squares(fills)

    border_colour = BORDER_AMONG_BLACK_CELLS if problem.markings.borders and style == "shading" else INK
    pen.thick_lines(_outline_and_borders(fills.keys(), columns, problem.markings.borders), border_colour)
    for cell, clue in problem.markings.corner_clues.items():
        pen.corner_clue(cell, clue)
    for cells, text in problem.markings.cages:
        pen.cage(cells, text)


def _given_value(problem: Problem, vertex: int) -> int | None:
    """The value that the vertex must show, or None if its domain leaves a choice."""
    choices = {problem.value(colour) for colour in problem.domain(vertex)}
    return choices.pop() if len(choices) == 1 else None


def symbols_of(problem: Problem) -> dict[int, str]:
    """The shortest beginnings that tell the named colours apart. Of two, the first is the bare board, and has none."""
    names = named_values(problem)
    if style_of(problem) == "shading":
        names = {} if _are_everyday_colours(names) else {value: names[value] for value in names if value == BLACK}
    for length in range(1, LONGEST_SYMBOL + 1):
        symbols = {value: name if name.isdecimal() else name[:length].capitalize() for value, name in names.items()}
        if len(set(symbols.values())) == len(symbols):
            return symbols
    return {}


def _are_everyday_colours(names: Mapping[int, str]) -> bool:
    return all(name.casefold() in NAMED_TINTS for name in names.values())


def fill_of(style: Style, names: Mapping[int, str], value: int | None, is_given: bool = False) -> str:
    if style == "shading" and not names:
        return INK if value == BLACK else PAPER
    if value is not None and (style == "colours" or (style == "shading" and _are_everyday_colours(names))):
        return tint_of_value(value, names)
    return GIVEN_FILL if is_given else PAPER


def _outline_and_borders(cells: Iterable[Cell], columns: int, borders: Collection[Edge]) -> list[Segment]:
    """The sides of these cells that face a hole, the outside, or another room."""
    on_board = set(cells)
    segments = []
    for y, x in on_board:
        sides = {
            (y, x + 1): [(x + 1, y), (x + 1, y + 1)],
            (y + 1, x): [(x, y + 1), (x + 1, y + 1)],
            (y, x - 1): [(x, y), (x, y + 1)],
            (y - 1, x): [(x, y), (x + 1, y)],
        }
        for (row, column), side in sides.items():
            edge = (y * columns + x, row * columns + column)
            if (row, column) not in on_board or edge in borders:
                segments.append(side)
    return segments


def _inset_outline(cells: Collection[Cell]) -> list[list[tuple[float, float]]]:
    """A line a little way inside each side that faces out of the area. It stops short at a corner, or runs past one."""
    segments = []
    for (y, x), (down, right) in product(cells, ((0, 1), (1, 0), (0, -1), (-1, 0))):
        if (y + down, x + right) in cells:
            continue
        ends = []
        for along_y, along_x in ((right, down), (-right, -down)):
            reach = 0.5 - CAGE_INSET
            if (y + along_y, x + along_x) in cells:
                reach = 0.5 + CAGE_INSET * ((y + along_y + down, x + along_x + right) in cells)
            out = 0.5 - CAGE_INSET
            ends.append((x + 0.5 + out * right + reach * along_x, y + 0.5 + out * down + reach * along_y))
        segments.append(ends)
    return segments


@dataclass(frozen=True)
class Pen:
    """It draws each part of a board in proportion to the size of a cell."""

    axes: Axes
    cell_points: float
    """The side of a cell in points, which is the unit of line widths and font sizes."""

    @staticmethod
    def for_board(axes: Axes, shape: Shape) -> "Pen":
        return Pen(axes, cell_points=POINTS_PER_INCH * _cell_inches(shape))

    def squares(self, fills: dict[Cell, str]) -> None:
        squares = [Rectangle((x, y), 1, 1) for y, x in fills]
        width = self.cell_points / 50
        self.axes.add_collection(
            PatchCollection(squares, facecolors=list(fills.values()), edgecolors=THIN_LINE, linewidths=width)
        )

    def hole(self, cell: Cell) -> None:
        y, x = cell
        self.axes.add_patch(Rectangle((x, y), 1, 1, facecolor=PAPER, edgecolor=THIN_LINE, hatch="////", linewidth=0))

    def pearl(self, cell: Cell, colour: str) -> None:
        y, x = cell
        self.axes.add_patch(Circle((x + 0.5, y + 0.5), 0.34, facecolor=colour, edgecolor=INK, zorder=3))

    def thick_lines(self, segments: Sequence[Segment], colour: str) -> None:
        width = self.cell_points / 15
        self.axes.add_collection(
            LineCollection(segments, colors=colour, linewidths=width, capstyle="projecting", zorder=4)
        )

    def cage(self, cells: Collection[Cell], text: str) -> None:
        width = self.cell_points / 45
        lines = LineCollection(_inset_outline(cells), colors=INK, linewidths=width, linestyles=[(0, (3, 2))], zorder=3)
        self.axes.add_collection(lines)
        y, x = min(cells)
        ground = {"facecolor": PAPER, "linewidth": 0, "pad": 0.4}
        self.axes.text(x + 0.06, y + 0.07, text, va="top", size=self.cell_points / 4.5, bbox=ground, zorder=3.5)

    def frame(self, cell: Cell) -> None:
        y, x = cell
        width = self.cell_points / 14
        self.axes.add_patch(
            Rectangle((x + 0.08, y + 0.08), 0.84, 0.84, fill=False, edgecolor=DIFFERENCE, linewidth=width, zorder=5)
        )

    def corner_clue(self, cell: Cell, clue: str) -> None:
        y, x = cell
        width = self.cell_points / 40
        self.axes.add_patch(Circle((x, y), 0.29, facecolor=PAPER, edgecolor=INK, linewidth=width, zorder=5))
        self.text(x, y, clue, INK, height=0.4)

    def badge(self, cell: Cell, text: str, colour: str) -> None:
        y, x = cell
        width = self.cell_points / 30
        self.axes.add_patch(Circle((x + 0.5, y + 0.5), 0.27, facecolor=PAPER, ec=colour, linewidth=width, zorder=5))
        self.text(x + 0.5, y + 0.49, text, INK, height=0.3 if len(text) < 3 else 0.22)

    def text_in_corner(self, cell: Cell, text: str, colour: str, *, at_top: bool) -> None:
        y, x = cell
        self.text(x + 0.25, y + (0.2 if at_top else 0.72), text, colour, height=0.26, bold=True)

    def text_in_cell(self, cell: Cell, text: str, colour: str, *, bold: bool = False) -> None:
        y, x = cell
        self.text(x + 0.5, y + 0.5, text, colour, height=0.52, bold=bold)

    def text(self, x: float, y: float, text: str, colour: str, *, height: float, bold: bool = False) -> None:
        """The height is a fraction of a cell. A long text is made smaller, so that it fits across one."""
        height_that_fits = 1.25 / max(len(text), 1)
        self.axes.text(
            x,
            y + 0.03,  # digits have no descenders, so they look too high when they are centred
            printable(text),
            ha="center",
            va="center",
            color=colour,
            size=self.cell_points * min(height, height_that_fits),
            weight="bold" if bold else "normal",
            parse_math=False,
            zorder=6,
        )
