"""A problem and its solutions as one picture: a caption, rows of panels and a key."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, inf
from pathlib import Path

from ..flat.problem import Problem, Solution
from ..run.files import write_whole
from .board import board_picture
from .chosen import Chosen, chosen_in, colours_of, integers_in, key_to_letters
from .graph import MOST_VERTICES, drawn_vertices, graph_picture, spread_out
from .palette import INK, PAPER, THIN_LINE, tint_of_value
from .shapes import SQUARE, Picture, Polygons, Primitive, Texts, moved, plus
from .style import Appearance, board_of, one_line
from .svg import as_svg

MOST_PANELS, MOST_PANELS_ACROSS = 12, 4
MOST_KEY_ENTRIES, LONGEST_KEY_ENTRY = 26, 30
MOST_INTEGERS = 400
FONT_POINTS = 9.5
CHARACTER_WIDTH, CAPTION_HEIGHT, KEY_ROW_HEIGHT = 0.6, 2.6, 1.8
"""In sizes of the font."""

Key = Sequence[tuple[str, str | None]]
"""Each entry's words, and the colour of its swatch if it has one."""


def can_draw(problem: Problem) -> bool:
    return board_of(problem) is not None or drawn_vertices(problem) <= MOST_VERTICES


def draw(
    problem: Problem,
    solutions: Sequence[Solution],
    caption: str = "",
    *,
    pieces: bool = False,
    marked: frozenset[int] = frozenset(),
) -> Picture:
    """Draw a panel for each of the first solutions, or one of the bare problem if there are none.

    With `pieces`, each component of a board's black cells has its own colour. The `marked` vertices get a frame.
    """
    if (puzzle := problem.origin.puzzle) and puzzle.has_own_look:
        return side_by_side([each.picture() for each in puzzle.solved(solutions[:MOST_PANELS])], caption)
    found = chosen_in(problem, solutions[:MOST_PANELS]) or [Chosen(None, [])]
    shown = [replace(each, marked=each.marked | marked) for each in found]
    if shape := board_of(problem):
        panels = [board_picture(problem, shape, chosen, pieces=pieces) for chosen in shown]
    else:
        layout = spread_out(problem)
        panels = [graph_picture(problem, layout, chosen) for chosen in shown]
    key = (
        [*_key(problem, shown[0]), *((each, None) for each in integers_in(problem, solutions)[0])] if solutions else []
    )
    return side_by_side(panels, caption, key[:MOST_INTEGERS])


def save(picture: Picture, path: Path) -> None:
    """Write it in the format that the file's extension names."""
    if path.suffix.lower() == ".svg":
        write_whole(path, f"{as_svg(picture)}\n".encode())
    else:
        from . import image_files

        image_files.save(image_files.figure_of(picture), path)


def _key(problem: Problem, chosen: Chosen) -> Key:
    """What the colours, the lines and the letters stand for, where the picture does not say."""
    look, is_board = Appearance(problem), board_of(problem) is not None
    key: list[tuple[str, str | None]] = []
    if not is_board:
        key += [(name, tint_of_value(value, look.names)) for value, name in look.names.items()]
    elif look.style == "shading" and look.symbols:
        key += [(f"{symbol} {look.names[value]}", None) for value, symbol in look.symbols.items()]
    else:
        key += [(name, look.fill(value)) for value, name in look.names.items()]
    for layer, colour in zip(chosen.layers, colours_of(problem, chosen.layers), strict=True):
        if len(chosen.layers) > 1 and (layer.kind == "edges" or is_board):
            key.append((one_line(layer.name), colour))
        key += [(entry, None) for entry in key_to_letters(layer)]
    return [(words[:LONGEST_KEY_ENTRY], colour) for words, colour in key[:MOST_KEY_ENTRIES]]


def one_above_another(pictures: Sequence[Picture]) -> Picture:
    """They may be of any sizes. They stand at the left of one sheet, which has the scale of the widest."""
    widest = max(pictures, key=lambda picture: picture.size[1])
    height, width, shapes = 0.0, widest.size[1], list[Primitive]()
    for picture in pictures:
        shapes += [moved(shape, plus((height, 0), picture.top_left, -1)) for shape in picture.painted()]
        height += picture.size[0]
    return _on_paper(shapes, height, width, widest.scale)


def side_by_side(panels: Sequence[Picture], caption: str = "", key: Key = ()) -> Picture:
    """The panels are all of one size. They stand on white paper, which is wide enough for the words too."""
    (panel_height, panel_width), font = panels[0].size, FONT_POINTS / panels[0].scale
    across = min(len(panels), MOST_PANELS_ACROSS)
    entry_width = font * CHARACTER_WIDTH * (5 + max((len(words) for words, _ in key), default=0))
    width = max(across * panel_width, font * CHARACTER_WIDTH * (len(caption) + 2), entry_width if key else 0)

    top = font * CAPTION_HEIGHT if caption else 0
    shapes: list[Primitive] = [Texts([(top / 2, width / 2)], caption, font, inf, fill=INK)] if caption else []
    for number, panel in enumerate(panels):
        row, column = divmod(number, across)
        corner = top + row * panel_height, width / 2 + (column - across / 2) * panel_width
        shapes += [moved(shape, plus(corner, panel.top_left, -1)) for shape in panel.painted()]

    foot = top + ceil(len(panels) / across) * panel_height
    across = max(1, min(len(key), int(width / entry_width)))
    swatch = [(y * font, x * font) for y, x in SQUARE]
    for number, (words, colour) in enumerate(key):
        row, column = divmod(number, across)
        at = [(foot + (row + 0.4) * font * KEY_ROW_HEIGHT, width / 2 + (column - across / 2) * entry_width + font)]
        shapes.append(Polygons(at, swatch, fill=colour, stroke=colour and THIN_LINE, width=font / 10))
        shapes.append(Texts(at, words, font, inf, offset=(0, font if colour else 0), centred=False, fill=INK))

    height = foot + ceil(len(key) / across) * font * KEY_ROW_HEIGHT
    return _on_paper(shapes, height, width, panels[0].scale)


def _on_paper(shapes: Sequence[Primitive], height: float, width: float, scale: float) -> Picture:
    paper = Polygons([(0, 0)], [(0, 0), (0, width), (height, width), (height, 0)], fill=PAPER)
    return Picture([paper, *shapes], (0, 0), (height, width), scale)
