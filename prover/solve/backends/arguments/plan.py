"""Which arguments a search tries, and in which order. Small problems never get here, so they never load a library."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from ....flat.problem import Colouring, Problem
from ...encode.encoding import Encoding
from ...encode.variables import Variables
from ...refutation import Refutation
from ..interface import Task
from .cliques import with_cliques
from .counting import counting_in_turns
from .exclusive_ors import contradictory_xors, refutation_of
from .inequalities import Derivation, Inequality, Multiples, inequalities_of
from .orbits import best_orbit
from .parity import parity_argument
from .proofs import Implied, refutation_from, refutation_in

MOST_TERMS = 1_000_000
TERM_SECONDS = 8e-6  # the work of making the inequalities
WIDEST_GAP = 0.25
"""Branch and bound is hopeless if the relaxation passes the bound by more than this share."""
NODE_SECONDS = 1.5e-6  # the work of a node besides its pivots, for each row and column
NODES_IN_A_TURN = 20


class Rows(NamedTuple):
    """The inequalities that say something, with cliques in place of pairs."""

    rows: list[Inequality]
    bound: Inequality | None
    """The bound on an objective, if the last constraint is one. It is not among the rows."""


def rows_of(problem: Problem, inequalities: Sequence[Inequality], bounds_an_objective: bool) -> Rows:
    last = len(problem.constraints) - 1
    telling = [each for each in inequalities if not each.says_nothing]
    bounds = [each for each in telling if bounds_an_objective and each.source in (("min", last), ("max", last))]
    bound = bounds[0] if len(bounds) == 1 else None
    return Rows(with_cliques([each for each in telling if each is not bound]), bound)


def applies(problem: Problem) -> bool:
    """For graph colouring the relaxation shows no more than a clique does, which the kernel has dealt with."""
    return not problem.only_differs and problem.terms <= MOST_TERMS


def argue(task: Task) -> Generator[None, None, Refutation | Colouring | None]:
    """Yields when it has had a turn. Returns what settles the problem, or None if these arguments do not."""
    problem, options = task.problem, task.options
    yield from task.meter.waiting_to_spend(TERM_SECONDS * problem.terms)
    variables = Variables(problem)
    inequalities = inequalities_of(variables)

    def by_one_sum(multiples: Multiples, argument: str) -> Refutation:
        return refutation_from(problem, task.recipe, Implied(frozenset(), multiples), argument)

    if options.parity and (parity := parity_argument(inequalities)) is not None:
        return by_one_sum(parity.contradiction(), "parity")
    if options.parity and (xors := contradictory_xors(variables)) is not None:
        encoding = Encoding(problem, task.recipe)
        return refutation_in(encoding, refutation_of(xors, encoding.formula), "parity")
    rows, bound = rows_of(problem, inequalities, task.bounds_an_objective)
    has_cliques = any(isinstance(row.source, Derivation) for row in rows)  # with a clause, one may make an equation
    if options.parity and has_cliques and (parity := parity_argument(rows)) is not None:
        return by_one_sum(parity.contradiction(), "parity")
    if not options.counting:
        return None
    multiples = yield from counting_in_turns(variables.true - 1, rows if bound is None else [*rows, bound], task.meter)
    if multiples is not None:
        return by_one_sum(multiples, "counting")
    if bound is None or not options.branching:
        return None
    return (yield from _branch_and_bound(task, variables, rows, bound))


def _branch_and_bound(
    task: Task, variables: Variables, rows: Sequence[Inequality], bound: Inequality
) -> Generator[None, None, Refutation | Colouring | None]:
    from .branching import BranchAndBound, GaveUp, Solved

    tree = BranchAndBound(variables, rows, bound)
    if tree.gap() > WIDEST_GAP:
        return None
    point, _ = tree.relaxation.point_and_duals()
    orbit = best_orbit(variables, point) if task.recipe.break_symmetry else None
    nodes = tree.refute() if orbit is None else tree.refute_with(orbit)
    try:
        while True:
            before = tree.relaxation.work
            next(nodes)
            task.meter.figures["nodes"] = tree.nodes
            task.meter.spend(tree.relaxation.work - before + NODE_SECONDS * (variables.true + len(rows)))
            if tree.nodes % NODES_IN_A_TURN == 0:
                yield
    except StopIteration as end:
        return refutation_from(
            task.problem, task.recipe, end.value, "branch and bound", orbit.declarations if orbit else ()
        )
    except Solved as solved:
        return solved.witness
    except GaveUp:
        return None
