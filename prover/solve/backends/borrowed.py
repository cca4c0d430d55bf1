"""Solutions that CP-SAT finds for a search that certifies. It cannot be paused, so each turn is a run twice as long."""

from contextlib import closing
from dataclasses import replace
from importlib.util import find_spec
from itertools import count

from ...errors import InputError
from ...flat.constraints import Count
from ...flat.objective import Objective
from ...flat.problem import Colouring, Problem
from ..meter import Meter
from ..options import Options
from .interface import Quest, Task
from .registry import backend_for
from .schedule import Turns

WIDE_INTEGERS = 15_000  # clauses, roughly. Importing ortools takes as long as making and solving so many a few times
FIRST_EFFORT, EFFORT_FOR_WIDE_INTEGERS = 0.5, 2.0  # in CP-SAT's deterministic seconds, so that a run can be repeated
IMPORT_SECONDS, TERM_SECONDS, DETERMINISTIC_SECONDS = 0.4, 1e-5, 1.5  # nominal ones
LONG_SUM = 3  # terms, on either side of a bound


def suits_cpsat(problem: Problem) -> bool:
    """It is no better than CaDiCaL at clauses, or at the connectivity of a colour that no integer calls for."""
    return bool(problem.integers or any(map(_is_a_real_sum, problem.counts.values())))


def _is_a_real_sum(count: Count) -> bool:
    return bool(count.weights) or any(LONG_SUM < bound < count.size - LONG_SUM for bound in count.bounds)


def borrowed_solutions(task: Task, quest: Quest) -> Turns[Colouring]:
    """Wide integers take many clauses, and far fewer once a good solution has narrowed them. So it goes first there."""
    is_first = _clauses_for_integers(task.problem, quest.cost) > WIDE_INTEGERS
    effort = EFFORT_FOR_WIDE_INTEGERS if is_first else FIRST_EFFORT
    for run in count():
        if run > 0 or not is_first:
            preparing = TERM_SECONDS * task.problem.terms + (IMPORT_SECONDS if run == 0 else 0)
            yield from task.meter.waiting_to_spend(preparing + DETERMINISTIC_SECONDS * effort)
        if find_spec("ortools") is None:
            return
        options = replace(task.options, workers=1, seed=(task.options.seed + run) % 10**9)
        try:
            solution, is_settled = _one_run(Task(task.problem, options, task.meter), quest, effort)
        except InputError:  # its numbers are too large
            return
        quest.seems_settled = is_settled
        if solution is not None:
            yield solution
        if is_settled:
            return
        effort *= 2


def _clauses_for_integers(problem: Problem, cost: Objective | None) -> int:
    if not problem.integers:
        return 0
    in_cost = len(cost.terms) * max(abs(weight) for _, _, weight in cost.terms) if cost and cost.terms else 0
    inequalities = filter(None, map(problem.inequality, problem.constraints))
    spans = [integer.highest - integer.lowest for integer in problem.integers]
    sizes = [sorted([len(each.terms), *(spans[number] for number, _ in each.multiples)]) for each in inequalities]
    return in_cost + sum(each[-2] * (max(each[-3], 1) if each[2:] else 1) for each in sizes)


def _one_run(task: Task, quest: Quest, effort: float) -> tuple[Colouring | None, bool]:
    """The cheapest solution that it finds, if that is better, and whether by its own account there is no better."""
    task.meter.report("looking for a solution with CP-SAT")
    with task.meter.phase("import"):
        from .cpsat.model import CpModel
        from .cpsat.running import Bound, has_finished, new_solver, run
        from .cpsat.whole import add_whole, split
    problem, cost = replace(task.problem, objective=quest.cost).lowered_from(task.problem.stated, None), quest.cost
    rest, whole, in_use = split(problem)
    model = CpModel(rest, lazy=False)
    for rule in whole:
        add_whole(model.variables, rule)
    if cost is not None:
        total = model.minimise(cost)
        if quest.best is not None:
            model.model.add(total <= cost.value(quest.best) - 1 - cost.constant)
    aside = Task(rest, task.options, Meter())
    solver, best = new_solver(aside, model, enumerating=False), None
    solver.parameters.max_deterministic_time = effort
    solver.parameters.linearization_level = 1
    with closing(run(aside, model, solver, may_give_up=True)) as reports:
        for report in reports:
            best = best if isinstance(report, Bound) else report
    if best is None:
        return None, has_finished(solver)
    if whole:  # the helpers of the whole rules are still to be coloured
        settled = problem.narrowed({vertex: [best[vertex]] for vertex in in_use})
        options = Options(certificate=False, witness_first=False)
        best = next(filter(None, backend_for(options).load().solve(Task(settled, options, Meter()))), None)
    if best is None or not task.problem.is_solution(best):
        return None, False
    return best, has_finished(solver)
