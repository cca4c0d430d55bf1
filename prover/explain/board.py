"""What a reader sees of a problem that is a board: its shape, its cells and their colours."""

from ..errors import InputError
from ..flat.analysis.grid import shape_of
from ..flat.grid import Shape
from ..flat.problem import Problem

MOST_CELLS = 2_500
NOT_A_BOARD = "explain draws boards, and this problem is not one"


def board_shape(problem: Problem) -> Shape:
    shape = shape_of(problem)
    if shape is None:
        raise InputError(NOT_A_BOARD)
    return shape


def board_cells(problem: Problem) -> list[int]:
    """The vertices that are neither helpers nor holes, in reading order."""
    return [cell for cell in range(problem.visible) if cell not in problem.legend.holes]


def palette(problem: Problem) -> list[int]:
    """The colours that a blank cell can take. Where several show the same value, only the first is one of them."""
    first_to_show: dict[int, int] = {}
    for colour in range(problem.colours):
        value = problem.value(colour)
        if value != problem.legend.hole:
            first_to_show.setdefault(value, colour)
    return list(first_to_show.values())


def given_colours(problem: Problem) -> dict[int, int]:
    """The colour of each vertex that has no choice."""
    given = {}
    for vertex in range(problem.vertices):
        domain = problem.domain(vertex)
        if len(domain) == 1:
            given[vertex] = domain[0]
    return given


def has_hidden_colours(problem: Problem) -> bool:
    """Can a cell take a colour that only looks like another?"""
    shown = {colour for colour in range(problem.colours) if problem.value(colour) != problem.legend.hole}
    hidden = shown - set(palette(problem))
    return any(not hidden.isdisjoint(problem.domain(cell)) for cell in range(problem.visible))


def printed_colours(problem: Problem) -> dict[int, int]:
    """The colours that the puzzle itself shows. A Nurikabe's domains also hold some that follow from its clues."""
    given = given_colours(problem)
    if not has_hidden_colours(problem):
        return given
    return {cell: colour for cell, colour in given.items() if cell in problem.markings.clues}
