"""Closing in on an optimum from both sides, for a back end that only decides.

The linear relaxation gives a bound, and the `finders` a good solution. Two searches then ask for a solution within some
cost, one just beyond the best so far, and one just beyond the bound. Either way, its answer moves one of the two.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache
from math import inf
from typing import NamedTuple

from ...flat.constraints import Count
from ...flat.objective import Objective
from ...flat.problem import Colouring, Problem
from ..backends import finders, schedule
from ..backends.interface import Quest, Task
from ..backends.schedule import Method, Schedule, Turns
from ..context import Context
from ..refutation import Evidence
from ..search import Search, require_solution

FIRST_BUDGET = 1.0  # for a stride of more than one, which is halved when that runs out


class Proved(NamedTuple):
    floor: int
    """No solution costs less."""
    evidence: Callable[[], Evidence | None]


class Tightening:
    def __init__(
        self, problem: Problem, context: Context, cost: Objective, at_most: Callable[[int], Count], floor: int
    ) -> None:
        """`at_most` gives the constraint that bounds the cost. The domains alone allow no less than `floor`."""
        self._problem, self._context, self._cost, self._at_most = problem, context, cost, at_most
        self._quest = Quest(cost)
        self._turns = Schedule[Colouring | Proved](context.meter)
        self._best_cost = inf
        self.proved = Proved(floor, cache(lambda: self._by_the_domains(floor)))
        self.without_a_solution: Search | None = None
        """The search that has shown that there is none at all."""

    @property
    def best(self) -> Colouring | None:
        return self._quest.best

    def run(self) -> Iterator[None]:
        """It pauses after each turn, and ends when the optimum is known."""
        context, turns = self._context, self._turns
        options, takes_turns = context.options, context.backend.takes_turns
        if options.witness_first and takes_turns:
            finders.add_finders(turns, Task(self._problem, options, context.meter), self._quest)
        if options.counting and takes_turns:
            relaxation = schedule.relaxation_for(len(self._cost.terms), has_integers=bool(self._problem.integers))
            turns.add(relaxation.begun_within(options.time_limit), self._relax())
        turns.add(schedule.FROM_THE_BEST, self._from_the_best())
        if takes_turns:
            turns.add(schedule.FROM_THE_BOUND.begun_within(options.time_limit), self._from_the_bound())
        with closing(turns):
            for event in turns:
                if isinstance(event, Proved):
                    self.proved = event if event.floor > self.proved.floor else self.proved
                elif not isinstance(event, Method) and self._quest.is_better(event):
                    require_solution(self._problem, event)
                    self._quest.best, self._best_cost = event, self._cost.value(event)
                if self.without_a_solution is not None or self._best_cost <= self.proved.floor:
                    return
                if isinstance(event, Method):
                    if self._quest.seems_settled:
                        turns.drop(*finders.METHODS)
                    yield

    def _search(self, most: int | None) -> Search:
        """The finders are at work already, and need no bound to be stated."""
        return self._context.search(
            self._problem,
            without=[] if most is None and self._problem.connected_colours else ["witness_first"],
            bound=None if most is None else self._at_most(most),
            shares_time=True,
            on_splitting=lambda: self._turns.drop(schedule.SPARE_WORKER),
        )

    def _by_the_domains(self, floor: int) -> Evidence | None:
        search = self._search(floor - 1)
        search.next_solution()
        return search.refutation

    def _from_the_best(self) -> Turns[Colouring | Proved]:
        """Aim ever further from the best solution while that succeeds, but no further than half way to the bound."""
        with closing(self._search(None)) as search:
            while self.best is None:
                found = search.step()
                if search.exhausted:
                    self.without_a_solution = search
                yield found
        is_far = self._problem.integers and not self._quest.seems_settled  # an integer may be far from its best
        stride, budget = int(self._best_cost) - self.proved.floor if is_far else 1, FIRST_BUDGET
        while True:
            yield None
            cost, floor = int(self._best_cost), self.proved.floor
            most = max(cost - stride, (floor + cost) // 2)
            outcome = yield from self._try(most, budget if most < cost - 1 else inf)
            if outcome is None:
                stride, budget = max((cost - most) // 2, 1), 2 * budget
            else:
                stride = 2 * stride if outcome and not self._quest.seems_settled else 1

    def _from_the_bound(self) -> Turns[Colouring | Proved]:
        """The same from the other side. It leaves the last step to the other search."""
        stride, budget = 1, FIRST_BUDGET
        while self._best_cost - self.proved.floor > 1:
            floor = self.proved.floor
            most = int(min(floor + stride - 1, (floor + self._best_cost) / 2 - 1))
            outcome = yield from self._try(most, budget if most > floor else inf)
            if outcome is None:
                stride, budget = max((most - floor + 1) // 2, 1), 2 * budget
            else:
                stride = 1 if outcome else 2 * stride
            yield None

    def _try(self, most: int, budget: float) -> Generator[Colouring | Proved | None, None, bool | None]:
        """Is there a solution that costs at most so much? None if that is not found out within the budget."""
        with closing(self._search(most)) as search:
            while self.proved.floor <= most < self._best_cost:
                if search.work >= budget:
                    return None
                found = search.step()
                yield Proved(most + 1, lambda: search.refutation) if search.exhausted else found
                if found is not None:
                    return True
        return False  # or another method has found one, which is no reason to aim further

    def _relax(self) -> Turns[Colouring | Proved]:
        from ..backends.arguments.plan import applies

        context = self._context
        problem, lemmas = context.with_lemmas(self._problem)
        if not applies(problem):
            return
        with context.meter.phase("import"):
            from ..backends.arguments.floor import relax
        relaxed = yield from relax(Task(problem, context.options, context.meter), self._at_most, self.proved.floor)
        if relaxed is None:
            return
        refutation = replace(relaxed.refutation, lemmas=lemmas)
        yield Proved(relaxed.floor, lambda: refutation)
        if relaxed.face is not None and context.options.witness_first and not problem.integers:
            yield None
            options = replace(context.options, certificate=False, workers=1, cluster=None, counting=False, parity=False)
            with closing(context.solver.solve(Task(relaxed.face, options, context.meter, shares_time=True))) as steps:
                for found in steps:
                    yield found and found[: self._problem.vertices]
                    if found is not None or self.proved.floor > relaxed.floor:
                        return
