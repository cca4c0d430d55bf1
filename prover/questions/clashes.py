"""Say what makes an impossible problem impossible. This explains a verdict, and is no part of its proof."""

import time
from dataclasses import replace

from ..problem import Differ, Problem
from .faults import value_name
from .inquiry import Inquiry

CLASH_SECONDS = 3  # after this, the givens not yet tried stay in the set


def obvious_clash(problem: Problem) -> str | None:
    """A loop, a vertex with no colour left, or two equal givens that must differ."""
    for vertex, domain in problem.domains.items():
        if not domain and vertex < problem.visible:
            return f"no colour is left for {problem.vertex_name(vertex)}"
    for each in problem.constraints:
        if not isinstance(each, Differ):
            continue
        seen: set[int] = set()
        given: dict[int, int] = {}
        for vertex in each.vertices:
            name, domain = problem.vertex_name(vertex), problem.domains.get(vertex, ())
            if vertex in seen:
                return f"vertex {name} has a loop, so it would have to differ from itself"
            seen.add(vertex)
            if len(domain) == 1 and (other := given.setdefault(domain[0], vertex)) != vertex:
                both = f"{problem.vertex_name(other)} and {name} are both {value_name(problem, domain[0])}"
                return f"the givens {both}" + (f" in {each.label}" if each.label else ", but must differ")
    return None


def clashing_givens(inquiry: Inquiry) -> str:
    """Drop each given without which the problem is still quickly seen to be impossible, and name the rest."""
    problem = inquiry.problem
    kept, enough = dict(problem.domains), time.monotonic() + CLASH_SECONDS
    for vertex in problem.domains:
        rest = {v: domain for v, domain in kept.items() if v != vertex}
        run = inquiry.probe(replace(problem, domains=rest))
        run.step()
        if run.exhausted:
            kept = rest
        if time.monotonic() > enough:
            break
    givens = (f"{problem.vertex_name(v)}={problem.value(domain[0])}" for v, domain in sorted(kept.items()))
    return f"these givens clash: {' '.join(givens)}"
