"""How many colours a colouring uses, as its user counts them, and giving a graph more colours than it came with.

Hidden things do not count: holes, helpers and the colours that serve them. A look-alike counts as the colour that it
shows. A bare problem, which does not say what its colours show, counts every colour of every vertex.
"""

from dataclasses import replace

from ..problem import Colouring, Problem
from .disequality import enough_colours


class Palette:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.counted = range(problem.visible if problem.saves_values else problem.vertices)
        """The vertices whose colours count."""
        ranks = {value: rank for rank, value in enumerate(sorted(set(problem.values) - {problem.legend.hole}), 1)}
        self.needed_for = [ranks.get(value, 0) for value in problem.values]
        """For each colour, the least C for which it is among the first C. That is 0 for a hole's colour."""
        self._least = min(self.needed_for, default=0)

    def used(self, colouring: Colouring) -> int:
        return max((self.needed_for[colouring[vertex]] for vertex in self.counted), default=0)

    def needed_by(self, vertex: int) -> int:
        """How many colours this vertex calls for by its domain alone."""
        if vertex not in self.counted:
            return 0
        if vertex not in self.problem.domains:
            return self._least
        return min((self.needed_for[colour] for colour in self.problem.domains[vertex]), default=0)

    def cut_to(self, colours: int) -> Problem:
        """The problem with only the first so many colours."""
        kept = [colour for colour, needed in enumerate(self.needed_for) if needed <= max(colours, 0)]
        return self.problem.narrowed(dict.fromkeys(self.counted, kept))


def with_enough_colours(graph: Problem) -> Problem:
    """For a problem of differs alone: so many colours that more could not help."""
    if not graph.saves_values:
        return with_colours(graph, max(graph.colours, enough_colours(graph)))
    limits = {v: domain for v, domain in graph.domains.items() if v not in graph.unrestricted}
    lacking = enough_colours(replace(graph, domains=limits)) - _own_colours(graph)
    return with_colours(graph, graph.colours + max(lacking, 0))


def _own_colours(problem: Problem) -> int:
    """How many the user named. They come first, and each shows a value of its own."""
    return len(set(problem.values) - {problem.legend.hole})


def with_colours(graph: Problem, colours: int) -> Problem:
    """The same differs with so many colours in all. New ones go after the user's own, and before any hidden ones."""
    legend = graph.legend
    if not graph.saves_values:
        return replace(graph, colours=colours).lowered_from(graph.stated, graph.hints)
    if colours <= graph.colours:
        return graph
    own, added = _own_colours(graph), colours - graph.colours
    domains = {v: [c if c < own else c + added for c in domain] for v, domain in graph.domains.items()}
    domains |= {vertex: list(range(own + added)) for vertex in graph.unrestricted}
    first_new = max(graph.values[:own], default=-1) + 1
    hole = None if legend.hole is None else first_new + added
    hidden = [hole if hole is not None and value == legend.hole else value for value in graph.values[own:]]
    values = (*graph.values[:own], *range(first_new, first_new + added), *hidden)
    legend = replace(legend, values=values, hole=hole, colour_names=legend.colour_names[:own])
    stated = graph.stated and graph.stated.with_colours_inserted(own, added)
    return replace(graph, colours=colours, domains=domains, legend=legend).lowered_from(stated, graph.hints)
