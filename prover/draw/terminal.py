"""Solutions as lines of text."""

import textwrap
from collections import defaultdict
from collections.abc import Collection, Sequence
from string import ascii_uppercase

from ..flat.grid import Shape
from ..flat.markings import Style
from ..flat.origin import Published
from ..flat.problem import Problem, Solution
from ..flat.scene import Scene
from . import chosen_text
from .chosen import Chosen, Layer, chosen_in, key_to_letters, walk_of
from .ruled_board import ruled_lines
from .style import BLACK, component_numbers, differing, flat, named_values, one_line, printable, shown, style_of

__all__ = ["between_blank_lines", "draw", "draw_diagram", "draw_one", "draw_pieces", "key", "printable"]

INDENT = "  "
LINE_WIDTH = 100
ANSI_COLOURS = (196, 33, 34, 208, 129, 37, 199, 142, 94, 63, 244, 45)
"""These are numbers in the terminal's palette of 256 colours."""
GIVEN_PEARLS = ("○", "●")
ENTERED_PEARLS = ("o", "#")


def draw(problem: Problem, solutions: Sequence[Solution]) -> list[str]:
    """Draw each solution between blank lines. If there are two, the vertices where they differ are in brackets."""
    if (drawings := _in_its_genre(problem, solutions)) is not None:
        return between_blank_lines(drawings)
    if (scene := problem.legend.scene) is not None:
        drawings = [_scene(problem, scene, chosen) for chosen in chosen_in(scene, solutions)]
    else:
        marked = differing(solutions)
        drawings = [draw_one(problem, solution, marked) for solution in solutions]
    return between_blank_lines(drawings) + key(problem)


def between_blank_lines(drawings: Sequence[Sequence[str]]) -> list[str]:
    lines = [""]
    for drawing in drawings:
        lines += [*drawing, ""]
    return lines


def _in_its_genre(problem: Problem, solutions: Sequence[Solution]) -> list[list[str]] | None:
    """None unless it is a puzzle whose genre has a look of its own."""
    puzzle = problem.origin.puzzle
    return list(map(draw_diagram, puzzle.solved(solutions))) if puzzle and puzzle.has_own_look else None


def draw_diagram(diagram: Published) -> list[str]:
    return [(INDENT + line).rstrip() for line in diagram.text()]


def key(problem: Problem) -> list[str]:
    """A line that says what a board's symbols stand for, if its colours have names of their own."""
    scene = problem.legend.scene
    if (scene.shape if scene else problem.shape) is None:
        return []
    style = style_of(problem)
    entries = [f"{_cell_text(problem, style, -1, value)} is {name}" for value, name in named_values(problem).items()]
    return ["key: " + ", ".join(entries)] if entries else []


def draw_one(problem: Problem, solution: Solution, marked: Collection[int] = ()) -> list[str]:
    """Draw a board as rows of cells, and any other graph as its colour classes."""
    if drawings := _in_its_genre(problem, [solution]):
        return drawings[0]
    if (scene := problem.legend.scene) is not None:
        return _scene(problem, scene, *chosen_in(scene, [solution]))
    values = flat(solution)
    if problem.shape is None:
        return _colour_classes(problem, values, marked)
    return _board(problem, problem.shape, values, marked)


def _scene(problem: Problem, scene: Scene, chosen: Chosen) -> list[str]:
    """On a board, each group is drawn over the cells' colours. What cannot be drawn is listed."""
    drawings = [_drawn(problem, scene.shape, chosen, layer) if scene.shape else None for layer in chosen.layers]
    lines = []
    if chosen.values is not None and scene.shape is None:
        lines += _colour_classes(problem, chosen.values, chosen.marked)
    elif chosen.values is not None and scene.shape is not None and not any(drawings):
        lines += _board(problem, scene.shape, chosen.values, chosen.marked)
    for layer, drawing in zip(chosen.layers, drawings, strict=True):
        if drawing is None:
            lines += _listed(problem, layer)
            continue
        if len(chosen.layers) > 1:
            lines.append(f"{INDENT}{one_line(layer.name)}:")
        lines += [(INDENT + line).rstrip() for line in drawing]
        lines += _wrapped("pieces", ", ".join(key_to_letters(layer)))
    return lines


def _drawn(problem: Problem, shape: Shape, chosen: Chosen, layer: Layer) -> list[str] | None:
    texts = None
    if chosen.values is not None:
        style = style_of(problem)
        texts = [_cell_text(problem, style, cell, value) for cell, value in enumerate(chosen.values)]
    if layer.kind != "edges":
        return chosen_text.outlined(problem, shape, layer, texts, chosen.marked)
    if chosen_text.has_only_short_steps(problem, shape, layer):
        return chosen_text.joined_up(problem, shape, layer, texts, chosen.marked)
    return chosen_text.numbered(problem, shape, layer, texts, chosen.marked)


def _listed(problem: Problem, layer: Layer) -> list[str]:
    """Edges as a walk if they are one, as in "a - b - c", or else as pairs. Each region has a line."""
    name = one_line(layer.name)

    def names(places: Sequence[int]) -> list[str]:
        return [one_line(problem.vertex_name(place)) for place in places]

    if layer.kind != "edges":
        lines = []
        for number, part in enumerate(layer.parts, 1):
            text = ", ".join(names(part.places))
            lines += _wrapped(f"{name} {number}", f"[{text}]" if part in layer.marked else text)
        return lines
    walk = walk_of(layer)
    if walk is not None and not layer.marked:
        return _wrapped(name, " - ".join(names(walk)))
    pairs = {part: "-".join(names(part.places)) for part in layer.parts}
    texts = [f"[{text}]" if part in layer.marked else text for part, text in pairs.items()]
    return _wrapped(name, ", ".join(texts) or "none")


def _wrapped(heading: str, text: str) -> list[str]:
    opening = f"{INDENT}{heading}: "
    return textwrap.wrap(
        text,
        LINE_WIDTH,
        initial_indent=opening,
        subsequent_indent=" " * len(opening),
        break_on_hyphens=False,
        break_long_words=False,
    )


def _board(problem: Problem, shape: Shape, values: Sequence[int], marked: Collection[int]) -> list[str]:
    style = style_of(problem)
    texts = [_cell_text(problem, style, cell, value) for cell, value in enumerate(values)]
    width = max(map(len, texts))
    texts = [text.rjust(width) for text in texts]
    _, columns = shape
    if problem.markings.borders or problem.markings.corner_clues:
        lines = ruled_lines(shape, problem.markings, _bracketed(texts, marked))
    elif marked:
        lines = _in_rows(_bracketed(texts, marked), columns, gap="")
    else:
        lines = _in_rows(texts, columns, gap=" ")
    return [INDENT + line for line in lines]


def _cell_text(problem: Problem, style: Style, cell: int, value: int) -> str:
    if value == problem.legend.hole:
        return ""
    if style == "shading":
        clue = printable(problem.markings.clues.get(cell, ""))
        if value == BLACK:
            return "#" + clue
        return clue if clue else "."
    if style == "pearls":
        is_given = len(problem.domain(cell)) == 1
        return GIVEN_PEARLS[value] if is_given else ENTERED_PEARLS[value]
    return shown(problem, value)


def _bracketed(texts: Sequence[str], marked: Collection[int]) -> list[str]:
    """Put the marked cells in brackets, and the others between spaces so that the columns still line up."""
    return [f"[{text}]" if cell in marked else f" {text} " for cell, text in enumerate(texts)]


def _in_rows(texts: Sequence[str], columns: int, gap: str) -> list[str]:
    return [gap.join(texts[start : start + columns]) for start in range(0, len(texts), columns)]


def _colour_classes(problem: Problem, values: Sequence[int], marked: Collection[int]) -> list[str]:
    """List the vertices of each colour, as in "colour 0: a b c". `formats.solution_text` reads this form back."""
    classes = defaultdict(list)
    for vertex, value in enumerate(values):
        name = printable(problem.vertex_name(vertex))
        classes[value].append(f"[{name}]" if vertex in marked else name)
    colour_names = problem.legend.colour_names
    names_have_spaces = any(" " in name for name in problem.legend.vertex_names)
    gap = ", " if names_have_spaces else " "
    lines = []
    for value, names in sorted(classes.items()):
        colour = one_line(colour_names[value]) if 0 <= value < len(colour_names) else f"colour {value}"
        lines += _wrapped(colour, gap.join(names))
    return lines


def draw_pieces(problem: Problem, solution: Solution) -> list[str]:
    """Draw each component of the black cells with a letter and a colour of its own."""
    numbers = component_numbers(problem, flat(solution))
    texts = [_coloured_letter(numbers[cell]) if cell in numbers else "." for cell in range(problem.visible)]
    columns = problem.shape[1] if problem.shape else len(texts)
    return [INDENT + line for line in _in_rows(texts, columns, gap=" ")]


def _coloured_letter(number: int) -> str:
    letter = ascii_uppercase[number % len(ascii_uppercase)]
    colour = ANSI_COLOURS[number % len(ANSI_COLOURS)]
    bold_in_colour = f"\x1b[1;38;5;{colour}m"
    reset = "\x1b[0m"
    return bold_in_colour + letter + reset
