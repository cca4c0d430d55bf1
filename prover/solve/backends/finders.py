"""The methods that only look for a solution, or for a cheaper one. What they find is tested, so it needs no trust."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from ...flat.problem import Colouring, Problem
from ...run.child import Child
from ...run.work import Finished, Send
from ..meter import Meter
from ..options import Options
from . import schedule
from .borrowed import borrowed_solutions, suits_cpsat
from .interface import Quest, Task
from .registry import backend_for
from .schedule import Method, Schedule, Turns
from .walk import can_walk, walking

METHODS = (schedule.LOCAL_SEARCH, schedule.DESCENT, schedule.CP_SAT, schedule.SPARE_WORKER)


def add_finders(turns: Schedule[Any], task: Task, quest: Quest) -> None:
    for method, steps in _finders(task, quest):
        turns.add(method, steps)
    options = task.options
    if options.workers > 1 and not (options.cluster or task.all_solutions or task.problem.only_differs):
        turns.add(schedule.SPARE_WORKER, _on_a_spare_worker(task, quest))


def _finders(task: Task, quest: Quest) -> Iterator[tuple[Method, Turns[Colouring]]]:
    if can_walk(task.problem, quest.cost):
        yield schedule.LOCAL_SEARCH if quest.cost is None else schedule.DESCENT, walking(task, quest)
    if suits_cpsat(task.problem) and not task.all_solutions:
        yield schedule.CP_SAT, borrowed_solutions(task, quest)


def _on_a_spare_worker(task: Task, quest: Quest) -> Turns[Colouring]:
    """It gives all its time to finding solutions. If it fails, the search can do without it."""
    seed = (task.options.seed + 1) % 10**9
    options = replace(task.options, workers=1, seed=seed, certificate=False, symmetry=False, witness_first=False)
    work = partial(_look, task.problem, options, replace(quest))
    with closing(Child(work, reusable=False)) as child:
        while not isinstance(found := child.receive(0), Finished):
            yield found if found is None or quest.is_better(found) else None


def _look(problem: Problem, options: Options, quest: Quest, send: Send) -> None:
    task = Task(problem, options, Meter())
    turns = Schedule[Colouring](task.meter)
    for method, steps in _finders(task, quest):
        turns.add(Method(method.name), steps)  # here they all have equal shares
    if quest.cost is None:
        turns.add(Method("no symmetry breaking"), _without_a_proof(task))
    for found in turns:
        if not isinstance(found, Method):
            send(found)
            quest.best = found
        if quest.is_over:
            return


def _without_a_proof(task: Task) -> Turns[Colouring]:
    options = replace(task.options, counting=False, parity=False)
    yield from backend_for(options).load().solve(replace(task, options=options))
