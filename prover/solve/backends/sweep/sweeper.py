"""One problem's sweep, from the choice of an order to the result.

Orders are first judged by their profiles, which is quick and rough, for a share of the time that the sweep is forecast
to take. A few are then begun, and the one with the least left to do goes on. Forecasts improve as they do, so another
may take over.
"""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import count
from math import inf, isclose
from typing import Any

from ....checker.claim import SweepTask, costs_in
from ....checker.memory import MEGABYTE, Memory, TooWide
from ....checker.problem_file import read_problem
from ....errors import Stopped
from ....flat.problem import Colouring
from ....native.sweep import Purpose, cheapest_choices
from ....proof.sweeping import Run, Sweeping, planning_seconds
from ...refutation import Swept
from ..interface import Task
from .dependencies import Dependencies, Profile
from .forecast import Attempt
from .orders import candidates_for, other_completions

LOOKING_SHARE = 0.1  # of the forecast
LOOKING_IN_VAIN = 1.0  # seconds, where every order so far is far too wide
FIRST_ORDERS = 6  # which are looked at even then, however long that takes
MUCH_NARROWER, ABOUT_AS_NARROW = 3, 0.5  # bits of breadth
FIRST_STATES = 10_000  # are enough for a first forecast
QUICKER = 0.6
LARGE = 1 / 16  # of the memory limit. A table of that size is enough to judge by
VERY_LARGE = 1 / 5
HOPELESS, HOPELESS_IF_VERY_LARGE = 1000, 16  # times the memory limit


class Sweeper:
    def __init__(self, task: Task, purpose: Purpose, optimum: Mapping[str, Any] | None = None) -> None:
        """`optimum` has the keys of claim.json that say what is to be made least or most, if anything is."""
        self._problem, self._purpose, self._meter = task.problem, purpose, task.meter
        self.sweeping = Sweeping(task.options.memory_limit, task.meter.report, task.meter.warn)
        as_checked = read_problem(task.problem.to_json())
        costs = costs_in(dict(optimum), as_checked)[0] if optimum else ()
        order = tuple(range(as_checked.vertices))
        self.task = SweepTask(as_checked, order, None if purpose is Purpose.COUNT else costs)
        """In the best order so far."""
        self.work = 0.0
        """So far, in nominal seconds."""
        self.too_wide: str | None = None
        """Once it has given up, why."""
        self.is_finished = False
        self.result: int | None = None
        """The count, or the least cost."""
        self.witness: Colouring | None = None
        self._attempts: list[Attempt] = []
        """The first of them is in the lead."""
        self._seconds_to_plan = planning_seconds(task.problem)
        self._pieces_of_work = self._sweep()

    @cached_property
    def dependencies(self) -> Dependencies:
        return Dependencies(self.task.problem, Memory.of_megabytes(self.sweeping.megabytes))

    @property
    def evidence(self) -> Swept:
        return Swept(self.task.order, self.sweeping)

    @property
    def seconds_left(self) -> float:
        """A forecast, which is infinite if the table seems unlikely to fit."""
        if not self._attempts or self._share_of_the_limit(self._best, self._best.most_states) > 2:
            return inf
        return self._best.seconds_left

    @property
    def is_large(self) -> bool:
        return bool(self._attempts) and self._is_large(self._best)

    def advance(self) -> None:
        """Look at one more order, or take one more step."""
        try:
            next(self._pieces_of_work, None)
        except TooWide:
            self._give_up(self.sweeping.over_the_limit)

    def finish(self) -> None:
        """Raises Stopped if the problem is too wide."""
        while not self.is_finished:
            if self.too_wide is not None:
                raise Stopped(self.too_wide)
            self.advance()

    @property
    def _best(self) -> Attempt:
        return self._attempts[0]

    def _sweep(self) -> Iterator[None]:
        """It pauses after each piece of work."""
        rivals = yield from self._choose_by_profile()
        while not self._best.run.is_finished:
            if rivals and self._is_forecast_sound and self._seconds_to_plan < LOOKING_SHARE * self._best.seconds_left:
                order = rivals.pop()
                self._attempts.append(self._begun(order, self.dependencies.profile(order)))
            elif self._cost(quickest := min(self._attempts, key=self._cost)) < QUICKER * self._cost(self._best):
                self._lead_with(quickest, self._attempts)
            elif self.is_large and self._is_hopeless:
                self._give_up(f"by its forecast, {self.sweeping.over_the_limit}")
                return
            else:
                self._step()
            yield
        run = self._best.run
        self.is_finished, self.result = True, run.finish()
        self.witness = witness_of(run) if self._purpose is Purpose.WITNESS else None
        self.sweeping.results.append((run.task, self.result))
        self._end()

    def _choose_by_profile(self) -> Generator[None, None, list[list[int]]]:
        """Begin a sweep in the order that looks best. Returns others that might be better still."""
        candidates = candidates_for(self._problem, self.dependencies)
        chosen = runner_up = next(candidates)
        self._lead_with(self._begun(chosen.order, chosen.profile), [])
        for seen in count(1):
            yield
            looked = self.work - self._best.run.work
            while seen >= FIRST_ORDERS and self._best.run.work < looked and not self._is_forecast_sound:
                self._step()  # the forecast says how much looking is worth, and may be far out at first
                yield
            if self._is_hopeless:
                is_worth_it = seen < FIRST_ORDERS or looked < LOOKING_IN_VAIN
            else:
                is_worth_it = looked < LOOKING_SHARE * self._best.seconds_left
            if not is_worth_it or (other := next(candidates, None)) is None:
                break
            self.work += self._seconds_to_plan / 3
            gain = chosen.breadth - other.breadth
            if gain > MUCH_NARROWER:
                chosen = runner_up = other
                self._lead_with(self._begun(chosen.order, chosen.profile), self._attempts[:1])
            elif gain > -ABOUT_AS_NARROW and not isclose(other.breadth, chosen.breadth):  # as a mirror image is
                runner_up = other if runner_up is chosen or other.breadth < runner_up.breadth else runner_up
        rivals = other_completions(self._problem, self.dependencies, chosen.places)
        return rivals if runner_up is chosen else [*rivals, runner_up.order]

    def _begun(self, order: list[int], profile: Profile) -> Attempt:
        run = Run(replace(self.task, order=tuple(order)), self._purpose, self.sweeping)
        attempt = Attempt(run, profile)
        attempt.get_going(min(FIRST_STATES, LARGE / self._share_of_the_limit(attempt, 1)))
        self.work += self._seconds_to_plan + run.work
        return attempt

    def _lead_with(self, attempt: Attempt, others: list[Attempt]) -> None:
        """The others give up their tables if those are large, so that all together stay near the limit."""
        self._attempts = [attempt, *(each for each in others if each is not attempt)]
        for other in filter(self._is_large, self._attempts[1:]):
            other.start_again(Run(other.run.task, self._purpose, self.sweeping))
        self.task = attempt.run.task

    def _cost(self, attempt: Attempt) -> float:
        """One that will not fit is taken to be far slower than one that will."""
        return attempt.seconds_left * (1 if self._share_of_the_limit(attempt, attempt.most_states) < 1 else HOPELESS)

    def _step(self) -> None:
        """At the memory limit, another order takes over if it may need less."""
        try:
            self.work += self._best.step()
        except TooWide:
            others = [
                each for each in self._attempts[1:] if self._share_of_the_limit(each, each.most_states) < HOPELESS
            ]
            if not others:
                raise
            self._lead_with(min(others, key=self._cost), others)

    @property
    def _is_forecast_sound(self) -> bool:
        run = self._best.run
        return run.is_finished or self.is_large or run.work > LOOKING_SHARE * self._best.seconds

    @property
    def _is_hopeless(self) -> bool:
        """The nearer the table is to the limit, the less a forecast of passing it can be out by."""
        best = self._best
        so_far, forecast = (self._share_of_the_limit(best, each) for each in (len(best.run.table), best.most_states))
        return forecast > (HOPELESS if so_far < VERY_LARGE else HOPELESS_IF_VERY_LARGE)

    def _is_large(self, attempt: Attempt) -> bool:
        return self._share_of_the_limit(attempt, len(attempt.run.table)) >= LARGE

    def _share_of_the_limit(self, attempt: Attempt, states: float) -> float:
        return states * attempt.run.bytes_for_a_state / MEGABYTE / self.sweeping.megabytes

    def _give_up(self, why: str) -> None:
        self.too_wide = why
        if self._attempts:
            sizes, steps, width = self._best.run.sizes, self._best.run.plan.steps, self._best.profile.width
            self.too_wide = (
                f"the problem is too wide: the best order found needs a width of {width:,}, and had "
                f"{max(sizes, default=1):,} states after {len(sizes):,} of {len(steps):,} vertices; {why}"
            )
        self._end()

    def _end(self) -> None:
        """The tables are given back."""
        if self._attempts:
            self._meter.figures |= {"states": max(self._best.run.sizes, default=1), "width": self._best.profile.width}
        self._attempts = []


def witness_of(run: Run) -> Colouring | None:
    if run.finish() is None:
        return None
    domains = run.task.problem.domains
    free = [vertex for vertex in run.task.order if len(domains[vertex]) > 1]
    choices = dict(zip(free, cheapest_choices(run.table), strict=True))
    return tuple([domain[choices.get(vertex, 0)] for vertex, domain in enumerate(domains)])
