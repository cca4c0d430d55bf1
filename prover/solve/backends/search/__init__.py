"""Exhaustive search, as a second opinion that shares no encoding and no solver with the other back ends."""

from ....flat.analysis.grid import line_sums
from ....flat.problem import Problem
from ...meter import Meter
from ..interface import Steps, Task
from .backtracking import backtrack
from .rows import row_by_row


def solve(task: Task) -> Steps:
    sums = line_sums(task.problem)
    if sums is None:
        yield from backtrack(task.problem)
    else:
        yield from row_by_row(task.problem, sums)
    return None


def count(problem: Problem, meter: Meter) -> int | None:
    from .sweep import sweep  # it needs NumPy

    return sweep(problem, meter)
