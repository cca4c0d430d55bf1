"""Places whose values all differ and add up to a total, as in Kakuro and in a Killer Sudoku's cages."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from ..frozen import frozen
from .literals import Assignment
from .lowering import Has, Lowering
from .statement import Constraint

MOST_SETS = 15_000
"""Of as many values as there are places. With more, it is better to state the sum and the differ apart."""


@frozen(slots=True)
class DistinctSum(Constraint):
    places: tuple[int, ...]
    values: tuple[int, ...]
    """The value of each of the user's colours."""
    total: int
    label: str = ""

    def mentions(self) -> Iterable[int]:
        return self.places

    def holds(self, solution: Assignment) -> bool:
        colours = [solution.values[place] for place in self.places]
        are_distinct = len(set(colours).intersection(range(len(self.values)))) == len(colours)
        return are_distinct and sum(self.values[colour] for colour in colours) == self.total

    def lower(self, flat: Lowering) -> None:
        """There is a flag for each set of colours that would do, which tells a solver much more than a sum does."""
        flags = {colours: flat.flag() for colours in _sets(self.values, len(self.places), self.total)}
        flat.count(list(flags.values()), 1, 1, self.label)
        for colour in range(len(self.values)):
            takers = [Has(place, colour) for place in self.places]
            sets_with_it = [flag for colours, flag in flags.items() if colour in colours]
            for flag in sets_with_it:  # there are just enough places, so no colour of the set can then occur twice
                flat.clause([~flag, *takers], self.label)
            if len(sets_with_it) < len(flags):
                for taker in takers:
                    flat.clause([~taker, *sets_with_it], self.label)


@lru_cache(maxsize=1024)
def _sets(values: tuple[int, ...], size: int, total: int) -> list[tuple[int, ...]]:
    every = combinations(range(len(values)), size)
    return [colours for colours in every if sum(values[colour] for colour in colours) == total]
