"""Vertex separators that a colouring violates, for a solver that has no variables for the edges."""

from collections.abc import Iterator
from typing import NamedTuple

from ..constraints import Connected
from ..problem import Colouring, Problem


class Separator(NamedTuple):
    """If the vertices inside and outside both have the colour, so does one of its own `vertices`."""

    colour: int
    inside: int
    outside: int
    vertices: list[int]
    side: list[int]
    """All that it cuts off with the vertex inside."""


def violated_separators(problem: Problem, colour: int, colouring: Colouring) -> Iterator[Separator]:
    """For each component, each set of its neighbours that parts it from the colour elsewhere. None if it is alone."""
    components = Connected(colour).components(colouring, problem.neighbours)
    if len(components) < 2:
        return
    open_to_it = {vertex for vertex in range(problem.vertices) if colour in problem.domain(vertex)}
    for component in components:
        around = {v for u in component for v in problem.neighbours[u] if v in open_to_it}.difference(component)
        for side in problem.components(open_to_it.difference(component, around)):
            inside = next((vertex for vertex in side if colouring[vertex] == colour), None)
            if inside is not None:
                vertices = around.intersection(v for u in side for v in problem.neighbours[u])
                yield Separator(colour, inside, component[0], sorted(vertices), sorted(side))
