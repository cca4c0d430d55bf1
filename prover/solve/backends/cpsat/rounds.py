"""Solving, listing and minimising, in rounds. Between two runs of CP-SAT, its model gains cuts and blocking clauses."""

import math
from contextlib import closing

from ....flat.analysis.fixed_clique import with_clique_fixed
from ....flat.analysis.separators import Separator
from ....flat.objective import Objective
from ....flat.problem import Colouring
from ...encode.strategies import CONNECTIVITY
from ..interface import Descent, Floor, Steps, Task
from .model import CpModel
from .running import Bound, new_solver, run

MOST_WASTED = 32  # models that are of no use, in one run of a listing
EXACT_FLOATS = 2**50  # CP-SAT reports its bounds as floats, which round larger integers


def solve(task: Task) -> Steps:
    """A run goes on until too many of its models are not connected, or repeat a solution with other helpers."""
    problem = task.problem
    with task.meter.phase("encoding"):
        if task.options.symmetry and not task.all_solutions:
            problem = with_clique_fixed(problem)
        model = CpModel(problem, lazy=_is_lazy(task), listing=task.all_solutions)
    found: set[Colouring] = set()
    enumerating, after_cuts = task.all_solutions, False
    while True:
        cuts: list[Separator] = []
        fresh: list[Colouring] = []
        wasted = 0
        most_wasted = max(MOST_WASTED, len(found))
        solver = new_solver(task, model, enumerating=enumerating, after_cuts=after_cuts)
        with closing(run(task, model, solver)) as reports:
            for colouring in reports:
                if isinstance(colouring, Bound):
                    continue
                violated = model.cuts_against(colouring)
                if violated or colouring[: problem.visible] in found:
                    cuts += violated
                    wasted += 1
                    if not enumerating or wasted > most_wasted + len(fresh):
                        break
                else:
                    found.add(colouring[: problem.visible])
                    fresh.append(colouring)
                    yield colouring
                    if not enumerating:
                        break
            else:
                return None
        model.add_cuts(cuts)
        after_cuts |= bool(cuts)
        for colouring in fresh:
            model.block(colouring)
        if len(found) >= 2:  # a uniqueness question never gets this far
            model.fix_flows()


def minimise(task: Task, cost: Objective) -> Descent:
    """Without all its cuts the model is a relaxation, so its bounds hold, but its models may be no solutions."""
    with task.meter.phase("encoding"):
        model = CpModel(task.problem, lazy=_is_lazy(task))
        total = model.minimise(cost)
    bounds_are_exact = sum(abs(weight) for _, _, weight in cost.terms) < EXACT_FLOATS
    best: int | None = None
    floor = cost.constant + sum(min(weight, 0) for _, _, weight in cost.terms)
    while best is None or floor < best:
        cuts: list[Separator] = []
        last: int | None = None
        with closing(run(task, model, new_solver(task, model, enumerating=False))) as reports:
            for report in reports:
                if isinstance(report, Bound):
                    if bounds_are_exact and math.isfinite(report.value):
                        floor = max(floor, round(report.value) + cost.constant)
                        yield Floor(floor if best is None else min(floor, best))
                    continue
                last = cost.value(report)
                if violated := model.cuts_against(report):
                    cuts += violated
                    if best is None:  # it would go on to improve a colouring that is no solution
                        break
                else:
                    best = last
                    yield report
            else:
                if last is None:
                    return
                floor = last
                yield Floor(floor)
        model.add_cuts(cuts)
        if best is not None:
            model.model.add(total <= best - 1 - cost.constant)
        model.model.add(total >= floor - cost.constant)


def _is_lazy(task: Task) -> bool:
    return CONNECTIVITY[task.options.connectivity].lazy
