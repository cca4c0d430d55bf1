"""Vertices whose values all differ and add up to a total, as in Kakuro and in a Killer Sudoku's cages.

There is a flag for each set of values that would do, which tells a solver much more than the sum and the differ apart.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from ..draft import Draft
from ..facts import Fact

MOST_SETS = 15_000
"""Of as many values as there are vertices. With more, it is better to state the sum and the differ."""


def require_distinct_sum(draft: Draft, vertices: Sequence[int], values: Sequence[int], total: int, label: str) -> None:
    """`values` has the value of each of the user's colours."""
    flags = {colours: draft.flag() for colours in _sets(tuple(values), len(vertices), total)}
    draft.count(list(flags.values()), 1, 1, label)
    for colour in range(len(values)):
        takers = [Fact(vertex, colour) for vertex in vertices]
        sets_with_it = [flag for colours, flag in flags.items() if colour in colours]
        for flag in sets_with_it:  # there are just enough vertices, so no colour of the set can then occur twice
            draft.clause([~flag, *takers], label)
        if len(sets_with_it) < len(flags):
            for taker in takers:
                draft.clause([~taker, *sets_with_it], label)


@lru_cache(maxsize=1024)
def _sets(values: tuple[int, ...], size: int, total: int) -> list[tuple[int, ...]]:
    every = combinations(range(len(values)), size)
    return [colours for colours in every if sum(values[colour] for colour in colours) == total]
