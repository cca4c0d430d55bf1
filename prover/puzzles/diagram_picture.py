"""The picture of a puzzle, as a puzzle book would print it.

In the terminal, borders are light and the lines of an answer are heavy.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import cos, pi, sin

from ..draw.board import BORDER, HAIRLINE, corner_clues, edge_of, frames, in_corner, pearls
from ..draw.palette import AMONG_BLACK_CELLS, ANSWER, DIFFERENCE, GIVEN_FILL, INK, PAPER, THIN_LINE
from ..draw.shapes import (
    BLOCK,
    DOUBLE,
    HEAVY,
    LIGHT,
    NOTHING,
    SQUARE,
    Discs,
    Lines,
    Picture,
    Point,
    Polygons,
    Primitive,
    Spacing,
    Texts,
    halfway,
    on_board,
    plus,
    side_between,
)
from ..draw.style import GIVEN_PEARLS
from ..flat.grid import Cell
from .filled_board import FilledBoard
from .genre import Look
from .puzzle import MARGIN, Clues, Puzzle, written

LEAVES, LAMP, UNSETTLED = "#1a7f37", "#f5c518", "#fff3d6"
PEARL_FILLS = (PAPER, INK)
ARROWS = {None: "", (-1, 0): "↑", (1, 0): "↓", (0, -1): "←", (0, 1): "→"}
TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT = SQUARE
STAR = [(0.03 - radius * cos(n * pi / 5), radius * sin(n * pi / 5)) for n, radius in enumerate((0.42, 0.17) * 5)]
POLYGONS: dict[str, tuple[Sequence[Point], str]] = {
    "#": (SQUARE, INK),
    "◣": ([TOP_LEFT, BOTTOM_RIGHT, BOTTOM_LEFT], INK),
    "◢": ([TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT], INK),
    "◥": ([TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT], INK),
    "◤": ([TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT], INK),
    "▲": ([(-0.32, 0), (0.32, 0.36), (0.32, 0.1), (0.05, 0), (0.32, -0.1), (0.32, -0.36)], ANSWER),
    "★": (STAR, ANSWER),
}
"""For the symbols of a genre's look: their corners, from the middle of a cell, and their colours."""
DIAGONALS = {"╲": (TOP_LEFT, BOTTOM_RIGHT), "╱": (BOTTOM_LEFT, TOP_RIGHT)}
TRUNK = [(0.05, -0.06), (0.05, 0.06), (0.38, 0.08), (0.38, -0.08)]


def diagram_picture(diagram: FilledBoard) -> Picture:
    puzzle, look = diagram.puzzle, diagram.look
    clues, texts, sums = puzzle.clues, _texts(puzzle.clues, look), _sums(puzzle, look)
    has_outline = bool(diagram.borders or diagram.entries.drawn_borders or clues.rooms) or look.grid == "dashes"
    has_lines = bool(diagram.entries.lines) or any((y + x) % 1 for y, x in diagram.unsettled)
    every_gap = has_lines or bool(clues.dots or clues.corners) or look.grid in ("dashes", "dots")
    is_circled = look.numbers == "circled" and bool(texts)  # the parentheses take the place of padding
    is_padded = not is_circled and (bool(diagram.marked) or ((has_outline or every_gap) and "╱" not in look.symbols))
    spacing = Spacing(int(is_padded), 1, every_gap, centred=has_lines or is_circled or bool(sums))
    shapes = [
        *_grid(diagram),
        *_entries(diagram, texts),
        *_blocks(clues, sums),
        *(pearls([cell], PEARL_FILLS[value], GIVEN_PEARLS[value]) for cell, value in clues.pearls.items()),
        *_borders_and_lines(diagram, has_outline),
        *_clues(diagram, texts),
        *_marks(diagram, texts),
    ]
    written_in = [(0, 0), *texts, *sums]
    first = min(r for r, _ in written_in), min(c for _, c in written_in)
    return on_board(shapes, (puzzle.rows, puzzle.columns), spacing, first)


def _texts(clues: Clues, look: Look) -> dict[Cell, str]:
    """The clues that are written in cells, or beside the board."""
    texts = {cell: written(number) for cell, number in clues.numbers.items()}
    texts |= {cell: written(number) + ARROWS[direction] for cell, (direction, number) in clues.arrows.items()}
    for (r, c), runs in clues.runs.items():
        if MARGIN not in (r, c):
            texts[r, c] = written(*runs)
            continue
        for depth, number in enumerate(reversed(runs), 1):
            texts[(-depth, c) if r == MARGIN else (r, -depth)] = written(number)
    if look.numbers != "plain":  # a bare circle or black cell is the genre's own way to write a ?
        texts = {cell: text.replace("?", "") for cell, text in texts.items()}
    return texts


def _sums(puzzle: Puzzle, look: Look) -> dict[Cell, tuple[str, str]]:
    """If the blocks hold sums: what each has down and across. The margin is made of blocks then."""
    clues = puzzle.clues
    if look.symbols or not (clues.across or clues.down or clues.blocks):
        return {}
    margin = [(MARGIN, c) for c in range(puzzle.columns)] + [(r, MARGIN) for r in range(MARGIN, puzzle.rows)]
    return {
        cell: (str(clues.down.get(cell) or ""), str(clues.across.get(cell) or ""))
        for cell in [*margin, *sorted(clues.blocks)]
    }


def _grid(diagram: FilledBoard) -> Iterator[Primitive]:
    puzzle, look = diagram.puzzle, diagram.look
    ys, xs = [r - 0.5 for r in range(puzzle.rows + 1)], [c - 0.5 for c in range(puzzle.columns + 1)]
    yield Polygons(puzzle.cells, typed=NOTHING if look.grid == "lines" else "")
    yield Polygons(sorted(diagram.unsettled.intersection(puzzle.cells)), fill=UNSETTLED)
    if look.on_corners or "╱" in look.symbols:
        yield Discs([(y, x) for y in ys for x in xs], 0.06, fill=INK if look.grid == "dots" else None, typed=NOTHING)
    if look.grid in ("lines", "dashes"):
        segments = [((y, xs[0]), (y, xs[-1])) for y in ys] + [((ys[0], x), (ys[-1], x)) for x in xs]
        yield Lines(segments, stroke=THIN_LINE, width=HAIRLINE, dashed=look.grid == "dashes")


def _entries(diagram: FilledBoard, texts: dict[Cell, str]) -> Iterator[Primitive]:
    symbols, having = diagram.look.symbols, defaultdict(list)
    for cell, value in diagram.entries.cells.items():
        having[value].append(cell)
    for value, cells in having.items():
        symbol = symbols[value] if symbols else str(value)
        if not symbols:
            yield Texts([cell for cell in cells if texts.get(cell, "?") == "?"], symbol, fill=ANSWER)
        elif "o" in symbols:
            yield pearls(cells, PEARL_FILLS[value])
        elif symbol in POLYGONS:
            corners, colour = POLYGONS[symbol]
            yield Polygons(cells, corners, fill=colour, stroke=colour, width=0.01)
        elif symbol in DIAGONALS:
            start, end = DIAGONALS[symbol]
            yield Lines([(plus(cell, start), plus(cell, end)) for cell in cells], stroke=ANSWER, width=1 / 12)
        elif symbol == "○":
            yield pearls(cells, LAMP)
        if value or not diagram.entries.lines:
            yield Polygons(cells, typed=symbol)


def _blocks(clues: Clues, sums: dict[Cell, tuple[str, str]]) -> Iterator[Primitive]:
    yield Polygons(sorted(clues.blocks - sums.keys()), fill=INK, typed=BLOCK)
    yield Polygons(list(sums), fill=GIVEN_FILL, stroke=INK, width=1 / 40, typed=BLOCK)
    yield Lines([(plus(cell, TOP_LEFT), plus(cell, BOTTOM_RIGHT)) for cell in sums], stroke=INK, width=1 / 40)
    for cell, (down, across) in sums.items():
        if down or across:
            yield Texts([cell], down, size=0.33, offset=(0.24, -0.21), fill=INK)
            yield Texts([cell], across, size=0.33, offset=(-0.24, 0.21), fill=INK, typed=f"{down}\\{across}")


def _borders_and_lines(diagram: FilledBoard, has_outline: bool) -> Iterator[Primitive]:
    puzzle, look, entries = diagram.puzzle, diagram.look, diagram.entries
    is_among_black = "#" in look.symbols and any(entries.cells.values())
    printed = [side_between(*pair) for pair in sorted(diagram.borders)]
    drawn = [side_between(*pair) for pair in sorted(entries.drawn_borders - diagram.borders)]
    if look.grid in ("lines", "dashes"):
        edge = edge_of((puzzle.rows, puzzle.columns))
        yield Lines(edge, stroke=INK, width=BORDER, typed=LIGHT if has_outline else None)
    yield Lines(printed, stroke=AMONG_BLACK_CELLS if is_among_black else INK, width=BORDER, typed=LIGHT)
    yield Lines(drawn, stroke=ANSWER, width=1 / 13, typed=LIGHT)
    marked = [side for side in printed + drawn if halfway(*side) in diagram.marked]
    yield Lines(marked, stroke=DIFFERENCE, width=1 / 11, bracketed=True)

    alike = defaultdict(list)
    for pair, number in entries.lines.items():
        start, end = diagram.ends_of(pair)
        sideways = end[1] - start[1], end[0] - start[0]
        for shift in (0,) if number == 1 else (-0.11, 0.11):
            segment = plus(start, sideways, shift), plus(end, sideways, shift)
            alike[halfway(start, end) in diagram.marked, HEAVY if number == 1 else DOUBLE].append(segment)
    width = 1 / 13 if look.grid == "none" else 1 / 8
    for (is_marked, weight), segments in sorted(alike.items()):
        yield Lines(
            segments, stroke=DIFFERENCE if is_marked else ANSWER, width=width, typed=weight, bracketed=is_marked
        )


def _clues(diagram: FilledBoard, texts: dict[Cell, str]) -> Iterator[Primitive]:
    clues, style, symbols = diagram.puzzle.clues, diagram.look.numbers, diagram.look.symbols
    if style == "on black":
        yield Polygons(list(texts), fill=INK)
    elif style == "circled":
        yield Discs(list(texts), 0.42, fill=PAPER, stroke=INK)
    for cell, text in texts.items():
        value = diagram.entries.cells.get(cell)
        if text == "?" and value and not symbols:
            continue  # the number that is entered takes its place
        shading = symbols[value] if symbols and value else ""
        colour = PAPER if style == "on black" or shading == "#" else INK
        yield in_corner([cell], text, colour) if clues.rooms else Texts([cell], text, fill=colour)
        typed = ("?" if cell in diagram.unsettled else shading) + text
        yield Polygons([cell], typed=f"({typed or ' '})" if style == "circled" else typed or "■")
    for (y, x), value in clues.dots.items():
        yield Discs([(y / 2, x / 2)], 0.17, fill=PEARL_FILLS[value], stroke=INK, typed=GIVEN_PEARLS[value])
    yield Polygons(sorted(clues.trees), TRUNK, fill=INK, typed="♣")
    yield Discs([plus(tree, (-0.1, 0)) for tree in sorted(clues.trees)], 0.27, fill=LEAVES)
    yield from corner_clues({corner: written(number) for corner, number in clues.corners.items()})


def _marks(diagram: FilledBoard, texts: dict[Cell, str]) -> Iterator[Primitive]:
    """A marked border or line has its colour already."""
    strokes = {halfway(*pair) for pair in diagram.borders | diagram.entries.drawn_borders} | diagram.lines.keys()
    points = diagram.marked - strokes
    cells = {(y, x) for y, x in points if y % 1 == x % 1 == 0}
    yield frames(sorted(cells))
    yield Discs(sorted(points - cells), 0.33, stroke=DIFFERENCE, width=1 / 14, bracketed=True)
    clues = diagram.puzzle.clues
    taken = {*texts, *clues.pearls, *clues.trees, *((y / 2, x / 2) for y, x in clues.dots)}
    yield Texts(sorted(diagram.unsettled.difference(clues.numbers)), "?", size=0.36, fill=DIFFERENCE)
    yield Polygons(sorted(diagram.unsettled - taken), typed="?")
