"""Which goes on, the solver or the sweep? Nothing cheap tells beforehand which will be the quicker, so they race.

The solver starts, and says how much work it has done as it goes. The sweep is allowed some multiple of that, which is
its *odds*. Unlike the solver, it can forecast its cost. It runs when that is within its allowance, and otherwise only
for a small share of it, to improve the forecast. So a problem that the solver settles soon never pays for a sweep.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any

from ...native.sweep import Purpose
from ...proof.sweeping import planning_seconds
from ..refutation import Evidence
from .interface import Steps, Task
from .schedule import ODDS_OF_A_STALL

if TYPE_CHECKING:
    from .sweep.sweeper import Sweeper

SMALL_SHARE = 0.1
HEAD_START = 0.03  # nominal seconds of the solver's
STALL = 1.0  # the head start where one or two solutions would settle the question


class Overtaken(Exception):
    """The sweep has finished, or is the only hope. This ends the solver, from within whichever loop it is in."""


class Race:
    def __init__(self, task: Task, purpose: Purpose, odds: float, optimum: Mapping[str, Any] | None = None) -> None:
        """With odds of 0, the solver runs alone."""
        self.odds = odds
        self.odds_in_doubt = inf
        """Lower odds, until there is a forecast that the sweep will fit."""
        self.head_start = HEAD_START
        self.longest = inf
        """A sweep that is forecast to take more seconds is not run."""
        self._task, self._purpose, self._optimum = task, purpose, optimum
        self._solver_work = 0.0

    @cached_property
    def sweeper(self) -> "Sweeper":
        from .sweep.sweeper import Sweeper

        return Sweeper(self._task, self._purpose, self._optimum)

    @cached_property
    def _seconds_to_plan(self) -> float:
        return planning_seconds(self._task.problem)

    @contextmanager
    def running(self) -> Iterator[None]:
        """The solver that works inside the block is ended, and the block with it, if the sweep finishes first."""
        self._task.meter.on_work = self._after_work if self.odds else None
        try:
            yield
        except Overtaken:
            pass
        finally:
            self._task.meter.on_work = None

    @property
    def has_begun(self) -> bool:
        """Has the sweep had a turn?"""
        return "sweeper" in vars(self)

    def after_a_solution(self) -> None:
        """Testing one takes a look at every constraint, as planning a sweep does, but a quicker one."""
        self._after_work(self._seconds_to_plan / 10)

    def _after_work(self, seconds: float) -> None:
        self._solver_work += seconds
        allowance = self.odds * self._solver_work
        in_doubt = SMALL_SHARE * min(self.odds, self.odds_in_doubt) * self._solver_work
        if self._solver_work < self.head_start or self._seconds_to_plan > in_doubt:
            return
        sweeper = self.sweeper
        while sweeper.too_wide is None:
            if sweeper.is_finished:
                raise Overtaken
            is_due = sweeper.seconds_left <= min(allowance, self.longest)
            for_a_forecast = in_doubt / 2 if sweeper.seconds_left == inf else SMALL_SHARE * allowance
            if not is_due and (sweeper.is_large or sweeper.work > for_a_forecast):
                return
            sweeper.advance()


def unless_it_stalls(solve: Callable[[Task], Steps], task: Task) -> Steps:
    """The solver's solutions, and the sweep's from the moment that it overtakes."""
    race, given = Race(task, Purpose.WITNESS, ODDS_OF_A_STALL), set()
    race.head_start = STALL
    with closing(solve(task)) as steps, race.running():
        while True:
            try:
                colouring = next(steps)
            except StopIteration as end:
                evidence: Evidence | None = end.value
                return evidence
            if colouring is not None:
                given.add(colouring[: task.problem.visible])
            yield colouring
    from .sweep.listing import solutions

    return (yield from solutions(race.sweeper, given))
