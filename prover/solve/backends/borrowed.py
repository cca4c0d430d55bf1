"""Solutions that CP-SAT finds for a search that certifies. They are tested like any witness, so they need no trust.

The clauses for wide integers are many, and far fewer once a good solution has narrowed them.
"""

from contextlib import closing
from dataclasses import replace
from importlib.util import find_spec
from typing import NamedTuple

from ...errors import InputError
from ...flat.objective import Objective
from ...flat.problem import Colouring, Problem
from ..meter import Meter
from ..options import Options
from .interface import Task
from .registry import backend_for

WORTH_IMPORTING = 15_000  # clauses, roughly. Importing ortools takes as long as making and solving so many a few times
EFFORT = 2.0  # in CP-SAT's deterministic seconds, so that a run can be repeated


def is_worth_borrowing(task: Task, cost: Objective | None = None) -> bool:
    problem = task.problem
    if not (problem.integers and task.options.witness_first):
        return False
    in_cost = len(cost.terms) * max(abs(weight) for _, _, weight in cost.terms) if cost and cost.terms else 0
    return in_cost + _values_in_constraints(problem) > WORTH_IMPORTING and find_spec("ortools") is not None


def _values_in_constraints(problem: Problem) -> int:
    inequalities = filter(None, map(problem.inequality, problem.constraints))
    spans = [integer.highest - integer.lowest for integer in problem.integers]
    sizes = [sorted([len(each.terms), *(spans[number] for number, _ in each.multiples)]) for each in inequalities]
    return sum(each[-2] * (max(each[-3], 1) if each[2:] else 1) for each in sizes)


class Borrowed(NamedTuple):
    solution: Colouring | None = None
    is_the_best: bool = False
    """By CP-SAT's own account."""


def borrowed_solution(task: Task, cost: Objective | None = None) -> Borrowed:
    """The cheapest that it finds with a fixed effort."""
    task.meter.report("looking for a solution with CP-SAT")
    with task.meter.phase("import"):
        from .cpsat.model import CpModel
        from .cpsat.running import Bound, new_solver, run
        from .cpsat.whole import add_whole, split
    problem = replace(task.problem, objective=cost).lowered_from(task.problem.stated, None)
    rest, whole, in_use = split(problem)
    try:
        model = CpModel(rest, lazy=False)
        for rule in whole:
            add_whole(model.variables, rule)
        if cost is not None:
            model.minimise(cost)
    except InputError:  # its numbers are too large
        return Borrowed()
    aside = Task(rest, replace(task.options, workers=1), Meter())
    solver, best = new_solver(aside, model, enumerating=False), None
    solver.parameters.max_deterministic_time = EFFORT
    solver.parameters.linearization_level = 1
    with closing(run(aside, model, solver, may_give_up=True)) as reports:
        for report in reports:
            best = best if isinstance(report, Bound) else report
    if best is not None and whole:  # the helpers of the whole rules are still to be coloured
        settled = problem.narrowed({vertex: [best[vertex]] for vertex in in_use})
        options = Options(certificate=False, witness_first=False)
        best = next(filter(None, backend_for(options).load().solve(Task(settled, options, Meter()))), None)
    if best is None or not task.problem.is_solution(best):
        return Borrowed()
    return Borrowed(best, solver.best_objective_bound >= solver.objective_value)
