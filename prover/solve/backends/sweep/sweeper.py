"""One problem's sweep, from the choice of an order to the result.

The time that goes into looking for a better order is kept to a share of what the sweep is forecast to take. An order
whose profile is promising gets a short trial, and takes over only if it then looks much the quicker.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import inf
from typing import Any

from ....checker.claim import SweepTask, costs_in
from ....checker.memory import MEGABYTE, Memory, TooWide
from ....checker.problem_file import read_problem
from ....errors import Stopped
from ....flat.problem import Colouring
from ....native.sweep import Purpose, cheapest_choices
from ....proof.sweeping import Run, Sweeping
from ...refutation import Swept
from ..interface import Task
from ..race import planning_seconds
from .dependencies import Dependencies, Profile
from .forecast import Attempt, breadth_of
from .orders import completions, orders_of_places

LOOKING_SHARE = 1 / 8
LOOKING_IN_VAIN = 1.5  # seconds, where every order so far is far too wide
FIRST_ORDERS = 4  # which are looked at even then, however long that takes
NARROWER = 0.3  # bits of breadth
MUCH_QUICKER = 0.6
STATE_BYTES = 64  # at the least
SAMPLE = 1 / 16  # of the memory limit. A table of that size is enough to judge by
HOPELESS = 1000  # times the memory limit


class Sweeper:
    def __init__(self, task: Task, purpose: Purpose, optimum: Mapping[str, Any] | None = None) -> None:
        """`optimum` has the keys of claim.json that say what is to be made least or most, if anything is."""
        self._problem, self._purpose, self._meter = task.problem, purpose, task.meter
        self.sweeping = Sweeping(task.options.memory_limit, task.meter.report, task.meter.warn)
        as_checked = read_problem(task.problem.to_json())
        costs = costs_in(dict(optimum), as_checked)[0] if optimum else ()
        self.task = SweepTask(
            as_checked, tuple(range(as_checked.vertices)), None if purpose is Purpose.COUNT else costs
        )
        """In the best order so far."""
        self.too_wide: str | None = None
        """Once it has given up, why."""
        self.is_finished = False
        self.result: int | None = None
        """The count, or the least cost."""
        self.witness: Colouring | None = None
        self._best: Attempt | None = None
        self._looked, self._orders_seen = 0.0, 0
        self._seconds_to_plan = planning_seconds(task.problem)
        self._orders: Iterator[bool] | None = self._look_at_orders()

    @property
    def evidence(self) -> Swept:
        return Swept(self.task.order, self.sweeping.results)

    @property
    def work(self) -> float:
        """So far, in nominal seconds."""
        return self._looked + (self._best.run.work if self._best else 0)

    @property
    def seconds_left(self) -> float:
        """A forecast, which is infinite if the table seems unlikely to fit."""
        if self._best is None or self._share_of_the_limit(self._best.most_states) > 2:
            return inf
        return self._best.seconds_left

    @property
    def is_still_small(self) -> bool:
        return self._best is None or self._share_of_the_limit(len(self._best.run.table)) < SAMPLE

    def advance(self) -> None:
        """Look at one more order, or take one more step in the best."""
        try:
            if self._orders is not None and self._is_worth_looking():
                if not next(self._orders, False):
                    self._orders = None
            elif self._best is not None:
                self._step(self._best)
        except TooWide:
            self._give_up()

    def finish(self) -> None:
        """Raises Stopped if the problem is too wide."""
        while not self.is_finished:
            if self.too_wide is not None:
                raise Stopped(self.too_wide)
            self.advance()

    # Choosing an order

    def _is_worth_looking(self) -> bool:
        if self._best is None:
            return True
        if self._share_of_the_limit(self._best.most_states) > HOPELESS:
            return self._orders_seen < FIRST_ORDERS or self._looked < LOOKING_IN_VAIN
        return self._looked + self._seconds_to_plan < LOOKING_SHARE * self._best.seconds_left

    def _look_at_orders(self) -> Iterator[bool]:
        """It pauses after each order. Those that are no narrower than one that it has tried are passed over."""
        dependencies = Dependencies(self.task.problem, Memory.of_megabytes(self.sweeping.megabytes))
        least_breadth = inf
        for places in orders_of_places(self._problem, dependencies):
            self._orders_seen += 1
            for number, order in enumerate(completions(self._problem, dependencies, places)):
                profile = dependencies.profile(order)
                self._looked += self._seconds_to_plan / 3
                if number == 0 and breadth_of(profile) > least_breadth - NARROWER:
                    yield True
                    break
                least_breadth = min(least_breadth, breadth_of(profile))
                self._try(replace(self.task, order=tuple(order)), profile)
                yield True

    def _try(self, task: SweepTask, profile: Profile) -> None:
        rival, best = Attempt(Run(task, self._purpose, self.sweeping), profile), self._best
        self._looked += self._seconds_to_plan * 2 / 3
        if best is None:
            self._best, self.task = rival, task
            rival.trial()
            return
        rival.trial()
        is_quicker = rival.seconds_by_trial < MUCH_QUICKER * best.share_left * best.seconds_by_trial
        if is_quicker or rival.run.is_finished:
            self._best, self.task, rival = rival, task, best
        self._looked += rival.run.work

    # Sweeping

    def _step(self, best: Attempt) -> None:
        run = best.run
        if not self.is_still_small and self._share_of_the_limit(best.most_states) > HOPELESS:
            raise TooWide
        if not run.is_finished:
            best.step()
            return
        self.is_finished, self.result = True, run.finish()
        self.witness = witness_of(run) if self._purpose is Purpose.WITNESS else None
        self.sweeping.results.append((run.task, self.result))
        self._end()

    def _share_of_the_limit(self, states: float) -> float:
        return states * STATE_BYTES / MEGABYTE / self.sweeping.megabytes

    def _give_up(self) -> None:
        self.too_wide = self.sweeping.over_the_limit
        if (best := self._best) is not None:
            sizes, steps = best.run.sizes, best.run.plan.steps
            self.too_wide = (
                f"the problem is too wide: the best order found needs a width of {best.profile.width:,}, and had "
                f"{max(sizes, default=1):,} states after {len(sizes):,} of {len(steps):,} vertices; {self.too_wide}"
            )
        self._end()

    def _end(self) -> None:
        """The tables are given back."""
        if (best := self._best) is not None:
            self._meter.figures |= {"states": max(best.run.sizes, default=1), "width": best.profile.width}
        self._best = self._orders = None


def witness_of(run: Run) -> Colouring | None:
    if run.finish() is None:
        return None
    domains = run.task.problem.domains
    free = [vertex for vertex in run.task.order if len(domains[vertex]) > 1]
    choices = dict(zip(free, cheapest_choices(run.table), strict=True))
    return tuple([domain[choices.get(vertex, 0)] for vertex, domain in enumerate(domains)])
