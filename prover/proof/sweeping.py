"""The checker's sweep on the quickest table that there is, within a memory limit and with word of how it is going."""

import warnings
from collections.abc import Callable
from dataclasses import field

from ..checker.claim import SweepTask
from ..checker.memory import DEFAULT_LIMIT, Memory, TooWide
from ..checker.sweep_plan import plan_for
from ..errors import Stopped
from ..flat.problem import Problem
from ..frozen import frozen
from ..native.sweep import Purpose, table_for, why_not_compiled

# Roughly what a state costs at each step: in Python, or compiled, and then for each word of its key.
PLAIN_SECONDS, COMPILED_SECONDS, WORD_SECONDS = 6e-6, 2e-8, 1.2e-8
PLAIN_BYTES, COMPILED_BYTES, WORD_BYTES = 800, 48, 16
STEP_SECONDS = 5e-6
UNCACHED_SECONDS, CACHED_STATES = 7e-8, 1_000_000
BETWEEN_REPORTS, LONG = 0.05, 2  # seconds


def planning_seconds(problem: Problem) -> float:
    """About what it takes to make an order and work out its steps."""
    in_differs = sum(differ.size for differ in problem.differs.values()) * problem.colours * (1 + problem.colours / 30)
    statements = sum(count.size for count in problem.counts.values()) + in_differs
    return 1e-5 * (statements + problem.vertices + len(problem.edges))


@frozen
class Sweeping:
    """How sweeps are run, and what those so far have given."""

    megabytes: float = DEFAULT_LIMIT
    report: Callable[[str], None] = lambda line: None
    warn: Callable[[str], None] = warnings.warn
    results: list[tuple[SweepTask, int | None]] = field(default_factory=list)
    """A count has no shortcut for its checker, so a run that has just made it is not repeated."""

    @property
    def over_the_limit(self) -> str:
        return f"the sweep needs more than its limit of {self.megabytes:,.10g} MB, which --memory-limit raises"

    @property
    def nothing_is_settled(self) -> str:
        return f"{self.over_the_limit}, so nothing is verified or rejected"

    def result_of(self, task: SweepTask) -> int | None:
        """What the checker's own sweep gives. Raises Stopped at the memory limit."""
        for done, result in self.results:
            finds_none = result is None and task.costs is not None  # whatever the costs
            if (done.problem, done.order) == (task.problem, task.order) and (done.costs == task.costs or finds_none):
                return result
        try:
            return Run(task, Purpose.COUNT if task.costs is None else Purpose.LEAST_COST, self).finish()
        except TooWide:
            raise Stopped(self.nothing_is_settled) from None


class Run:
    """One sweep, which may be taken step by step. It raises TooWide at the memory limit.

    Its *work* is in nominal seconds. They follow from the sizes of the tables, and so are the same on every run.
    """

    def __init__(self, task: SweepTask, purpose: Purpose, sweeping: Sweeping) -> None:
        memory = Memory.of_megabytes(sweeping.megabytes)
        self.task = task
        self.plan = plan_for(task.problem, task.order, task.costs or (), memory)
        self.table = table_for(self.plan, purpose, memory)
        self.sizes: list[int] = []
        """The number of states after each step so far."""
        self.work = 0.0
        self._sweeping = sweeping
        self._why_slow = why_not_compiled(self.plan)
        words = 1 + (self.plan.bits + sum(slots * slots.bit_length() for slots in self.plan.slots)) // 64
        self._seconds_for_a_state = PLAIN_SECONDS if self._why_slow else COMPILED_SECONDS + words * WORD_SECONDS
        self.bytes_for_a_state = PLAIN_BYTES if self._why_slow else COMPILED_BYTES + words * WORD_BYTES
        self._reported = 0.0

    @property
    def is_finished(self) -> bool:
        return len(self.sizes) == len(self.plan.steps)

    def work_for(self, states: float) -> float:
        """Of one step. A large table does not fit in the processor's cache."""
        return STEP_SECONDS + states * (
            self._seconds_for_a_state + UNCACHED_SECONDS * states / (states + CACHED_STATES)
        )

    def step(self) -> None:
        self.work += self.work_for(len(self.table))
        self.table.take(self.plan.steps[len(self.sizes)])
        self.sizes.append(len(self.table))
        if self.work > self._reported + BETWEEN_REPORTS:
            self._reported = self.work
            done = f"{len(self.sizes):,} of {len(self.plan.steps):,} vertices"
            self._sweeping.report(f"sweeping: {done}, {len(self.table):,} states")
        if self._why_slow and self.work > LONG:
            self._sweeping.warn(f"this sweep is over a hundred times slower than it could be, as {self._why_slow}")
            self._why_slow = None

    def finish(self) -> int | None:
        """The count, or the least cost."""
        while not self.is_finished:
            self.step()
        return self.table.result()
