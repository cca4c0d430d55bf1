"""Lazy connectivity for the relaxation, which has no variables for edges: its cuts are sets of vertices."""

from collections.abc import Iterator

from ....flat.constraints import Connected
from ....flat.problem import Colouring
from ...encode.variables import Variables
from .inequalities import Inequality, at_least


def violated_cuts(variables: Variables, colouring: Colouring) -> Iterator[Inequality]:
    """If a component and a vertex beyond it both have the colour, so does some vertex of a separator between them."""
    problem = variables.problem
    for colour, position in problem.connected_colours.items():
        components = Connected(colour).components(colouring, problem.neighbours)
        for component in components if len(components) > 1 else ():
            around = {v for u in component for v in problem.neighbours[u]}.difference(component)
            for region in problem.components(set(range(problem.vertices)).difference(component, around)):
                beyond = next((vertex for vertex in region if colouring[vertex] == colour), None)
                if beyond is None:
                    continue
                separator = {v for u in region for v in problem.neighbours[u]}.intersection(around)
                clause = [variables.literal(vertex, colour) for vertex in sorted(separator)]
                clause += [-variables.literal(beyond, colour), -variables.literal(component[0], colour)]
                anchors = {"inside": ("vertex", beyond), "outside": ("vertex", component[0])}
                reason = {"rule": "cut", "constraint": position, "side": sorted(region), **anchors}
                yield at_least(((literal, 1) for literal in clause), 1, ("clause", clause, reason), variables.true)
