"""The picture of a board: its markings, the values in its cells, and the edges, tiles and regions that are chosen."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from ..flat.grid import Cell, Shape
from ..flat.markings import Markings
from ..flat.problem import Problem
from .chosen import Chosen, Layer, colours_of, labels_of, leaps, segments_of, walk_of
from .palette import AMONG_BLACK_CELLS, ANSWER, DIFFERENCE, INK, PAPER, THIN_LINE, TINTS, pale, tint
from .shapes import (
    BLOCK,
    DOUBLE,
    LIGHT,
    NOTHING,
    Discs,
    Lines,
    Picture,
    Point,
    Polygons,
    Primitive,
    Segment,
    Spacing,
    Texts,
    moved,
    on_board,
    outline,
    plus,
    side_between,
)
from .style import Appearance, component_numbers, shown

BORDER, HAIRLINE = 1 / 15, 1 / 50
HATCHING = [((end, x), (x, end)) for end in (-0.5, 0.5) for x in (-0.25, 0, 0.25, -end)]
MOST_NUMBERED_STEPS = 400
SHIFT = 0.13
"""Between the lines of one group of edges and those of the next."""


def board_picture(problem: Problem, shape: Shape, chosen: Chosen, *, pieces: bool = False) -> Picture:
    """With no values, it shows the givens. With `pieces`, each component of the black cells has a tint of its own.

    The terminal can show one of the chosen layers at a time.
    """
    markings, look, padding = problem.markings, Appearance(problem), int(bool(chosen.marked))
    is_ruled = bool(markings.borders or markings.corner_clues) and not chosen.layers
    if any(layer.kind != "edges" for layer in chosen.layers):
        spacing, ruling = Spacing(1, 1, every_gap=True), LIGHT
    elif any(leaps(problem, shape, layer) for layer in chosen.layers):
        spacing, ruling = Spacing(1, 0), None
    elif chosen.layers:
        spacing, ruling = Spacing(padding, 3, every_gap=True, centred=True), None
    elif is_ruled:
        spacing, ruling = Spacing(1, 1, every_gap=bool(markings.corner_clues)), LIGHT
    else:
        spacing, ruling = Spacing(padding, 1 - padding), None

    shapes = list(_cells(problem, shape, look, chosen, pieces))
    fills, lines = _layers(problem, shape, chosen, shapes) if chosen.layers else ([], [])
    ink = AMONG_BLACK_CELLS if markings.borders and look.style == "shading" else INK
    shapes += [
        *fills,
        Lines(edge_of(shape, problem.legend.holes), stroke=ink, width=BORDER, typed=ruling),
        Lines(borders_of(markings, shape), stroke=ink, width=BORDER, typed=ruling if is_ruled else None),
        *lines,
        *cages(markings),
        *corner_clues(markings.corner_clues, is_typed=is_ruled),
        frames(cells_at(sorted(chosen.marked), shape)),
    ]
    return on_board(shapes, shape, spacing)


def _cells(problem: Problem, shape: Shape, look: Appearance, chosen: Chosen, pieces: bool) -> Iterator[Primitive]:
    components = component_numbers(problem, chosen.values) if pieces and chosen.values else {}
    clues, alike = problem.markings.clues, defaultdict(list)
    for vertex, value in enumerate(chosen.values or [None] * (shape[0] * shape[1])):
        alike[value, problem.domain(vertex), clues.get(vertex), components.get(vertex)].append(divmod(vertex, shape[1]))
    for (value, _, clue, component), cells in alike.items():
        given = look.given(cells[0][0] * shape[1] + cells[0][1])
        value, is_given = given if value is None else value, given is not None
        if value is not None and value == problem.legend.hole:
            hatching = [(plus(cell, start), plus(cell, end)) for cell in cells for start, end in HATCHING]
            yield Lines(hatching, stroke=THIN_LINE, width=1 / 30)
            yield Polygons(cells, typed=BLOCK if chosen.layers else "")
            continue
        fill = look.fill(value, is_given) if component is None else tint(component)
        yield squares(cells, fill, "." if value is None or not chosen.values else look.typed(value, is_given, clue))
        if look.style == "pearls" and value is not None:
            yield pearls(cells, INK if value else PAPER)
        elif value in look.symbols and look.style == "shading":
            yield from (pearls(cells, INK), Texts(cells, look.symbols[value], fill=PAPER, bold=is_given))
        elif value is not None and look.style != "shading":
            colour = ANSWER if look.style == "digits" and not is_given else INK
            yield Texts(cells, look.symbols.get(value, shown(problem, value)), fill=colour, bold=is_given)
        elif clue:
            yield Texts(cells, clue, fill=PAPER if fill == INK else INK)


# Edges, tiles and regions


def _layers(
    problem: Problem, shape: Shape, chosen: Chosen, ground: Sequence[Primitive]
) -> tuple[list[Primitive], list[Primitive]]:
    """The tints, which go beneath the board's own borders, and everything else."""
    typed = {cell: each.typed for each in ground if each.typed not in (None, BLOCK) for cell in each.at}
    beneath = {cell: text if text and chosen.values else "" for cell, text in typed.items()}
    joined = [layer for layer in chosen.layers if layer.kind == "edges"]
    outlined = [layer for layer in chosen.layers if layer.kind != "edges"]
    is_alone = len(chosen.layers) == 1 and chosen.values is None
    parts, edges = list[Primitive](), list[Primitive]()
    for layer, colour in zip(chosen.layers, colours_of(problem, chosen.layers), strict=True):
        if layer.kind == "edges":
            shift = SHIFT * (joined.index(layer) - (len(joined) - 1) / 2)
            shapes = _edges(problem, shape, layer, colour, beneath, is_alone)
            edges += [moved(each, (shift, shift)) for each in shapes] if shift else shapes
        else:
            parts += _parts(shape, layer, colour, beneath, None if is_alone else outlined.index(layer))
    return list(_tints(shape, outlined[0]) if outlined and chosen.values is None else ()), parts + edges


def _edges(
    problem: Problem, shape: Shape, layer: Layer, colour: str, beneath: Mapping[Point, str], is_alone: bool
) -> Iterator[Primitive]:
    """Where edges leap over cells, they are thin, and the steps of a tour are numbered."""
    is_leaping = leaps(problem, shape, layer)
    width = 1 / 20 if is_leaping else 1 / 8
    plain = list(segments_of(problem, shape, (edge for edge in layer.parts if edge not in layer.marked)))
    marked = list(segments_of(problem, shape, sorted(layer.marked, key=lambda edge: edge.places)))
    if not is_alone:  # a pale rim keeps the line clear of whatever is beneath it
        yield Lines(plain + marked, stroke=PAPER, width=1.6 * width)
    yield Lines(plain, stroke=colour, width=width, typed=None if is_leaping else LIGHT)
    yield Lines(marked, stroke=DIFFERENCE, width=width, typed=None if is_leaping else DOUBLE)
    yield Polygons([cell for cell, text in beneath.items() if not text], typed=NOTHING)
    if not is_leaping:
        return
    tour = cells_at(dict.fromkeys(walk_of(layer) or ()), shape)
    steps: dict[Point, str] = {cell: str(step) for step, cell in enumerate(tour, 1)}
    yield from _labelled({**dict.fromkeys(beneath, NOTHING), **steps}, beneath)
    yield Polygons([cell for edge in layer.marked for cell in cells_at(edge.places, shape)], bracketed=True)
    if is_alone and len(steps) <= MOST_NUMBERED_STEPS:
        yield Discs(tour, 0.27, fill=PAPER, stroke=colour)
        yield from (Texts([cell], step, size=0.3, room=0.66, fill=INK) for cell, step in steps.items())


def _tints(shape: Shape, layer: Layer) -> Iterator[Primitive]:
    """Copies of one piece share a tint, unless there is no other piece to tell them from."""
    pieces = {piece: number for number, piece in enumerate(layer.letters)}
    cells: dict[int, list[Cell]] = defaultdict(list)
    for number, part in enumerate(layer.parts):
        cells[pieces[part.piece] if len(pieces) > 1 else number % len(TINTS)] += cells_at(part.places, shape)
    return (squares(cells[number], pale(tint(number), 0.4)) for number in cells)


def _parts(
    shape: Shape, layer: Layer, colour: str, beneath: Mapping[Point, str], depth: int | None
) -> Iterator[Primitive]:
    """Outlines and labels. The depth counts earlier layers of outlines, and is None if nothing else is in the cells."""
    labels: dict[Point, str] = {}
    inset, sides, marks = 0.1 * (depth or 0), list[Segment](), list[Segment]()
    for part, label in zip(layer.parts, labels_of(layer, shape), strict=True):
        cells = cells_at(part.places, shape)
        sides += outline(cells, inset)
        labels.update(dict.fromkeys(cells, label))
        if part in layer.marked:
            marks += outline(cells, inset + 0.09)
            yield Polygons(cells, bracketed=True)
        labelled = cells[:1] if label == layer.letters.get(part.piece, "") else cells  # a number goes in every cell
        if label and depth is None:
            yield Texts(labelled, label, fill=INK)
        elif label:
            yield in_corner(labelled, label, colour, at_top=(depth or 0) % 2 == 0)
    yield from _labelled(labels, beneath)
    yield Lines(sides, stroke=colour, width=BORDER, typed=LIGHT)
    yield Lines(marks, stroke=DIFFERENCE, width=BORDER)


def _labelled(labels: Mapping[Point, str], beneath: Mapping[Point, str]) -> Iterator[Primitive]:
    """In the terminal, a label goes before the cell's own value."""
    alike = defaultdict(list)
    for cell, label in labels.items():
        alike[f"{label} {beneath.get(cell, '')}".strip()].append(cell)
    return (Polygons(cells, typed=text) for text, cells in alike.items())


# What the puzzles and the explanations draw too


def cells_at(vertices: Iterable[int], shape: Shape) -> tuple[Cell, ...]:
    return tuple([divmod(vertex, shape[1]) for vertex in vertices])


def squares(cells: Sequence[Point], fill: str, typed: str | None = None, lines: str = THIN_LINE) -> Polygons:
    return Polygons(cells, fill=fill, stroke=lines, width=HAIRLINE, typed=typed)


def pearls(cells: Sequence[Point], fill: str, typed: str | None = None) -> Discs:
    return Discs(cells, 0.34, fill=fill, stroke=INK, typed=typed)


def frames(cells: Sequence[Point], colour: str = DIFFERENCE, width: float = 1 / 14) -> Polygons:
    corners = ((-0.42, -0.42), (-0.42, 0.42), (0.42, 0.42), (0.42, -0.42))
    return Polygons(cells, corners, stroke=colour, width=width, bracketed=True)


def in_corner(cells: Sequence[Point], words: str, colour: str, *, at_top: bool = True) -> Texts:
    return Texts(cells, words, size=0.26, offset=(-0.28 if at_top else 0.24, -0.25), fill=colour, bold=True)


def edge_of(shape: Shape, holes: Collection[int] = frozenset()) -> Sequence[Segment]:
    if holes:
        return outline(cells_at((cell for cell in range(shape[0] * shape[1]) if cell not in holes), shape))
    bottom, right = shape[0] - 0.5, shape[1] - 0.5
    return list(pairwise([(-0.5, -0.5), (-0.5, right), (bottom, right), (bottom, -0.5), (-0.5, -0.5)]))


def borders_of(markings: Markings, shape: Shape) -> list[Segment]:
    return [side_between(divmod(u, shape[1]), divmod(v, shape[1])) for u, v in sorted(markings.borders)]


def corner_clues(clues: Mapping[Cell, str], colour: str = INK, *, is_typed: bool = True) -> Iterator[Primitive]:
    for cell, clue in clues.items():
        corner = [plus(cell, (-0.5, -0.5))]
        yield Discs(corner, 0.27, fill=PAPER, stroke=INK, width=1 / 40, typed=clue if is_typed else None)
        yield Texts(corner, clue, size=0.38, fill=colour)


def cages(markings: Markings) -> Iterator[Primitive]:
    """A cage's text stands on a patch of paper, which breaks its line."""
    for cells, text in markings.cages:
        yield Lines(outline(tuple(sorted(cells)), 0.1), stroke=INK, width=1 / 45, dashed=True)
        if text:
            right = 0.145 * len(text) - 0.42
            yield Polygons([min(cells)], ((-0.45, -0.45), (-0.45, right), (-0.2, right), (-0.2, -0.45)), fill=PAPER)
            yield Texts([min(cells)], text, size=0.22, offset=(-0.33, -0.44), centred=False, fill=INK)
