"""A good solution, found quickly by HiGHS's own branch and cut. It is tested like any witness, so it needs no trust."""

from ....flat.constraints import Count
from ....flat.problem import Colouring, Problem
from ...encode.variables import Variables
from .inequalities import inequalities_of
from .plan import MOST_TERMS, rows_of, size_of
from .relaxation import Relaxation

MOST_NODES = 1  # its heuristics at the root are what we want; the tree is ours to search
MOST_SECONDS = 1.5


def good_solution(problem: Problem, better: Count) -> Colouring | None:
    """`better` is a bound on the objective, and a good solution meets it with as much to spare as it can."""
    bounded = problem.with_constraint(better)
    if problem.connected_colours or size_of(bounded) > MOST_TERMS:
        return None
    variables = Variables(bounded)
    rows, bound = rows_of(bounded, inequalities_of(variables), bounds_an_objective=True)
    if bound is None:
        return None
    size = variables.true - 1
    relaxation = Relaxation(size, rows)
    relaxation.maximise_left_side_of(bound)
    relaxation.require_integers(range(size), MOST_NODES, MOST_SECONDS)
    relaxation.solve()
    point = relaxation.feasible_point()
    if point is None:
        return None
    model = [v if value > 0.5 else -v for v, value in enumerate(point, 1)]
    colouring = variables.decode([*model, variables.true])
    return colouring if bounded.is_solution(colouring) else None
