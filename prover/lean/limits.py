"""How large a problem and its proof may be. Past these limits, Lean's kernel would need gigabytes or many minutes."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager

from ..checker.certificate import OneCore
from ..checker.claim import SweepTask
from ..checker.family import Strand
from ..checker.formula import Question
from ..checker.memory import Memory, TooWide
from ..checker.problem import Count, Differ, Problem
from ..checker.sweep import Counting, Minimising
from ..checker.sweep_plan import plan_for
from ..checker.transfer import Transfer
from ..errors import InputError

MAX_CHOICES = 10_000  # the sizes of all the domains, added up
MAX_ENTRIES = 10_000  # edges, and vertices in constraints
MAX_COMPILED_ENTRIES = 3_000
MAX_WORK = 12_000_000  # of the kernel, in steps of about 50 microseconds
MAX_SWEEP_WORK = 900_000  # it is one theorem, and the kernel remembers all that it works out for one
MOVE_WORK = 35
MAX_BYTES = 40_000_000
MAX_NATIVE_BYTES = 200_000_000


class BeyondLimits(InputError):
    """A file that stands alone would be too much for Lean."""


def too_large(why: str) -> BeyondLimits:
    return BeyondLimits(
        f"too large for Lean's kernel: {why}; with --native, compiled code checks it, on one more axiom"
    )


def check_limit(limit: int, number: int, template: str) -> None:
    """Refuse a number that is over its limit. The template says what the number is, and has a {} for it."""
    if number > limit:
        what = template.format(f"{number:,}")
        raise too_large(f"{what}, and the limit is {limit:,}")


class Budget:
    """The kernel's work on one file."""

    def __init__(self, limit: int | None = None) -> None:
        self.spent, self._limit = 0, limit or MAX_WORK

    def foresee(self, work: int) -> None:
        check_limit(self._limit, self.spent + work, "checking it would take at least {} steps")

    def spend(self, work: int) -> None:
        self.foresee(work)
        self.spent += work


class _Rehearsal(OneCore):
    """It sweeps, and reckons what the kernel would spend, which looks at every open count at each move of a state."""

    def __init__(self) -> None:
        super().__init__(megabytes=10)
        self._budget = Budget(MAX_SWEEP_WORK)

    def sweep(self, task: SweepTask) -> int | None:
        memory = Memory.of_megabytes(self.megabytes)
        plan = plan_for(task.problem, task.order, task.costs or (), memory)
        table = Counting(plan, memory) if task.costs is None else Minimising(plan, memory)
        for step in plan.steps:
            self._budget.spend(MOVE_WORK * len(table) * step.choices * (1 + plan.bits + sum(plan.slots)))
            table.take(step)
        return table.result()

    def transfer(self, strand: Strand, question: Question) -> Transfer:
        transfer = super().transfer(strand, question)
        for column in strand.start + strand.block + strand.ending:
            size = 1 + len(column.counts) + column.inherited
            self._budget.spend(MOVE_WORK * transfer.states * sum(map(len, column.domains)) * size)
        return transfer


@contextmanager
def within_the_kernels_reach() -> Iterator[OneCore]:
    """Refuses a certificate if the sweeps that are done with this are too large."""
    try:
        yield _Rehearsal()
    except TooWide:
        raise too_large("its sweep has too many states") from None


def check_choices(domains: Iterable[Sized]) -> None:
    choices = sum(max(len(domain), 1) for domain in domains)
    check_limit(MAX_CHOICES, choices, "the vertices have {} colours open to them in all")


def entries(problem: Problem) -> int:
    """The lengths of the problem's lists, added up. Even an empty constraint is an entry."""
    lists = (
        each.statements if isinstance(each, Count) else each.vertices if isinstance(each, Differ) else ()
        for each in problem.constraints
    )
    return len(problem.edges) + sum(max(len(each), 1) for each in lists)
