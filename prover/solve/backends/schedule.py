"""How time is shared among the methods that work on a question. This is the only place that decides it.

A method is a generator. It books its *work* on the meter, in nominal seconds, which are reckoned from conflicts, pivots
and sizes, and so are the same on every run. It yields what it finds, and None to end its turn. Before a step that is
long and cannot be paused, it says how long and ends its turn, so that quicker methods go first.

Each turn goes to the method that is furthest behind its share. That share shrinks while the method finds nothing, but
never to nothing, and is restored when it does. So no method can starve another.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import Generic, TypeVar

from ...frozen import frozen
from ..meter import Meter

T = TypeVar("T")
Turns = Generator[T | None, None, None]

SHORTEST_TURN = 1e-4


@frozen
class Method:
    name: str
    share: float = 1
    """Its work, for each second of that of a method whose share is 1."""
    waits: float = 0
    """It begins after so much. An easy question then pays nothing for it, not even for importing its library."""
    patience: float = inf
    """After so much work in vain, its share has halved."""
    least_share: float = 0

    def share_after(self, work_in_vain: float) -> float:
        return max(self.share / (1 + work_in_vain / self.patience), self.least_share)

    def begun_within(self, time_limit: float | None) -> "Method":
        return replace(self, waits=min(self.waits, (time_limit or inf) / 4))


# Methods that can prove that there is no solution.
CLAUSE_LEARNING = Method("clause learning")
ARGUMENTS = Method("arguments", share=0.4, waits=0.1, patience=1, least_share=0.1)
ARGUMENTS_ON_INTEGERS = replace(ARGUMENTS, waits=1)  # they seldom bound one integer, such as a makespan
BRANCHING = Method("branch and bound", share=6, waits=0.05, patience=1, least_share=0.3)
BRANCHING_ON_WEIGHTS = Method("branch and bound", share=10, waits=0.05, patience=5, least_share=1)
BRANCHING_WITH_CUTS = Method("branch and bound", waits=0.05, patience=0.2, least_share=0.05)

# Methods that only look for a solution.
TRIAL_RUN = Method("trial run", share=0.2)
UNBROKEN = Method("no symmetry breaking", share=0.1, waits=1, patience=1, least_share=0.03)
LOCAL_SEARCH = Method("local search", waits=0.05, patience=0.03, least_share=0.03)
TABU_SEARCH = Method("tabu search", share=0.6, patience=4, least_share=0.2)
CP_SAT = Method("CP-SAT", share=0.3, patience=2, least_share=0.05)
SPARE_WORKER = Method("a spare worker", share=0.002, waits=0.5)  # a turn only asks what it has found

# Methods for an optimum. The first two are searches within a bound, each with a schedule of its own.
FROM_THE_BEST = Method("from the best solution", waits=0.001)
FROM_THE_BOUND = Method("from the bound", share=0.2, waits=3, patience=2, least_share=0.05)
RELAXATION = Method("linear relaxation", share=5, waits=0.02, patience=2, least_share=0.1)
LARGE_OBJECTIVE = 60  # terms
DESCENT = Method("local search", share=2, patience=0.02, least_share=0.03)

# A search, and the proofs of the lemmas that might shorten it.
SEARCH = Method("search")
LEMMAS = Method("lemmas")
HEAD_START_OF_LEMMAS = 5.0

# The sweep can forecast its cost, so it takes its share in one piece, once that is enough. See `race`.
ODDS_FOR_AN_OPTIMUM = 6  # a solver that has not soon proved one is likely to take very long
ODDS_FOR_A_COUNT = 1  # to begin with. They grow with the solutions that have been listed
ODDS_OF_A_STALL = 0.5  # where one or two solutions would settle the question


def relaxation_for(terms: int, has_integers: bool) -> Method:
    """Clause learning soon bounds an objective of few terms. On digits, the relaxation is slow and seldom tight."""
    if has_integers:
        return replace(RELAXATION, waits=2)
    return RELAXATION if terms >= LARGE_OBJECTIVE else replace(RELAXATION, waits=0.12)


def head_start_of_lemmas(time_limit: float | None) -> float:
    return min(HEAD_START_OF_LEMMAS, (time_limit or inf) / 5)


@dataclass
class _Runner(Generic[T]):
    method: Method
    steps: Turns[T]
    time: float
    """Its work so far, over its share."""
    work_in_vain: float = 0
    next_step: float = 0

    @property
    def due(self) -> float:
        return self.time + self._time_for(self.next_step)

    def book(self, work: float, next_step: float, has_found: bool) -> None:
        self.time += work / self.method.share if has_found else self._time_for(work)
        self.work_in_vain, self.next_step = 0 if has_found else self.work_in_vain + work, next_step

    def _time_for(self, work: float) -> float:
        return work / self.method.share_after(self.work_in_vain + work / 2)


class Schedule(Generic[T]):
    """Iterating over it gives what the methods find, and each Method when it has had a turn."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._runners: dict[Method, _Runner[T]] = {}
        self._now = 0.0

    def add(self, method: Method, steps: Turns[T]) -> None:
        """Of two that are due together, the one that was added first goes first."""
        self._runners[method] = _Runner(method, steps, self._now + method.waits)

    def __contains__(self, method: Method) -> bool:
        return method in self._runners

    def drop(self, *methods: Method) -> None:
        for method in methods:
            if (runner := self._runners.pop(method, None)) is not None:
                runner.steps.close()

    def close(self) -> None:
        self.drop(*self._runners)

    def __iter__(self) -> Iterator[T | Method]:
        meter = self._meter
        while runner := self._next():
            self._now, before, has_found = runner.due, meter.work, False
            meter.method, meter.next_step = runner.method.name, 0
            for found in runner.steps:
                if found is None:
                    break
                has_found = True
                yield found
            else:
                self.drop(runner.method)
            runner.book(max(meter.work - before, SHORTEST_TURN), meter.next_step, has_found)
            following = self._next()
            meter.next_step = following.next_step if following else 0  # for the schedule that this one is within
            yield runner.method

    def _next(self) -> _Runner[T] | None:
        return min(self._runners.values(), key=lambda each: each.due, default=None)
