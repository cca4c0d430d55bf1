"""The pictures on a page: a board part of the way through a proof, and a board of weights."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import field
from itertools import combinations

from ..draw.board import borders_of, cages, cells_at, corner_clues, edge_of, frames, squares
from ..draw.palette import AMONG_BLACK_CELLS, INK, PAPER
from ..draw.shapes import STEPS, Discs, Lines, Picture, Point, Primitive, Segment, Texts, outline, plus
from ..draw.style import shown, style_of
from ..draw.svg import as_svg
from ..flat.grid import Cell, Shape
from ..flat.problem import Problem
from ..frozen import frozen
from .board import board_cells, board_shape
from .grammar import signed
from .markup import text

OPEN, QUIET, LINE_WEIGHT = "#c9d1da", "#59636e", "#0757ba"
ASSUMED, NEED, BROKEN, GAP = "#f0a000", "#0b7bff", "#d1242f", "#ff5a5f"
FAINT = "4d"
"""After a colour, this makes it mostly transparent."""
CELL_POINTS = 22
PAST_THE_EDGE = 0.58
"""How far a separator's loose end runs from the middle of its cell."""


@frozen
class Snapshot:
    """A board at one moment of a proof."""

    known: Mapping[int, int]
    """The colour of each decided cell."""
    letters: Mapping[int, str] = field(default_factory=dict)
    """For each newly decided cell, the letter of the step that decided it."""
    assumed: Collection[int] = ()
    separator: Collection[int] = ()
    gap: int | None = None
    needs: Collection[Collection[int]] = ()
    """Groups of cells to outline in blue."""
    framed: Collection[Collection[int]] = ()
    """Groups of cells to outline in red."""
    questions: Collection[int] = ()
    """The cells that the next cases are about."""


class Artist:
    def __init__(
        self, problem: Problem, faint_cells: Collection[int] = (), faint_corners: Collection[Cell] = ()
    ) -> None:
        """The clues in the faint cells and on the faint corners play no part, and are drawn so."""
        self.problem, self.faint_cells, self.faint_corners = problem, faint_cells, faint_corners
        self.shaded = style_of(problem) in ("shading", "pearls")
        """Do cells show their colours as shades? If not, they show numbers."""
        self._shape = board_shape(problem)

    def draw(self, snapshot: Snapshot, description: str) -> str:
        markings = self.problem.markings
        fills = {cell: self._fill(snapshot.known.get(cell)) for cell in board_cells(self.problem)}
        shapes = [
            *_ground(self._shape, fills),
            Lines(borders_of(markings, self._shape), stroke=AMONG_BLACK_CELLS, width=0.08),
            *cages(markings),
            *self._separator(snapshot, fills),
            *(_outlined(self._cells(vertices), NEED) for vertices in snapshot.needs),
            *(_outlined(self._cells(vertices), BROKEN) for vertices in snapshot.framed),
            frames(self._cells(snapshot.assumed), ASSUMED, 0.1),
            *self._writing(snapshot, fills),
        ]
        for corner, clue in markings.corner_clues.items():
            shapes += corner_clues({corner: clue}, INK + FAINT if corner in self.faint_corners else INK)
        return with_rulers(Picture(shapes, (-1, -1), self._shape, CELL_POINTS), self._shape, description)

    def _fill(self, colour: int | None) -> str:
        if not self.shaded:
            return PAPER
        return OPEN if colour is None else INK if self.problem.value(colour) == 1 else PAPER

    def _cells(self, vertices: Collection[int]) -> tuple[Cell, ...]:
        """In reading order, and without the helpers."""
        return cells_at(sorted(vertex for vertex in set(vertices) if vertex < self.problem.visible), self._shape)

    def _separator(self, snapshot: Snapshot, fills: Mapping[int, str]) -> Iterator[Primitive]:
        """A line, which is dashed where it passes through the gap, with a post in each cell.

        A post is a dot, or a ring if something is written in its cell.
        """
        gaps = [] if snapshot.gap is None else [snapshot.gap]
        columns = self._shape[1]
        wraps = columns > 2 and columns - 1 in self.problem.neighbours[0]
        segments = list(_line_through(self._cells([*snapshot.separator, *gaps]), None if wraps else self._shape))
        gap = set(self._cells(gaps))
        yield _separator_line([ends for ends in segments if gap.isdisjoint(ends)])
        yield _separator_line([ends for ends in segments if not gap.isdisjoint(ends)], is_gap=True)
        for cell in sorted(fills.keys() & {*snapshot.separator, *gaps}):
            is_ring = cell in snapshot.letters or cell in self.problem.markings.clues
            radius, fill = (0.29, INK if fills[cell] == INK else PAPER) if is_ring else (0.15, BROKEN)
            stroke = GAP if cell in gaps else BROKEN
            yield Discs(self._cells([cell]), radius, fill=fill, stroke=stroke, width=0.07, dashed=cell in gaps)

    def _writing(self, snapshot: Snapshot, fills: Mapping[int, str]) -> Iterator[Primitive]:
        """Each cell's clue or number, and its letter, which moves aside if the cell has both."""
        for cell, fill in fills.items():
            at, colour = [divmod(cell, self._shape[1])], PAPER if fill == INK else INK
            clue = self.problem.markings.clues.get(cell, "")
            if not self.shaded and cell in snapshot.known:
                clue = shown(self.problem, self.problem.value(snapshot.known[cell]))
            if clue:
                yield Texts(at, clue, bold=True, fill=colour + FAINT if cell in self.faint_cells else colour)
            if letter := "?" if cell in snapshot.questions else snapshot.letters.get(cell):
                yield _lettered(at, letter, colour, aside=bool(clue))


def key_to_marks(black: str, white: str, *, has_separators: bool) -> str:
    """The list that says what each mark in the drawings means."""
    cell, across = ((0, 0),), [((0.4, -0.4), (-0.4, 0.4))]
    light, undecided = squares(cell, PAPER, lines=QUIET), squares(cell, OPEN, lines=QUIET)
    meanings: list[tuple[str, list[Primitive]]] = [
        (black, [squares(cell, INK)]),
        (white, [light]),
        ("not yet known", [undecided]),
        ("supposed in this case", [light, frames(cell, ASSUMED, 0.1)]),
        ("what the next cases are about", [undecided, _lettered(cell, "?")]),
        ("forced by step a", [light, _lettered(cell, "a")]),
        ("a rule that cannot be kept", [undecided, _outlined(cell, BROKEN)]),
    ]
    if has_separators:
        meanings += [
            ("a wall, which no path gets through", [light, _separator_line(across)]),
            ("where a wall would be completed", [light, _separator_line(across, is_gap=True)]),
            ("places that must be joined", [undecided, _outlined(cell, NEED)]),
        ]
    items = ""
    for meaning, shapes in meanings:
        icon = as_svg(Picture(shapes, (-0.56, -0.56), (0.56, 0.56), scale=15), 'aria-hidden="true"')
        items += f"<li>{icon}{text(meaning)}</li>"
    return f'<ul class="key">{items}</ul>'


def _outlined(cells: tuple[Cell, ...], colour: str) -> Lines:
    return Lines(outline(cells), stroke=colour, width=0.115)


def _separator_line(segments: Sequence[Segment], *, is_gap: bool = False) -> Lines:
    return Lines(segments, stroke=GAP if is_gap else BROKEN, width=0.12, dashed=is_gap)


def _lettered(at: Sequence[Point], letter: str, colour: str = INK, *, aside: bool = False) -> Texts:
    size, offset = (0.35, (-0.25, 0.3)) if aside else (0.5, (-0.03, 0))
    return Texts(at, letter, size, offset=offset, bold=True, italic=True, fill=colour)


def _line_through(cells: Sequence[Cell], shape: Shape | None) -> Iterator[Segment]:
    """It leaves each cell in two directions, if need be by running off a board of this shape.

    Cells are joined if they share a side, or if they share a corner and no third cell leads round it.
    """
    links = [
        ((r, c), (other_r, other_c))
        for (r, c), (other_r, other_c) in combinations(cells, 2)
        if abs(r - other_r) <= 1 and abs(c - other_c) <= 1
        if r == other_r or c == other_c or ((r, other_c) not in cells and (other_r, c) not in cells)
    ]
    yield from links
    if shape is None:
        return
    for r, c in cells:
        ways_off = [step for step in STEPS if not (0 <= r + step[0] < shape[0] and 0 <= c + step[1] < shape[1])]
        loose_ends = max(2 - sum((r, c) in link for link in links), 0)
        yield from (((r, c), plus((r, c), step, PAST_THE_EDGE)) for step in ways_off[:loose_ends])


def weighted_board(shape: Shape, weights: Mapping[int, int], margins: Mapping[tuple[str, int], int]) -> str:
    """Cells with the greatest weight are dark, and with the least, light. `margins` has a weight for some lines."""
    least, most = min(weights.values()), max(weights.values())
    fills = {cell: PAPER if weight == least else INK if weight == most else OPEN for cell, weight in weights.items()}
    shapes = _ground(shape, fills)
    for weight in sorted(set(weights.values())):
        cells = cells_at((cell for cell in weights if weights[cell] == weight), shape)
        colour = PAPER if least < weight == most else INK
        shapes.append(Texts(cells, signed(weight) if least < 0 else str(weight), 0.4, fill=colour))
    for (direction, number), weight in margins.items():
        at = (number, shape[1] + 0.1) if direction == "row" else (shape[0], number)
        shapes.append(Texts([at], signed(weight), bold=True, fill=LINE_WEIGHT))
    return with_rulers(Picture(shapes, (-1, -1), plus(shape, (1, 1), bool(margins)), CELL_POINTS), shape, "The weights")


def _ground(shape: Shape, fills: Mapping[int, str]) -> list[Primitive]:
    """The squares of the cells that have a fill, and a line round them all."""
    cells = defaultdict(list)
    for cell, fill in fills.items():
        cells[fill].append(divmod(cell, shape[1]))
    edge = edge_of(shape, frozenset(range(shape[0] * shape[1])).difference(fills))
    return [*(squares(at, fill, lines="#8c959f") for fill, at in cells.items()), Lines(edge, stroke=INK, width=0.05)]


def with_rulers(picture: Picture, shape: Shape, description: str) -> str:
    """The SVG of a board, with its rows and columns numbered in the margin, all at the size of the page's boards."""
    top, left = plus(picture.top_left, (0.1, 0.1))
    rulers = [((row, left), row) for row in range(shape[0])] + [((top, column), column) for column in range(shape[1])]
    shapes = [*(Texts([at], str(number + 1), 0.35, fill=QUIET) for at, number in rulers), *picture.shapes]
    bottom_right = plus(picture.bottom_right, (-0.2, -0.2))
    return inline(Picture(shapes, (top - 0.25, left - 0.25), bottom_right, CELL_POINTS), description)


def inline(picture: Picture, description: str) -> str:
    return as_svg(picture, f'role="img" aria-label="{text(description)}"')
