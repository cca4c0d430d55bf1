"""Model rotation: from a colouring that breaks just one part, to others that each break just one.

Such a colouring shows that its part is needed, and to change one vertex costs far less than to call a solver.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Generic

from ...flat.constraints import Constraint
from ...flat.problem import Colouring, Problem
from .removable import R

LONGEST_SCOPE = 200  # of a broken constraint whose vertices are tried
PATIENCE = 50  # colourings in a row that show nothing new


class Rotation(Generic[R]):
    def __init__(self, problem: Problem, parts: Sequence[R]) -> None:
        self._problem = problem
        self._applies = not problem.connected_colours and not any(part.freed for part in parts)
        owners = {position: part for part in parts for position in part.constraints}
        self._around: dict[int, list[tuple[Constraint, R | None]]] = defaultdict(list)
        for position, constraint in enumerate(problem.constraints if self._applies else ()):
            for vertex in set(constraint.scope):
                self._around[vertex].append((constraint, owners.get(position)))

    def needed_too(self, part: R, colouring: Colouring, waiting: Collection[R], needed: Collection[R]) -> set[R]:
        """With this part. The colouring meets those that are waiting or needed, and all that is in no part."""
        found, to_do = {part}, [(part, list(colouring))] if self._applies else []
        kept, fruitless = {None, part, *waiting, *needed}, 0
        while to_do and fruitless < PATIENCE:
            fruitless += 1
            for other, colours in self._neighbours(*to_do.pop(), kept):
                if other not in found:
                    found.add(other)
                    to_do.append((other, list(colours)))
                    fruitless = fruitless if other in needed else 0
        return found

    def _neighbours(self, broken: R, colours: list[int], kept: Collection[R | None]) -> Iterator[tuple[R, list[int]]]:
        """The colourings that differ at one vertex and break just one part, each with that part."""
        own = [self._problem.constraints[position] for position in broken.constraints]
        scopes = [set(each.scope) for each in own if not each.holds(colours, ())]
        vertices = set.intersection(*scopes) if scopes else set()
        for vertex in sorted(vertices) if len(vertices) <= LONGEST_SCOPE else ():
            before, around = colours[vertex], self._around[vertex]
            for colour in self._problem.domain(vertex):
                colours[vertex] = colour
                owners = {owner for each, owner in around if owner in kept and not each.holds(colours, ())}
                if len(owners) == 1 and (other := owners.pop()) is not None:
                    yield other, colours
            colours[vertex] = before
