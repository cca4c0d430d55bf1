"""A choice whose value equals a sum of integers, as in an all-different of differences, in the order encoding too.

Each half of the equation gets variables that mean "this choice, or one that adds more". A solver learns more from those
than from the choices one by one. Once both halves have them, a clause gives a choice as soon as all those above it and
below it are ruled out.
"""

from collections.abc import Sequence
from itertools import pairwise

from .formula import Bound, Formula
from .linear import Addend
from .ordered import add_ladder
from .weighted import Term

MOST_CHOICES = 300  # as the definitions grow with the square


class Channel:
    def __init__(self, formula: Formula, choices: Sequence[int], some_choice: Bound) -> None:
        self.formula, self.choices, self.some_choice = formula, choices, some_choice
        self._above: dict[int, tuple[int, ...]] = {}
        """For each choice, the variable of the first half for those that add more than it does, if any do."""

    def addend(self, group: Sequence[Term]) -> Addend:
        """For one half. The group has every choice but the one that adds nothing, and no two add the same."""
        weights = dict.fromkeys(self.choices, 0) | dict(group)
        in_order = sorted(self.choices, key=weights.__getitem__)
        ladder = [self.formula.define(in_order[position:], [1])[0] for position in range(1, len(in_order))]
        add_ladder(self.formula, ladder)
        for choice, variable in zip(in_order[1:], ladder, strict=True):
            self.formula.add((-choice, variable), (variable,))
        above = dict(zip(in_order, [*zip(ladder), ()], strict=True))
        if self._above:
            self._link(in_order, above)
        self._above = above
        values = [weights[choice] for choice in in_order]
        times = dict(zip(ladder, values[1:], strict=True))
        return Addend(values, [(), *((-variable,) for variable in ladder)], True, group, [(times, times)])

    def _link(self, in_order: Sequence[int], above: dict[int, tuple[int, ...]]) -> None:
        """What is above a choice in the one half is below it in the other."""
        below = self._above
        for choice in in_order:
            others = (*above[choice], *below[choice])
            self.formula.add((choice, *others), (*others, self.some_choice))
        for choice, following in pairwise(in_order):
            either = (*above[choice], *below[following])
            self.formula.add(either, (*either, self.some_choice))
