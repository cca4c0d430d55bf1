"""The kernel of a plain colouring problem: the part of it that needs a solver.

A vertex with more colours than neighbours can always be coloured last, so it is peeled off, again and
again. A clique with too few colours is all that a refutation needs. Leaving clauses out needs no
reason, and the colouring that is put back together is checked like any other.
"""

from ...frozen import frozen
from ..problem import Colouring, Problem
from .cliques import large_clique
from .disequality import DisequalityGraph, disequality_graph, is_plain_colouring


@frozen
class Kernel:
    problem: Problem
    graph: DisequalityGraph
    vertices: set[int]
    peeled: list[int]
    """The vertices that were taken away, in order."""
    is_clique: bool = False
    """Is it only a clique with too few colours?"""

    def extend(self, colouring: Colouring) -> Colouring:
        """Colour the peeled vertices, given a colouring that is right on the kernel."""
        colours = dict(enumerate(colouring))
        for vertex in self.peeled:
            del colours[vertex]
        for vertex in reversed(self.peeled):
            taken = {colours.get(other) for other in self.graph[vertex]}
            colours[vertex] = next(colour for colour in self.problem.domain(vertex) if colour not in taken)
        return tuple(colours[vertex] for vertex in range(len(colouring)))


def kernel_of(problem: Problem) -> Kernel | None:
    """None unless the problem is plain colouring."""
    if not is_plain_colouring(problem):
        return None
    graph = disequality_graph(problem)
    clique = large_clique(graph)
    if len({colour for vertex in clique for colour in problem.domain(vertex)}) < len(clique):
        return Kernel(problem, graph, set(clique), [], is_clique=True)
    spare_colours = [len(problem.domain(vertex)) - len(others) for vertex, others in enumerate(graph)]
    peeled = [vertex for vertex, spare in enumerate(spare_colours) if spare > 0]
    for vertex in peeled:  # it grows as we go
        for other in graph[vertex]:
            spare_colours[other] += 1
            if spare_colours[other] == 1:
                peeled.append(other)
    return Kernel(problem, graph, set(range(problem.vertices)).difference(peeled), peeled)
