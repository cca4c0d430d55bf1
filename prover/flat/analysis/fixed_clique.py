"""Breaking the symmetry among colours by giving them, in order, to the vertices of a clique."""

from ..problem import Problem
from .cliques import large_clique
from .disequality import disequality_graph
from .symmetry import interchangeable_colours


def with_clique_fixed(problem: Problem) -> Problem:
    """It loses solutions, but keeps a renaming of each.

    Vertices of a clique that are open only to interchangeable colours all differ, so some renaming gives them the
    first few. That renaming need touch no colour beyond the highest that the solution uses.
    """
    colours = interchangeable_colours(problem)
    if len(colours) < 2 or not problem.differs:
        return problem
    clique = [vertex for vertex in large_clique(disequality_graph(problem)) if list(problem.domain(vertex)) == colours]
    return problem.narrowed({vertex: [colour] for vertex, colour in zip(clique, colours, strict=False)})
