"""One problem's sweep, from the choice of an order to the result.

An order is first chosen by its profile, which is quick and rough. The sweep then starts in that order. Once it has gone
far enough for a sound forecast, one or two rivals are taken as far, and the quickest goes on. The time that goes into
all this is kept to a share of what the sweep is forecast to take.
"""

from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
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
from ....proof.sweeping import Run, Sweeping
from ...refutation import Swept
from ..interface import Task
from ..race import planning_seconds
from .dependencies import Dependencies, Profile
from .forecast import Attempt
from .orders import candidates_for, other_completions

LOOKING_SHARE = 0.1  # of the forecast, for the profiles, and again for each trial
LOOKING_IN_VAIN = 1.0  # seconds, where every order so far is far too wide
FIRST_ORDERS = 6  # which are looked at even then, however long that takes
MUCH_NARROWER, ABOUT_AS_NARROW = 3, 0.5  # bits of breadth
QUICKER = 0.8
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
        order = tuple(range(as_checked.vertices))
        self.task = SweepTask(as_checked, order, None if purpose is Purpose.COUNT else costs)
        """In the best order so far."""
        self.too_wide: str | None = None
        """Once it has given up, why."""
        self.is_finished = False
        self.result: int | None = None
        """The count, or the least cost."""
        self.witness: Colouring | None = None
        self._best: Attempt | None = None
        self._work_on_others = 0.0
        self._seconds_to_plan = planning_seconds(task.problem)
        self._pieces_of_work = self._sweep()

    @cached_property
    def dependencies(self) -> Dependencies:
        return Dependencies(self.task.problem, Memory.of_megabytes(self.sweeping.megabytes))

    @property
    def evidence(self) -> Swept:
        return Swept(self.task.order, self.sweeping.results)

    @property
    def work(self) -> float:
        """So far, in nominal seconds."""
        return self._work_on_others + (self._best.run.work if self._best else 0)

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
        """Look at one more order, or take one more step."""
        try:
            next(self._pieces_of_work, None)
        except TooWide:
            self._give_up()

    def finish(self) -> None:
        """Raises Stopped if the problem is too wide."""
        while not self.is_finished:
            if self.too_wide is not None:
                raise Stopped(self.too_wide)
            self.advance()

    def _sweep(self) -> Iterator[None]:
        """It pauses after each piece of work."""
        best, rivals = yield from self._choose_by_profile()
        best = yield from self._choose_by_trial(best, rivals)
        while not best.run.is_finished:
            if not self.is_still_small and self._is_hopeless(best):
                raise TooWide
            best.step()
            yield
        self.is_finished, self.result = True, best.run.finish()
        self.witness = witness_of(best.run) if self._purpose is Purpose.WITNESS else None
        self.sweeping.results.append((best.run.task, self.result))
        self._end()

    def _choose_by_profile(self) -> Generator[None, None, tuple[Attempt, list[list[int]]]]:
        """Returns a sweep that has begun, and other orders that are worth a trial."""
        candidates = candidates_for(self._problem, self.dependencies)
        chosen = runner_up = next(candidates)
        best = self._lead_with(self._begin(chosen.order, chosen.profile))
        for seen in count(1):
            yield
            while (
                seen >= FIRST_ORDERS and best.run.work < self._work_on_others and not self._is_tried(best, best.seconds)
            ):
                best.step()  # its forecast says how much looking is worth, and may be far out at first
                yield
            if self._is_hopeless(best):
                is_worth_it = seen < FIRST_ORDERS or self.work < LOOKING_IN_VAIN
            else:
                is_worth_it = self._work_on_others < LOOKING_SHARE * best.seconds_left
            if not is_worth_it or (other := next(candidates, None)) is None:
                break
            self._work_on_others += self._seconds_to_plan / 3
            gain = chosen.breadth - other.breadth
            if gain > MUCH_NARROWER or (gain > 0 and other.profile.peak < chosen.profile.peak - MUCH_NARROWER / 2):
                chosen = runner_up = other
                best = self._lead_with(self._begin(chosen.order, chosen.profile))
            elif gain > -ABOUT_AS_NARROW and not isclose(other.breadth, chosen.breadth):  # as a mirror image is
                runner_up = other if runner_up is chosen or other.breadth < runner_up.breadth else runner_up
        rivals = other_completions(self._problem, self.dependencies, chosen.places)
        return best, rivals if runner_up is chosen else [*rivals, runner_up.order]

    def _choose_by_trial(self, best: Attempt, rivals: list[list[int]]) -> Generator[None, None, Attempt]:
        for order in rivals:
            while not (
                self._is_tried(best, best.seconds) and self._seconds_to_plan < LOOKING_SHARE * best.seconds_left
            ):
                if best.run.is_finished:
                    return best
                best.step()
                yield
            with suppress(TooWide):
                rival = self._begin(order, self.dependencies.profile(order))
                rival.get_going()
                self._work_on_others += rival.run.work
                # The slower that it looks, the sooner it is dropped.
                while not self._is_tried(rival, min(rival.seconds, best.seconds**2 / (rival.seconds or 1))):
                    self._work_on_others += rival.step()
                    yield
                if rival.seconds_left < QUICKER * best.seconds_left:
                    self._work_on_others -= rival.run.work
                    best = self._lead_with(rival)
        return best

    def _begin(self, order: list[int], profile: Profile) -> Attempt:
        self._work_on_others += self._seconds_to_plan * 2 / 3
        return Attempt(Run(replace(self.task, order=tuple(order)), self._purpose, self.sweeping), profile)

    def _lead_with(self, attempt: Attempt) -> Attempt:
        self._work_on_others = self.work
        self._best, self.task = attempt, attempt.run.task
        attempt.get_going()
        return attempt

    def _is_tried(self, attempt: Attempt, seconds: float) -> bool:
        """Has it gone far enough to be judged, against a sweep of so many seconds?"""
        run = attempt.run
        is_large = self._share_of_the_limit(len(run.table)) >= SAMPLE
        return run.is_finished or is_large or run.work > LOOKING_SHARE * seconds

    def _is_hopeless(self, attempt: Attempt) -> bool:
        return self._share_of_the_limit(attempt.most_states) > HOPELESS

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
        self._best = None


def witness_of(run: Run) -> Colouring | None:
    if run.finish() is None:
        return None
    domains = run.task.problem.domains
    free = [vertex for vertex in run.task.order if len(domains[vertex]) > 1]
    choices = dict(zip(free, cheapest_choices(run.table), strict=True))
    return tuple([domain[choices.get(vertex, 0)] for vertex, domain in enumerate(domains)])
