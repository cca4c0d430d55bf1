"""The part of a plain colouring problem that needs a solver.

A vertex with more colours than neighbours can always be coloured last, so it is left out, again and
again. A clique with too few colours is all that a refutation needs. Leaving clauses out needs no
reason, and the colouring that is put back together is checked like any other.
"""

from ..problem import Colouring, Problem
from ..structure.conflicts import conflict_graph, is_plain_colouring, large_clique


class Kernel:
    def __init__(self, problem: Problem, wanted: bool) -> None:
        self.problem = problem
        self.vertices: set[int] | None = None
        """None if the whole problem is to be encoded as it stands."""
        self.peeled: list[int] = []
        self.is_clique = False
        if not (wanted and is_plain_colouring(problem)):
            return
        self.graph = graph = conflict_graph(problem)
        clique = large_clique(graph)
        if len({colour for vertex in clique for colour in problem.domain(vertex)}) < len(clique):
            self.vertices, self.is_clique = set(clique), True
            return
        slack = [len(problem.domain(vertex)) - len(others) for vertex, others in enumerate(graph)]
        self.peeled = [vertex for vertex, spare in enumerate(slack) if spare > 0]
        for vertex in self.peeled:
            for other in graph[vertex]:
                slack[other] += 1
                if slack[other] == 1:
                    self.peeled.append(other)
        self.vertices = set(range(problem.vertices)).difference(self.peeled)

    def extend(self, colouring: Colouring) -> Colouring:
        """Colour the vertices that were left out."""
        colours = list(colouring)
        for vertex in self.peeled:
            colours[vertex] = -1
        for vertex in reversed(self.peeled):
            taken = {colours[other] for other in self.graph[vertex]}
            colours[vertex] = next(colour for colour in self.problem.domain(vertex) if colour not in taken)
        return tuple(colours)
