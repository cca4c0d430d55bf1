"""A back end at work on an objective of its own. Every solution that it gives is tested, as in any search."""

from collections.abc import Iterator
from dataclasses import replace

from ...errors import CertificationError
from ...flat.objective import Objective
from ...flat.problem import Colouring, Problem
from ...frozen import frozen
from ..backends.interface import Floor, Task
from ..context import Context
from ..search import require_solution


@frozen
class Standing:
    best: Colouring | None
    floor: int
    """No solution costs less."""


def improvements(problem: Problem, context: Context, cost: Objective, floor: int) -> Iterator[Standing]:
    """The standing whenever it changes. If there is a solution, the last is one that costs as much as the floor."""
    standing = Standing(None, floor)
    strengthened, _ = context.with_lemmas(problem)
    for report in context.solver.minimise(Task(strengthened, context.options, context.meter), cost):
        if isinstance(report, Floor):
            if report.cost <= standing.floor:
                continue
            standing = replace(standing, floor=report.cost)
        else:
            require_solution(problem, best := report[: problem.vertices])
            standing = replace(standing, best=best)
        if standing.best is not None and cost.value(standing.best) < standing.floor:
            raise CertificationError("the back end gave a solution that is beyond its own bound")
        yield standing
        if standing.best is not None and cost.value(standing.best) == standing.floor:
            return
    if standing.best is not None:
        yield replace(standing, floor=cost.value(standing.best))
