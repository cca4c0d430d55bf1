"""What every back end is asked, and what it gives back. Each is a module with a function `solve(task) -> Steps`."""

from collections.abc import Generator
from pathlib import Path
from typing import Protocol

from ...flat.objective import Objective
from ...flat.problem import Colouring, Problem
from ...frozen import frozen
from ..encode.strategies import Recipe
from ..meter import Meter
from ..options import Options
from ..refutation import Evidence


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
