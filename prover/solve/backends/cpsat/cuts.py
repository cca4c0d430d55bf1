"""Connectivity as vertex separators. CP-SAT has no lazy constraints, so they are added between its runs."""

from collections.abc import Iterator

from ....flat.constraints import Connected
from ....flat.problem import Colouring, Problem
from ....frozen import frozen


@frozen
class Cut:
    """If both ends have the colour, so does some vertex of the separator."""

    colour: int
    ends: tuple[int, int]
    separator: tuple[int, ...]


def violated_cuts(problem: Problem, colour: int, colouring: Colouring) -> Iterator[Cut]:
    """For each component, each set of its neighbours that parts it from the colour elsewhere. None if it is alone."""
    components = Connected(colour).components(colouring, problem.neighbours)
    if len(components) < 2:
        return
    open_to_it = {vertex for vertex in range(problem.vertices) if colour in problem.domain(vertex)}
    for component in components:
        around = {v for u in component for v in problem.neighbours[u] if v in open_to_it}.difference(component)
        for region in problem.components(open_to_it.difference(component, around)):
            beyond = next((vertex for vertex in region if colouring[vertex] == colour), None)
            if beyond is not None:
                inside = set(region)
                separator = sorted(vertex for vertex in around if not inside.isdisjoint(problem.neighbours[vertex]))
                yield Cut(colour, (min(component[0], beyond), max(component[0], beyond)), tuple(separator))
