"""What the linear relaxation says of an optimum: a proved bound, and where to look for a solution that meets it.

The duals add the constraints up to a bound on the cost. A solution that meets the bound can spare only so much of that
sum. So each constraint with a larger multiplier holds with equality, which leaves a far easier problem, the *face*.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from ....flat.constraints import Count
from ....flat.problem import Problem
from ...encode.variables import Variables
from ...refutation import Refutation
from ..interface import Task
from .inequalities import Inequality, combined, inequalities_of
from .linear_program import Status
from .plan import TERM_SECONDS, rows_of
from .proofs import Implied, refutation_from
from .relaxation import Relaxation, scale_of

PIVOTS = 1_500  # of the simplex method, before the interior point method takes over
INTERIOR_SECONDS = 2e-6  # for each term, and each root of the number of rows and columns, over ten
SCALES = (1, 12, 2**20, 2**60)  # the objective's multiplier. Small ones make a proof that a person can read
TOLERANCE = 1e-6


class Relaxed(NamedTuple):
    floor: int
    """No solution costs less."""
    refutation: Refutation
    face: Problem | None
    """Its solutions are the problem's, and among them are all that cost just the floor."""


def relax(task: Task, at_most: Callable[[int], Count], floor: int) -> Generator[None, None, Relaxed | None]:
    """`at_most` gives the constraint that bounds the cost. None if the relaxation cannot better this floor."""
    problem = task.problem
    yield from task.meter.waiting_to_spend(TERM_SECONDS * problem.terms)
    variables = Variables(problem.with_constraint(at_most(floor - 1)))
    rows, bound = rows_of(variables.problem, inequalities_of(variables), bounds_an_objective=True)
    if bound is None or not rows or not bound.coefficients:
        return None
    relaxation = Relaxation(variables.true - 1, rows)
    relaxation.maximise_left_side_of(bound)
    status = relaxation.solve(PIVOTS)
    task.meter.spend(relaxation.work)
    if status == Status.kIterationLimit:
        yield from task.meter.waiting_to_spend(
            INTERIOR_SECONDS * relaxation.terms * (len(rows) + variables.true) ** 0.5 / 10
        )
        status = relaxation.solve_by_interior_point()
    if status != Status.kOptimal:
        return None
    _, duals = relaxation.point_and_duals()
    unit = scale_of(bound)
    hoped_for = ceil(relaxation.value() * unit + bound.least - TOLERANCE)
    sums = []
    for scale in SCALES:
        multiples = [(row, round(dual * unit * scale)) for row, dual in zip(rows, duals.tolist(), strict=True)]
        multiples = [(row, times) for row, times in multiples if times > 0]
        total = combined([*multiples, (bound, scale)])
        sums.append((-(total.slack // scale), scale, multiples, total))  # first, by how much the bound must give way
        if sums[-1][0] >= hoped_for:
            break
    rise, scale, multiples, total = max(sums, key=lambda each: each[0])
    if rise <= 1:
        return None
    floor += rise - 1
    proof = Implied(frozenset(), [*multiples, (bound, scale)])
    refutation = refutation_from(problem.with_constraint(at_most(floor - 1)), task.recipe, proof, "counting")
    spare = total.slack + rise * scale
    tight = [row for row, times in multiples if times > spare and scale_of(row) == 1]  # weights would be hard
    forced = [v if weight > 0 else -v for v, weight in total.coefficients.items() if abs(weight) > spare]
    return Relaxed(floor, refutation, _face(problem, variables, tight, forced) if tight or forced else None)


def _face(problem: Problem, variables: Variables, tight: Sequence[Inequality], forced: Sequence[int]) -> Problem:
    statements = {literal: (v, c) for v, row in enumerate(variables.table) for c, literal in row.items()}

    def count_of(terms: Sequence[tuple[int, int]], most: int) -> Count:
        """Of literals, with positive weights."""
        return Count.of_terms(
            [(*statements[abs(literal)], literal > 0, weight) for literal, weight in terms], most=most
        )

    counts = [count_of([(-literal, 1) for literal in forced], 0)]
    for row in tight:
        terms = [(v if weight > 0 else -v, abs(weight)) for v, weight in row.coefficients.items()]
        counts.append(count_of(terms, row.least - sum([min(weight, 0) for weight in row.coefficients.values()])))
    return replace(problem, constraints=(*problem.constraints, *counts))
