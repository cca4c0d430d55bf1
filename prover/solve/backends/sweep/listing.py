"""Solutions, one at a time, from sweeps that each give one. And a quick lower bound on how many there are."""

from collections.abc import Container
from dataclasses import replace
from itertools import chain

from ....checker.claim import SweepTask
from ....checker.memory import TooWide
from ....checker.problem import Count
from ....errors import Stopped
from ....flat.graph import components
from ....flat.problem import Colouring
from ....native.sweep import Purpose
from ....proof.sweeping import Run, Sweeping
from ..interface import Steps
from .sweeper import Sweeper, witness_of

FIRST_FREE = 32  # vertices
SMALL_MEGABYTES = 16


def solutions(sweeper: Sweeper, given: Container[Colouring] = ()) -> Steps:
    """All but those that have been `given`, without their helpers.

    A part of the problem that has two known solutions is split at a vertex where they differ, so that each has one.
    """
    sweeper.finish()
    first = sweeper.witness
    if first is None:
        return sweeper.evidence
    whole, visible = sweeper.task, sweeper.task.problem.visible
    if first[:visible] not in given:
        yield first
    parts = [(whole.problem.domains, first)]
    while parts:
        domains, known = parts.pop()
        other = _another(sweeper, replace(whole, problem=replace(whole.problem, domains=domains)), known)
        if other is not None:
            if other[:visible] not in given:
                yield other
            vertex = next(each for each in range(visible) if other[each] != known[each])
            rest = tuple([colour for colour in domains[vertex] if colour != known[vertex]])
            for domain, solution in (((known[vertex],), known), (rest, other)):
                parts.append(((*domains[:vertex], domain, *domains[vertex + 1 :]), solution))
    return sweeper.evidence


def _another(sweeper: Sweeper, task: SweepTask, known: Colouring) -> Colouring | None:
    problem = task.problem
    differs = Count(tuple([(v, known[v], False, 1) for v in range(problem.visible)]), 1, problem.visible)
    task = replace(task, problem=replace(problem, constraints=(*problem.constraints, differs)))
    try:
        return witness_of(Run(task, Purpose.WITNESS, sweeper.sweeping))
    except TooWide:
        raise Stopped(sweeper.sweeping.over_the_limit) from None


def has_more_than(sweeper: Sweeper, solution: Colouring, number: int) -> bool:
    """True only if that is so. It counts the solutions that agree with this one outside some small neighbourhood."""
    if sweeper.work == 0:
        sweeper.advance()  # so that it has an order
    if sweeper.work == 0:
        return False  # not even its plan fits
    task = sweeper.task
    nearest_first = chain.from_iterable(components(sweeper.dependencies.neighbours(), range(len(solution))))
    vertices = [vertex for vertex in nearest_first if len(task.problem.domains[vertex]) > 1]
    small = Sweeping(SMALL_MEGABYTES, warn=sweeper.sweeping.warn)
    too_few, too_many = FIRST_FREE // 2, len(vertices)
    while (free := min(2 * too_few, (too_few + too_many) // 2)) > 1.1 * too_few:
        try:
            if (Run(_fixed_outside(set(vertices[:free]), task, solution), Purpose.COUNT, small).finish() or 0) > number:
                return True
            too_few = free
        except TooWide:
            too_many = free
    return False


def _fixed_outside(free: set[int], task: SweepTask, solution: Colouring) -> SweepTask:
    domains = tuple(each if v in free else (solution[v],) for v, each in enumerate(task.problem.domains))
    at_stake = (
        each
        for each in task.problem.constraints
        if not isinstance(each, Count) or any(vertex in free for vertex, *_ in each.statements)
    )
    return SweepTask(replace(task.problem, domains=domains, constraints=tuple(at_stake)), task.order, None)
