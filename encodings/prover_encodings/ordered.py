"""An integer in the order encoding, which has a variable for "x ≥ k" at each value k.

Each of those is defined on the integer's binary digits, so the checker needs no new rule for it. Clauses keep the
variables in order, and tie them to the digits. That takes three clauses for each value.
"""

from collections.abc import Sequence
from itertools import pairwise

from .formula import Formula


class Ordered:
    """Its values run from 0. Those from `low` to `high` are left, as unit propagation in the formula shows."""

    def __init__(self, formula: Formula, digits: Sequence[int]) -> None:
        """The least significant digit comes first."""
        self.formula, self.digits = formula, digits
        self.places = [1 << place for place in range(len(digits))]
        self.top = sum(self.places)
        self.variables: set[int] = set()
        self.low = sum(place for digit, place in zip(digits, self.places, strict=True) if digit == formula.true)
        self.high = sum(place for digit, place in zip(digits, self.places, strict=True) if digit != formula.false)
        self.from_low, self.past_high = self.at_least(self.low), self.at_least(self.high + 1)
        """The variables for x ≥ low, which is true, and for x ≥ high + 1, which is false."""
        formula.add((self.from_low,), (self.from_low,))
        formula.add((-self.past_high,), (self.past_high,))
        self.ladder: list[int] = []
        """Once it is spelt out, the variable for each value from low to high + 1."""

    @property
    def size(self) -> int:
        return self.high - self.low + 1

    def at_least(self, value: int) -> int:
        """A new variable, which is in no clause yet."""
        (variable,) = self.formula.define(self.digits, [value], self.places)
        self.variables.add(variable)
        return variable

    def spell_out(self) -> None:
        """The bounds must not change after this."""
        if self.ladder:
            return
        between = self.formula.define(self.digits, range(self.low + 1, self.high + 1), self.places)
        self.variables.update(between)
        self.ladder = [self.from_low, *between, self.past_high]
        add_ladder(self.formula, between)

    def tie_to_digits(self) -> None:
        """Given the higher digits, the next is 1 just if x reaches a certain value.

        If the integer is not spelt out, this keeps the digits within the bounds, and leaves them free between those.
        """
        waiting: list[tuple[int, int, tuple[int, ...]]] = [(len(self.digits) - 1, 0, ())]
        while waiting:
            place, start, other_digits = waiting.pop()
            digit, middle = self.digits[place], start + self.places[place]
            is_inside = self.low <= start and middle + self.places[place] - 1 <= self.high
            if is_inside and not self.ladder:
                continue
            if middle <= self.low:
                self.formula.add((*other_digits, -self.from_low, digit), (self.from_low,))
            elif middle > self.high:
                self.formula.add((*other_digits, self.past_high, -digit), (self.past_high,))
            elif self.ladder:
                reaches = self.ladder[middle - self.low]
                self.formula.add((*other_digits, -reaches, digit), (reaches,))
                self.formula.add((*other_digits, reaches, -digit), (reaches,))
            if place > 0 and middle > self.low:
                waiting.append((place - 1, start, (*other_digits, digit)))
            if place > 0 and middle <= self.high:
                waiting.append((place - 1, middle, (*other_digits, -digit)))


def add_ladder(formula: Formula, variables: Sequence[int]) -> None:
    """They are defined on one sum, with rising thresholds, so each implies the one before."""
    formula.clauses += [(lower, -higher) for lower, higher in pairwise(variables)]
    formula.reasons += pairwise(variables)
