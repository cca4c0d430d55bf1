"""A back end at work on one problem. Every solution that it gives is tested before anything else sees it."""

from collections.abc import Callable, Iterator

from ..errors import CertificationError
from ..flat.problem import Colouring, Problem
from .backends.interface import Steps, Task
from .backends.registry import backend_for
from .meter import Meter
from .options import Options
from .refutation import Evidence


def require_solution(problem: Problem, colouring: Colouring) -> None:
    """Of the flat problem, and then of the model as its user stated it."""
    if not problem.is_solution(colouring):
        raise CertificationError("the back end gave a colouring that is not a solution")
    if problem.stated is not None and (broken := problem.stated.broken_by(colouring)) is not None:
        raise CertificationError(f"a rule was lowered wrongly, as a solution of the flat problem breaks it: {broken}")


class Search:
    def __init__(self, task: Task, solve: Callable[[Task], Steps]) -> None:
        self.problem = task.problem
        self._meter, self._steps = task.meter, solve(task)
        self.work = 0.0
        """So far, in nominal seconds."""
        self.exhausted = False
        """Is it known that there is no solution beyond those given so far?"""
        self.refutation: Evidence | None = None
        """Once it is exhausted: the proof of that, if the back end gives one."""

    def step(self) -> Colouring | None:
        """Go on to the next solution. None if the back end pauses first, or turns out to be exhausted."""
        if self.exhausted:
            return None
        before = self._meter.work
        try:
            colouring = next(self._steps)
        except StopIteration as end:
            self.exhausted = True
            self.refutation = end.value
            return None
        self.work += self._meter.work - before
        if colouring is not None:
            require_solution(self.problem, colouring)
        return colouring

    def close(self) -> None:
        """End any processes that it has started."""
        self._steps.close()

    def solutions(self) -> Iterator[Colouring]:
        while not self.exhausted:
            colouring = self.step()
            if colouring is not None:
                yield colouring

    def next_solution(self) -> Colouring | None:
        """None if there is no other."""
        return next(self.solutions(), None)

    def solution_within(self, pauses: int) -> Colouring | None:
        """The next solution, if it comes before the back end has paused so many times."""
        for _ in range(pauses):
            colouring = self.step()
            if colouring is not None:
                return colouring
        return None

    def is_possible_within(self, pauses: int) -> bool | None:
        """None if the back end has not found out by then."""
        if self.solution_within(pauses) is not None:
            return True
        return False if self.exhausted else None


def probe(problem: Problem, *, all_solutions: bool = False) -> Search:
    """A search on the side, with the default back end and no proof."""
    options = Options(certificate=False)
    return Search(Task(problem, options, Meter(), all_solutions), backend_for(options).load().solve)
