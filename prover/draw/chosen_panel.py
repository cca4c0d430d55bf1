"""Edges, tiles and regions in a figure, drawn over the panel of a board or of a graph."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.patches import Rectangle

from ..flat.grid import Shape
from ..flat.problem import Problem
from .board_panel import Pen
from .chosen import Chosen, Layer, Part, labels_of, strokes_of, walk_of
from .palette import DIFFERENCE, INK, PAPER, TINTS, line_colour, pale, tint
from .style import named_values, style_of

Point = tuple[float, float]
MOST_NUMBERED_STEPS = 400
SHIFT = 0.13  # of a cell, between the lines of one group and those of the next


def draw_on_board(axes: Axes, problem: Problem, shape: Shape, chosen: Chosen) -> None:
    pen = Pen.for_board(axes, shape)
    outlined = [layer for layer in chosen.layers if layer.kind != "edges"]
    joined = [layer for layer in chosen.layers if layer.kind == "edges"]
    is_alone = len(chosen.layers) == 1 and chosen.values is None
    for layer, colour in zip(chosen.layers, colours_of(problem, chosen.layers), strict=True):
        if layer.kind == "edges":
            shift = SHIFT * (joined.index(layer) - (len(joined) - 1) / 2)
            _draw_edges(pen, problem, shape, layer, colour, shift, number_steps=is_alone)
        else:
            depth = outlined.index(layer)
            if depth == 0 and chosen.values is None:
                _fill_parts(pen, shape, layer)
            _outline_parts(pen, shape, layer, colour, inset=0.1 * depth)
            _label_parts(pen, shape, layer, None if is_alone else colour, depth)


def colours_of(problem: Problem, layers: Sequence[Layer]) -> list[str]:
    """The colour of each group's lines. A board's first outlines are in ink, wherever that would show."""
    scene = problem.legend.scene
    colours = [line_colour(number, layer.name) for number, layer in enumerate(layers)]
    outlined = [number for number, layer in enumerate(layers) if layer.kind != "edges"]
    if outlined and scene is not None and scene.shape is not None and not _has_black_cells(problem):
        colours[outlined[0]] = INK
    return colours


def _has_black_cells(problem: Problem) -> bool:
    scene = problem.legend.scene
    return scene is not None and scene.coloured and style_of(problem) == "shading" and not named_values(problem)


def _draw_edges(
    pen: Pen, problem: Problem, shape: Shape, layer: Layer, colour: str, shift: float, *, number_steps: bool
) -> None:
    segments, colours, longest = [], [], 0
    for edge in layer.parts:
        strokes = list(strokes_of(problem, shape, edge))
        reach = 1.0 if len(strokes) == 1 else 0.8  # a stub ends just outside the board
        for r, c, down, right in strokes:
            x, y = c + 0.5 + shift, r + 0.5 + shift
            segments.append([(x, y), (x + reach * right, y + reach * down)])
            colours.append(DIFFERENCE if edge in layer.marked else colour)
            longest = max(longest, abs(down), abs(right))
    width = pen.cell_points / (8 if longest <= 1 else 20)
    if not number_steps:  # a pale rim keeps the line clear of whatever is beneath it
        _lines(pen.axes, segments, [PAPER], 1.6 * width, zorder=4.4)
    _lines(pen.axes, segments, colours, width, zorder=4.5)
    walk = walk_of(layer) if longest > 1 and number_steps else None
    if walk is not None and len(walk) <= MOST_NUMBERED_STEPS:
        for step, cell in enumerate(dict.fromkeys(walk), 1):
            pen.badge(divmod(cell, shape[1]), str(step), colour)


def _fill_parts(pen: Pen, shape: Shape, layer: Layer) -> None:
    """Copies of one piece share a tint, unless there is no other piece to tell them from."""
    pieces = {piece: number for number, piece in enumerate(layer.letters)}
    squares, fills = [], []
    for number, part in enumerate(layer.parts):
        for cell in part.places:
            y, x = divmod(cell, shape[1])
            squares.append(Rectangle((x, y), 1, 1))
            fills.append(tint(pieces[part.piece] if len(pieces) > 1 else number % len(TINTS)))
    pen.axes.add_collection(PatchCollection(squares, facecolors=fills, linewidths=0, alpha=0.6, zorder=2))


def _outline_parts(pen: Pen, shape: Shape, layer: Layer, colour: str, inset: float) -> None:
    width = pen.cell_points / 15
    outlines = [side for part in layer.parts for side in _sides(part, shape, inset)]
    _lines(pen.axes, outlines, [colour], width, zorder=4.2)
    marks = [side for part in layer.parts if part in layer.marked for side in _sides(part, shape, inset + 0.09)]
    _lines(pen.axes, marks, [DIFFERENCE], width, zorder=4.3)


def _sides(part: Part, shape: Shape, inset: float) -> Iterator[list[Point]]:
    """The outline of a tile or a region, so far inside its cells."""
    cells = [divmod(cell, shape[1]) for cell in part.places]
    inside = set(cells)
    for r, c in cells:
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            if (r + down, c + right) in inside:
                continue
            x, y = c + 0.5 + right * (0.5 - inset), r + 0.5 + down * (0.5 - inset)
            ends = []
            for along_down, along_right in ((right, down), (-right, -down)):
                reach = 0.5 + inset if (r + along_down, c + along_right) in inside else 0.5 - inset
                ends.append((x + along_right * reach, y + along_down * reach))
            yield ends


def _label_parts(pen: Pen, shape: Shape, layer: Layer, colour: str | None, depth: int) -> None:
    """With a colour, the labels are small and keep to a corner, since the middle of a cell is in use."""
    for part, label in zip(layer.parts, labels_of(layer, shape), strict=True):
        is_numbered = label != layer.letters.get(part.piece, "")
        for cell in part.places if is_numbered else part.places[:1]:
            if label and colour is None:
                pen.text_in_cell(divmod(cell, shape[1]), label, INK)
            elif label and colour is not None:
                pen.text_in_corner(divmod(cell, shape[1]), label, colour, at_top=depth % 2 == 0)


def draw_on_graph(axes: Axes, problem: Problem, positions: Mapping[int, Any], chosen: Chosen) -> None:
    """Chosen edges are thick. A region is a broad band of its own tint, along its edges and round its vertices."""
    joined = [layer for layer in chosen.layers if layer.kind == "edges"]
    for layer, colour in zip(chosen.layers, colours_of(problem, chosen.layers), strict=True):
        if layer.kind == "edges":
            segments = [[positions[place] for place in edge.places] for edge in layer.parts]
            colours = [DIFFERENCE if edge in layer.marked else colour for edge in layer.parts]
            width = 3.0 * (len(joined) - joined.index(layer))  # an earlier group shows on both sides of a later one
            _lines(axes, segments, colours, width, zorder=1.5)
            continue
        band = min(34.0, 250 / (len(positions) + 1) ** 0.5)
        for number, part in enumerate(layer.parts):
            segments = list(_bands(problem, set(part.places), positions))
            if part in layer.marked:
                _lines(axes, segments, [DIFFERENCE], band + 4, zorder=0.4)
            _lines(axes, segments, [pale(tint(number))], band, zorder=0.5)


def _bands(problem: Problem, region: Collection[int], positions: Mapping[int, Any]) -> Iterator[list[Point]]:
    for u in sorted(region):
        x, y = positions[u]
        yield [(x, y), (x + 0.001, y)]  # a line of no length would not be drawn
        yield from ([(x, y), positions[v]] for v in problem.neighbours[u] if v > u and v in region)


def _lines(axes: Axes, segments: Sequence[list[Point]], colours: Sequence[str], width: float, zorder: float) -> None:
    if segments:
        axes.add_collection(LineCollection(segments, colors=colours, linewidths=width, capstyle="round", zorder=zorder))
