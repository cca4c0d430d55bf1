"""A problem and its solutions as one matplotlib figure: a caption above rows of panels."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ..flat.grid import Shape
from ..flat.origin import Published
from ..flat.problem import Problem, Solution
from .board_panel import board_inches, draw_board, fill_of, symbols_of
from .chosen import Chosen, chosen_in, key_to_letters
from .chosen_panel import colours_of, draw_on_board, draw_on_graph
from .graph_panel import MOST_VERTICES, draw_graph, drawn_vertices, graph_inches
from .image_files import as_svg, save
from .palette import INK, PAPER, THIN_LINE, tint_of_value
from .style import differing, flat, named_values, one_line, style_of

__all__ = ["as_svg", "can_draw", "draw", "draw_diagrams", "save"]

MOST_PANELS = 12
MOST_PANELS_ACROSS = 4
CAPTION_INCHES = 0.35
KEY_ROW_INCHES = 0.24
KEY_CHARACTER_INCHES = 0.075
MOST_KEY_ENTRIES = 26
LONGEST_KEY_ENTRY = 30

Key = list[tuple[str, str | None]]
"""Each entry's words, and the colour of its swatch if it has one."""


def can_draw(problem: Problem) -> bool:
    return _shape(problem) is not None or drawn_vertices(problem) <= MOST_VERTICES


def _shape(problem: Problem) -> Shape | None:
    return problem.legend.scene.shape if problem.legend.scene else problem.shape


def draw(
    problem: Problem,
    solutions: Sequence[Solution],
    caption: str = "",
    *,
    pieces: bool = False,
    marked: frozenset[int] = frozenset(),
) -> Figure:
    """Draw a panel for each of the first solutions, or one of the bare problem if there are none.

    With `pieces`, each component of a board's black cells has its own colour. The `marked` vertices get a frame.
    """
    if (puzzle := problem.origin.puzzle) and puzzle.has_own_look:
        return draw_diagrams(puzzle.solved(solutions[:MOST_PANELS]), caption)
    shown = [replace(each, marked=each.marked | marked) for each in _panels(problem, solutions[:MOST_PANELS])]
    shape = _shape(problem)
    width, height = board_inches(shape) if shape else graph_inches(drawn_vertices(problem))
    key = _key(problem, shown[0]) if solutions else []
    figure, panels = _empty_panels(len(shown), width, height, caption, key)
    for axes, chosen in zip(panels, shown, strict=True):
        if shape:
            draw_board(axes, problem, shape, chosen.values, chosen.marked, tint_components=pieces)
            draw_on_board(axes, problem, shape, chosen)
        else:
            draw_on_graph(axes, problem, draw_graph(axes, problem, chosen.values, chosen.marked), chosen)
    return figure


def draw_diagrams(diagrams: Sequence[Published], caption: str = "") -> Figure:
    figure, panels = _empty_panels(len(diagrams), *board_inches(diagrams[0].extent()), caption, key=[])
    for axes, diagram in zip(panels, diagrams, strict=True):
        diagram.draw(axes)
    return figure


def _panels(problem: Problem, solutions: Sequence[Solution]) -> list[Chosen]:
    if not solutions:
        return [Chosen(None, [])]
    if problem.legend.scene is not None:
        return chosen_in(problem.legend.scene, solutions)
    marked = frozenset(differing(solutions))
    return [Chosen(flat(solution), [], marked) for solution in solutions]


def _key(problem: Problem, chosen: Chosen) -> Key:
    """What the colours, the lines and the letters stand for, where the picture does not say."""
    names, style = named_values(problem), style_of(problem)
    key: Key = []
    if _shape(problem) is None:
        key += [(name, tint_of_value(value, names)) for value, name in names.items()]
    elif style == "shading" and (symbols := symbols_of(problem)):
        key += [(f"{symbol} {names[value]}", None) for value, symbol in symbols.items()]
    else:
        key += [(name, fill_of(style, names, value)) for value, name in names.items()]
    for layer, colour in zip(chosen.layers, colours_of(problem, chosen.layers), strict=True):
        if len(chosen.layers) > 1 and (layer.kind == "edges" or _shape(problem) is not None):
            key.append((one_line(layer.name), colour))
        key += [(entry, None) for entry in key_to_letters(layer)]
    return [(words[:LONGEST_KEY_ENTRY], colour) for words, colour in key[:MOST_KEY_ENTRIES]]


def _draw_key(figure: Figure, key: Key, columns: int) -> None:
    swatches = [Patch(facecolor=colour or "none", edgecolor=THIN_LINE if colour else "none") for _, colour in key]
    has_swatches = any(colour for _, colour in key)
    legend = figure.legend(
        swatches,
        [""] * len(key),
        loc="lower center",
        ncols=columns,
        frameon=False,
        fontsize=9,
        handlelength=1 if has_swatches else 0,
        handletextpad=0.5 if has_swatches else 0,
        columnspacing=1,
    )
    for text, (words, _) in zip(legend.get_texts(), key, strict=True):  # as labels, $ and _ would have a meaning
        text.set(text=words, parse_math=False, color=INK)


def _empty_panels(count: int, width: float, height: float, caption: str, key: Key) -> tuple[Figure, list[Axes]]:
    """Make a figure with this many panels, each of this size in inches, and list them in reading order."""
    across = min(count, MOST_PANELS_ACROSS)
    down = ceil(count / across)
    caption_height = CAPTION_INCHES if caption else 0
    entry_width = KEY_CHARACTER_INCHES * (5 + max((len(words) for words, _ in key), default=0))
    key_columns = max(1, int(across * width / entry_width))
    key_height = KEY_ROW_INCHES * ceil(len(key) / key_columns)
    figure_height = down * height + caption_height + key_height
    figure = Figure(figsize=(across * width, figure_height), facecolor=PAPER)

    # Positions are fractions of the figure, from its bottom left corner. The panels lie from `foot` to `top`.
    foot, top = key_height / figure_height, 1 - caption_height / figure_height
    if key:
        _draw_key(figure, key, key_columns)
    if caption:
        figure.text(0.5, (1 + top) / 2, caption, ha="center", va="center", color=INK, parse_math=False)
    panels = []
    for number in range(count):
        row, column = divmod(number, across)
        left = column / across
        bottom = foot + (top - foot) * (1 - (row + 1) / down)
        axes = figure.add_axes((left, bottom, 1 / across, (top - foot) / down))
        axes.set_axis_off()
        panels.append(axes)
    return figure, panels
