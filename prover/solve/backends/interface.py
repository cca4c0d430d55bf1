"""What every back end is asked, and what it gives back. Each is a module with a function `solve(task) -> Steps`."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from ...flat.objective import Objective
from ...flat.problem import Colouring, Problem
from ...frozen import frozen
from ..encode.strategies import Recipe
from ..meter import Meter
from ..options import Options
from ..refutation import Evidence


def do_nothing() -> None:
    """Unlike a lambda, it can be sent to another process."""


@frozen
class Task:
    problem: Problem
    options: Options
    meter: Meter
    all_solutions: bool = False
    """If not, the caller stops at the first solution, and the back end may lose the others."""
    resume_folder: Path | None = None
    """For work that a later run may take up again."""
    bounds_an_objective: bool = False
    """Is the last constraint a bound on what is being minimised or maximised?"""
    shares_time: bool = False
    """Has the caller other methods to give turns to? Then the search pauses after each turn of its own."""
    known_solutions: tuple[Colouring, ...] = ()
    """A CDCL search takes it that it has given these already."""
    on_splitting: Callable[[], None] = do_nothing
    """Called when a search needs all the workers for itself."""

    @property
    def recipe(self) -> Recipe:
        """How to encode it as CNF."""
        return Recipe(
            cardinality=self.options.cardinality,
            connectivity=self.options.connectivity,
            walls=self.options.walls,
            break_symmetry=self.options.symmetry and not self.all_solutions,
            kernel_only=not self.all_solutions,
            planarity=self.options.planarity,
        )


Steps = Generator[Colouring | None, None, Evidence | None]
"""Yields solutions that differ on non-helper vertices, and None at each pause in a long search.

It returns only when there is no other solution, and then with a refutation if it has one.
"""


@dataclass
class Quest:
    """What the methods that only look for solutions are after, and how far they have all got."""

    cost: Objective | None = None
    """Without one, any solution will do."""
    best: Colouring | None = None
    seems_settled: bool = False
    """Has CP-SAT said that there is no better? That is not believed, but there is no point in looking on."""

    def is_better(self, solution: Colouring) -> bool:
        return self.best is None or (self.cost is not None and self.cost.value(solution) < self.cost.value(self.best))

    @property
    def is_over(self) -> bool:
        return self.seems_settled or (self.cost is None and self.best is not None)


@frozen
class Floor:
    """No solution costs less than this."""

    cost: int


Descent = Generator[Colouring | Floor, None, None]
"""Yields ever cheaper solutions, and floors as they rise.

It returns only when its last solution is a cheapest one, or there is no solution.
"""


class Module(Protocol):
    """What a back end's module defines."""

    def solve(self, task: Task) -> Steps: ...

    def count(self, problem: Problem, meter: Meter) -> int | None:
        """Only if it `counts_without_listing`. None if it cannot do so for this problem."""

    def minimise(self, task: Task, cost: Objective) -> Descent:
        """Only if it `optimises`."""
