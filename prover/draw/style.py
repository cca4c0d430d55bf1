"""How a problem's values and names are shown."""

from collections.abc import Sequence

from ..flat.grid import SHADES, Shape
from ..flat.markings import Style
from ..flat.problem import Problem, Solution
from .palette import GIVEN_FILL, INK, PAPER, are_everyday, tint_of_value

WHITE, BLACK = 0, 1
"""The values of a black-and-white board."""
LONGEST_SYMBOL = 3
GIVEN_PEARLS, ENTERED_PEARLS = "○●", "o#"


class Appearance:
    """What a cell of this problem's board looks like, for each value."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.style, self.names = problem, style_of(problem), named_values(problem)
        self.symbols = self._symbols()

    def _symbols(self) -> dict[int, str]:
        """The shortest beginnings that tell the named colours apart. Of two, the first is the bare board."""
        names = self.names
        if self.style == "shading":
            names = {} if are_everyday(names) else {value: names[value] for value in names if value == BLACK}
        for length in range(1, LONGEST_SYMBOL + 1):
            symbols = {value: name if name.isdecimal() else name[:length].capitalize() for value, name in names.items()}
            if len(set(symbols.values())) == len(symbols):
                return symbols
        return {}

    def given(self, vertex: int) -> int | None:
        """The value that the vertex must show, or None if its domain leaves a choice."""
        choices = set(map(self.problem.value, self.problem.domain(vertex)))
        return choices.pop() if len(choices) == 1 else None

    def fill(self, value: int | None, is_given: bool = False) -> str:
        if self.style == "shading" and not self.names:
            return INK if value == BLACK else PAPER
        if value is not None and (self.style == "colours" or (self.style == "shading" and are_everyday(self.names))):
            return tint_of_value(value, self.names)
        return GIVEN_FILL if is_given else PAPER

    def typed(self, value: int, is_given: bool = False, clue: str | None = None) -> str:
        if value == self.problem.legend.hole:
            return ""
        if self.style == "shading":
            return ("#" if value == BLACK else "") + one_line(clue or "") or "."
        if self.style == "pearls":
            return (GIVEN_PEARLS if is_given else ENTERED_PEARLS)[value]
        return shown(self.problem, value)


def board_of(problem: Problem) -> Shape | None:
    """None for a graph."""
    return problem.legend.scene.shape if problem.legend.scene else problem.shape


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
    chosen = {each.colour for each in problem.integers}.union(
        problem.legend.scene.chosen_colours if problem.legend.scene else ()
    )
    of_objects = {colour for yes in chosen for colour in (yes - 1, yes)}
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
