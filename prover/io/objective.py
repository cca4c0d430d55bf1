"""What a user asks to minimise or maximise: the vertices of a colour, or else the problem's own objective."""

from collections.abc import Iterable

from ..errors import InputError
from ..flat.objective import Objective
from ..flat.problem import Problem
from .givens import colours_named


def chosen_objective(
    problem: Problem, colour: int | str | None, vertices: Iterable[int]
) -> tuple[Objective, list[int] | None]:
    """The objective, and the colours that it counts, if any. `vertices` are the non-helpers, in the order wanted."""
    if colour is not None:
        colours = colours_named(colour, problem) if isinstance(colour, str) else problem.colours_called(colour)
        return Objective(tuple((vertex, each, 1) for vertex in vertices for each in colours)), colours
    if problem.objective is None:
        raise InputError("say which colour to count, with --colour C, or give the problem an objective")
    return problem.objective, None
