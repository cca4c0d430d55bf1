"""Say what makes an impossible problem impossible. This explains a verdict, and is no part of its proof."""

import time
from collections.abc import Sequence
from dataclasses import replace

from ...draw.style import shown
from ...flat.constraints import Differ
from ...flat.problem import Problem
from ..search import probe
from .faults import colour_name

CORE_SECONDS = 3  # after this, the givens not yet tried stay in the core


def obvious_contradiction(problem: Problem) -> str | None:
    """A vertex with no colour left, a loop, or two equal givens that must differ."""
    for vertex, domain in problem.domains.items():
        if not domain and vertex < problem.visible:
            return f"no colour is left for {problem.vertex_name(vertex)}"
    for differ in problem.differs.values():
        if contradiction := _contradiction_in(differ, problem):
            return contradiction
    return None


def _contradiction_in(differ: Differ, problem: Problem) -> str | None:
    seen: set[int] = set()
    given_to: dict[int, int] = {}  # for each colour, the vertex that is given it
    for vertex in differ.vertices:
        if vertex in seen:
            return f"vertex {problem.vertex_name(vertex)} has a loop, so it would have to differ from itself"
        seen.add(vertex)
        domain = problem.domains.get(vertex, ())
        if len(domain) != 1:
            continue
        (colour,) = domain
        if colour in given_to:
            pair = f"{problem.vertex_name(given_to[colour])} and {problem.vertex_name(vertex)}"
            where = f" in {differ.label}" if differ.label else ", but must differ"
            return f"the givens {pair} are both {colour_name(problem, colour)}{where}"
        given_to[colour] = vertex
    return None


def core_of_givens(problem: Problem) -> str:
    """In words, a few of an impossible Sudoku's givens that are impossible by themselves."""
    from ..cores.shrinking import shrink_core

    deadline = time.monotonic() + CORE_SECONDS

    def is_possible(givens: Sequence[int]) -> bool | None:
        if time.monotonic() > deadline:
            return None
        fewer = replace(problem, domains={vertex: problem.domains[vertex] for vertex in givens})
        return probe(fewer).is_possible_within(pauses=1)

    core, _ = shrink_core(sorted(problem.domains), is_possible)
    givens = (f"{problem.vertex_name(v)}={shown(problem, problem.value(problem.domains[v][0]))}" for v in core)
    return f"these givens clash: {' '.join(givens)}"
