"""What the terminal and the figures agree on."""

from collections.abc import Sequence

from ..flat.grid import SHADES
from ..flat.markings import Style
from ..flat.problem import Problem, Solution

WHITE, BLACK = 0, 1
"""The values of a black-and-white board."""


def style_of(problem: Problem) -> Style:
    """The style that the legend asks for. If it asks for none, two values are shaded, unless numbers name them."""
    legend = problem.legend
    if legend.scene is not None and not legend.scene.coloured:
        return "shading"
    has_two_values = _values_of_places(problem) <= {WHITE, BLACK}
    if problem.markings.style and (problem.markings.style != "pearls" or has_two_values):
        return problem.markings.style
    if any(name.isdecimal() for name in legend.colour_names):
        return "colours"
    return "shading" if has_two_values else "colours"


def _values_of_places(problem: Problem) -> set[int]:
    """What a cell or a vertex can show."""
    groups = problem.legend.scene.groups if problem.legend.scene else ()
    of_objects = {colour for group in groups for colour in (group.colour - 1, group.colour)}
    values = {problem.value(colour) for colour in range(problem.colours) if colour not in of_objects}
    return {value for value in values if value != problem.legend.hole}


def named_values(problem: Problem) -> dict[int, str]:
    """The names that a drawing has to explain, by value. Black, white and numbers explain themselves."""
    names, scene = problem.legend.colour_names, problem.legend.scene
    named = {value: one_line(names[value]) for value in sorted(_values_of_places(problem)) if 0 <= value < len(names)}
    is_plain = tuple(named.values()) == SHADES or all(name.isdecimal() for name in named.values())
    if is_plain or problem.markings.style or (scene is not None and not scene.coloured):
        return {}
    return named


def shown(problem: Problem, value: int) -> str:
    """What a cell shows for a value: its number, unless it is named by a number, or its number names another."""
    names = problem.legend.colour_names
    if 0 <= value < len(names) and (names[value].isdecimal() or str(value) in names):
        return one_line(names[value])
    return str(value)


def flat(solution: Solution) -> list[int]:
    """The value of each vertex in order, whether or not the solution is cut into rows."""
    if isinstance(solution, dict):
        raise TypeError("a solution of edges, tiles or regions is no list of values")
    values: list[int] = []
    for item in solution:
        if isinstance(item, list):
            values += item
        else:
            values.append(item)
    return values


def differing(solutions: Sequence[Solution]) -> set[int]:
    """The vertices to mark. If there are just two solutions, these are where they differ."""
    if len(solutions) != 2:
        return set()
    first, second = map(flat, solutions)
    return {vertex for vertex, (a, b) in enumerate(zip(first, second, strict=True)) if a != b}


def component_numbers(problem: Problem, values: Sequence[int]) -> dict[int, int]:
    """For each black cell, the number of its connected component."""
    black = [vertex for vertex, value in enumerate(values) if value == BLACK]
    return {vertex: number for number, component in enumerate(problem.components(black)) for vertex in component}


def printable(text: str) -> str:
    """A user's text, with no control character left to act on the terminal."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(each if each.isprintable() or each == "\n" else "\ufffd" for each in text)


def one_line(text: str) -> str:
    """A name cannot begin a line of its own, where it might pass for prover's words."""
    return printable(text).replace("\n", " ")
