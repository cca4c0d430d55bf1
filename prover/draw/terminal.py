"""Solutions as lines of text: a board as its picture, and a graph as lists."""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from string import ascii_uppercase

from ..flat.origin import Published
from ..flat.problem import Problem, Solution
from .board import board_picture, cells_at
from .characters import as_text
from .chosen import Chosen, Layer, chosen_in, integers_in, key_to_letters, leaps, walk_of
from .shapes import Polygons
from .style import Appearance, board_of, component_numbers, flat, one_line, printable

INDENT = "  "
LINE_WIDTH = 100
SLOT = "\1"
ANSI_COLOURS = (196, 33, 34, 208, 129, 37, 199, 142, 94, 63, 244, 45)
"""These are numbers in the terminal's palette of 256 colours."""


def draw(problem: Problem, solutions: Sequence[Solution]) -> list[str]:
    """Draw each solution between blank lines. If there are two, the vertices where they differ are in brackets."""
    return between_blank_lines(_drawings(problem, solutions)) + key(problem)


def draw_one(problem: Problem, solution: Solution) -> list[str]:
    return _drawings(problem, [solution])[0]


def stencil(problem: Problem) -> Callable[[Solution], list[str]]:
    """A quicker `draw_one`, for a listing. If only the cells' values change, it fills them into one picture."""
    shape, puzzle, look = problem.shape, problem.origin.puzzle, Appearance(problem)
    if shape is None or problem.legend.scene or (puzzle and puzzle.has_own_look):
        return partial(draw_one, problem)
    vertices = [vertex for vertex in range(problem.visible) if vertex not in problem.legend.holes]
    frames: dict[int, str] = {}

    @cache
    def typed(vertex: int, value: int) -> str:
        return look.typed(value, look.given(vertex) is not None, problem.markings.clues.get(vertex))

    def filled_in(solution: Solution) -> list[str]:
        values = flat(solution)
        texts = tuple([typed(vertex, values[vertex]) for vertex in vertices])
        width = max(map(len, texts), default=1)
        if width not in frames:
            picture = board_picture(problem, shape, Chosen(values, []))
            slots = Polygons(cells_at(vertices, shape), typed=SLOT * width)
            lines = _indented(as_text(picture._replace(shapes=[*picture.shapes, slots])))
            frames[width] = "\n".join(lines).replace("%", "%%").replace(SLOT * width, f"%{width}s")
        return (frames[width] % texts).split("\n")

    return filled_in


def between_blank_lines(drawings: Sequence[Sequence[str]]) -> list[str]:
    lines = [""]
    for drawing in drawings:
        lines += [*drawing, ""]
    return lines


def draw_diagram(diagram: Published) -> list[str]:
    text = textwrap.dedent("\n".join(as_text(diagram.picture())))
    return _indented(text.strip("\n").split("\n"))


def key(problem: Problem) -> list[str]:
    """A line that says what a board's symbols stand for, if its colours have names of their own."""
    look = Appearance(problem)
    entries = [f"{look.typed(value)} is {name}" for value, name in look.names.items()]
    return ["key: " + ", ".join(entries)] if entries and board_of(problem) else []


def _drawings(problem: Problem, solutions: Sequence[Solution]) -> list[list[str]]:
    if (puzzle := problem.origin.puzzle) and puzzle.has_own_look:
        return list(map(draw_diagram, puzzle.solved(solutions)))
    if problem.markings.style == "literals":
        return [_literals(problem, solution) for solution in solutions]
    drawings = [_drawing(problem, chosen) for chosen in chosen_in(problem, solutions)]
    return [drawing + _equations(each) for drawing, each in zip(drawings, integers_in(problem, solutions), strict=True)]


def _equations(equations: Sequence[str]) -> list[str]:
    """A line breaks only between two of them."""
    text = ", ".join(each.replace(" ", SLOT) for each in equations)
    lines = textwrap.wrap(text, LINE_WIDTH - len(INDENT), break_on_hyphens=False, break_long_words=False)
    return [INDENT + line.replace(SLOT, " ") for line in lines]


def _literals(problem: Problem, solution: Solution) -> list[str]:
    """As solvers print a model. Those for OPB, whose variables are not bare numbers, end it with no 0."""
    literals = [("" if value else "-") + problem.vertex_name(vertex) for vertex, value in enumerate(flat(solution))]
    ending = ["0"] if problem.vertex_name(0).isdecimal() else []
    return [f"v {line}" for line in textwrap.wrap(" ".join(literals + ending), LINE_WIDTH - 2, break_on_hyphens=False)]


def _drawing(problem: Problem, chosen: Chosen) -> list[str]:
    """On a board, each group is drawn over the cells' colours. What cannot be drawn is listed."""
    shape = board_of(problem)
    if shape is None:
        lines = [] if chosen.values is None else _colour_classes(problem, chosen.values, chosen.marked)
        return lines + [line for layer in chosen.layers for line in _listed(problem, layer)]
    tours = {layer.name: walk_of(layer) for layer in chosen.layers if leaps(problem, shape, layer)}
    undrawn = {name for name, tour in tours.items() if tour is None}
    lines = []
    if chosen.values is not None and len(undrawn) == len(chosen.layers):
        lines += _indented(as_text(board_picture(problem, shape, Chosen(chosen.values, [], chosen.marked))))
    for layer in chosen.layers:
        if layer.name in undrawn:
            lines += _listed(problem, layer)
            continue
        if len(chosen.layers) > 1:
            lines.append(f"{INDENT}{one_line(layer.name)}:")
        lines += _indented(as_text(board_picture(problem, shape, replace(chosen, layers=[layer]))))
        if (tour := tours.get(layer.name)) and tour[0] == tour[-1]:
            lines.append(f"{INDENT}and back to 1")
        lines += _wrapped("pieces", ", ".join(key_to_letters(layer)))
    return lines


def _indented(lines: Sequence[str]) -> list[str]:
    return [line and INDENT + line for line in lines]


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


def _colour_classes(problem: Problem, values: Sequence[int], marked: Collection[int]) -> list[str]:
    """List the vertices of each colour, as in "colour 0: a b c". `io.solution_text` reads this form back."""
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
    return [INDENT + " ".join(texts[start : start + columns]) for start in range(0, len(texts), columns)]


def _coloured_letter(number: int) -> str:
    letter = ascii_uppercase[number % len(ascii_uppercase)]
    colour = ANSI_COLOURS[number % len(ANSI_COLOURS)]
    bold_in_colour = f"\x1b[1;38;5;{colour}m"
    reset = "\x1b[0m"
    return bold_in_colour + letter + reset
