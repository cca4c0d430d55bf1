"""A board as a small inline SVG. Its colours and line styles are classes in page.css."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from ..draw.style import style_of
from ..flat.grid import Cell
from ..flat.problem import Problem
from .board import board_cells, board_shape
from .markup import text
from .strokes import strokes

UNIT = 20
"""The side of a cell. All lengths here are in the SVG's own units."""
HALF = UNIT // 2
RULER_MARGIN = 13
FAR_MARGIN = 5
PIXELS_PER_UNIT = 1.45
LARGEST_CLUE_FONT = 11.0
CLUE_FONT_TIMES_LENGTH = 28
"""A longer clue is set smaller, so that it fits its cell."""

RIGHT_SIDE = f"m{UNIT} 0v{UNIT}"
BOTTOM_SIDE = f"m0 {UNIT}h{UNIT}"
LEFT_SIDE = f"v{UNIT}"
TOP_SIDE = f"h{UNIT}"
SQUARE = f"h{UNIT}v{UNIT}h-{UNIT}z"
SIDES = {(0, 1): RIGHT_SIDE, (1, 0): BOTTOM_SIDE, (0, -1): LEFT_SIDE, (-1, 0): TOP_SIDE}
"""For a step down and to the right, the side that it crosses, as a path from the cell's top left corner."""


@dataclass(frozen=True)
class Scene:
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
        self.problem = problem
        self.faint_cells = faint_cells
        self.faint_corners = faint_corners
        self.shaded = style_of(problem) in ("shading", "pearls")
        """Do cells show their colours as shades? If not, they show numbers."""
        self._rows, self._columns = board_shape(problem)
        self._cells = board_cells(problem)
        top_right = self._columns - 1
        self._wraps = self._columns > 2 and top_right in problem.neighbours[0]

    def draw(self, scene: Scene, description: str) -> str:
        width = RULER_MARGIN + self._columns * UNIT + FAR_MARGIN
        height = RULER_MARGIN + self._rows * UNIT + FAR_MARGIN
        layers = [
            *self._squares(scene),
            *self._rulers(),
            self._outline(self._cells, "edge"),
            self._room_borders(),
            *self._separator(scene),
            *(self._outline(cells, "need") for cells in scene.needs),
            *(self._outline(cells, "broken") for cells in scene.framed),
            *(self._assumption(cell) for cell in scene.assumed),
            *self._writing(scene),
            *self._corner_clues(),
        ]
        return (
            f'<svg viewBox="-{RULER_MARGIN} -{RULER_MARGIN} {width} {height}" width="{round(width * PIXELS_PER_UNIT)}" '
            f'role="img" aria-label="{text(description)}">{"".join(layers)}</svg>'
        )

    def _top_left(self, cell: int) -> tuple[int, int]:
        """The x and y of a cell's top left corner."""
        row, column = divmod(cell, self._columns)
        return column * UNIT, row * UNIT

    def _places(self, vertices: Collection[int]) -> list[Cell]:
        """The row and column of each vertex that is not a helper, in reading order."""
        return [divmod(vertex, self._columns) for vertex in sorted(set(vertices)) if vertex < self.problem.visible]

    def _is_dark(self, scene: Scene, cell: int) -> bool:
        return self.shaded and cell in scene.known and self.problem.value(scene.known[cell]) == 1

    def _squares(self, scene: Scene) -> Iterator[str]:
        paths = {"open": "", "light": "", "dark": ""}
        for cell in self._cells:
            if self.shaded and cell not in scene.known:
                style = "open"
            elif self._is_dark(scene, cell):
                style = "dark"
            else:
                style = "light"
            x, y = self._top_left(cell)
            paths[style] += f"M{x} {y}{SQUARE}"
        for style, path in paths.items():
            yield _path(style, path)

    def _rulers(self) -> Iterator[str]:
        yield '<g class="ruler">'
        for column in range(self._columns):
            yield f'<text x="{column * UNIT + HALF}" y="-8">{column + 1}</text>'
        for row in range(self._rows):
            yield f'<text x="-8" y="{row * UNIT + HALF}">{row + 1}</text>'
        yield "</g>"

    def _outline(self, cells: Collection[int], style: str) -> str:
        places = self._places(cells)
        inside = set(places)
        path = ""
        for row, column in places:
            for (down, right), side in SIDES.items():
                if (row + down, column + right) not in inside:
                    path += f"M{column * UNIT} {row * UNIT}{side}"
        return _path(style, path)

    def _room_borders(self) -> str:
        path = ""
        for earlier, cell in sorted(self.problem.markings.borders):
            x, y = self._top_left(cell)
            side = TOP_SIDE if earlier == cell - self._columns else LEFT_SIDE
            path += f"M{x} {y}{side}"
        return _path("room", path)

    def _assumption(self, cell: int) -> str:
        x, y = self._top_left(cell)
        return f'<rect class="assumed" x="{x + 2}" y="{y + 2}" width="16" height="16" rx="2"/>'

    def _separator(self, scene: Scene) -> Iterator[str]:
        """A line with a post in each of the separator's cells. It is dashed where it passes through the gap."""
        if scene.gap is None:
            gap = None
            places = self._places(scene.separator)
        else:
            gap = divmod(scene.gap, self._columns)
            places = self._places([*scene.separator, scene.gap])
        solid = ""
        dashed = ""
        for stroke in strokes(places, gap, (self._rows, self._columns), self._wraps):
            row, column = stroke.start
            line = f"M{column * UNIT + HALF} {row * UNIT + HALF}l{stroke.right * UNIT:g} {stroke.down * UNIT:g}"
            if stroke.touches_gap:
                dashed += line
            else:
                solid += line
        yield _path("wall", solid)
        yield _path("wall gap", dashed)
        for row, column in places:
            yield self._post(scene, row * self._columns + column)

    def _post(self, scene: Scene, cell: int) -> str:
        """A post is a dot, or a ring if something is written in its cell."""
        style = "post"
        radius = 3.0
        if cell in scene.letters or cell in self.problem.markings.clues:
            style += " dark" if self._is_dark(scene, cell) else " light"
            radius = 5.8
        if cell == scene.gap:
            style += " gap"
        x, y = self._top_left(cell)
        return f'<circle class="{style}" cx="{x + HALF}" cy="{y + HALF}" r="{radius:g}"/>'

    def _writing(self, scene: Scene) -> Iterator[str]:
        """Each cell's clue or number, and its mark, which moves aside if the cell has both."""
        for cell in self._cells:
            if not self.shaded and cell in scene.known:
                clue = str(self.problem.value(scene.known[cell]))
            else:
                clue = self.problem.markings.clues.get(cell, "")
            if clue:
                yield self._clue(scene, cell, clue)
            mark = "?" if cell in scene.questions else scene.letters.get(cell)
            if mark is not None:
                yield self._mark(scene, cell, mark, aside=bool(clue))

    def _clue(self, scene: Scene, cell: int, clue: str) -> str:
        style = "clue"
        if self._is_dark(scene, cell):
            style += " pale"
        if cell in self.faint_cells:
            style += " faint"
        x, y = self._top_left(cell)
        size = min(LARGEST_CLUE_FONT, CLUE_FONT_TIMES_LENGTH / len(clue))
        return f'<text class="{style}" x="{x + HALF}" y="{y + HALF}" font-size="{size:.1f}">{text(clue)}</text>'

    def _mark(self, scene: Scene, cell: int, mark: str, aside: bool) -> str:
        style = "mark aside" if aside else "mark"
        if self._is_dark(scene, cell):
            style += " pale"
        x, y = self._top_left(cell)
        right, down = (16, 5) if aside else (HALF, HALF)
        return f'<text class="{style}" x="{x + right}" y="{y + down}">{mark}</text>'

    def _corner_clues(self) -> Iterator[str]:
        for corner, clue in self.problem.markings.corner_clues.items():
            row, column = corner
            style = "clue faint" if corner in self.faint_corners else "clue"
            yield f'<circle class="light" cx="{column * UNIT}" cy="{row * UNIT}" r="4.6"/>'
            yield f'<text class="{style}" x="{column * UNIT}" y="{row * UNIT}" font-size="7">{text(clue)}</text>'


def _path(style: str, commands: str) -> str:
    """A path element, or nothing if there is nothing to draw."""
    return f'<path class="{style}" d="{commands}"/>' if commands else ""
