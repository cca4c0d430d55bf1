"""A network of binary adders, for a sum that is too large to be counted in unary.

Each literal goes into a column for each binary digit of its weight. A *full adder* takes three literals out of a
column, puts their sum's digit back, and their carry into the next column. In the end each column has one literal left,
and those are the digits of the total. That takes 14 clauses for each digit of a weight that is 1, but a solver can
propagate little through it. No solution is lost, as every clause is true when each variable has its stated meaning.

No clause speaks of both the inputs and the total. So that they are equal is derived, an adder at a time, as Gocht,
Martins, Nordström and Oertel do in "Certified CNF Translations for Pseudo-Boolean Solving".
"""

from collections import deque
from collections.abc import Sequence
from itertools import combinations

from .cardinality import Cardinality, encode_easy_bounds
from .formula import Bound, Formula, weighted_sum

CLAUSES_OF_AN_ADDER = 14
LARGE_SUM = 500_000  # clauses
LARGE_FORMULA = 2_000_000


def is_too_large(formula: Formula, clauses: int, digits: int) -> bool:
    """Should adders take the place of so many clauses? `digits` is how many of the weights' binary digits are 1."""
    is_crowded = len(formula.clauses) + clauses > LARGE_FORMULA
    return (clauses > LARGE_SUM or is_crowded) and clauses > 2 * CLAUSES_OF_AN_ADDER * digits


def adders(formula: Formula, whole: Cardinality) -> None:
    count = encode_easy_bounds(formula, whole)
    if count is None:
        return
    network = Network(formula, [(literal, 1) for literal in count.literals])
    if count.most < len(count.literals):
        network.require_at_most(count.most, [(count.why_most, 1)])
    if count.least > 0:
        network.require_at_least(count.least, [(count.why_least, 1)])


class Network:
    def __init__(self, formula: Formula, terms: Sequence[tuple[int, int]]) -> None:
        """Each term is a literal with its positive weight."""
        formula.expect(CLAUSES_OF_AN_ADDER * sum(weight.bit_count() for _, weight in terms))
        self._formula = formula
        self._adders: list[tuple[int, int, int]] = []  # the digit, the carry, and the value of the digit's place
        self._digits: list[int] = []
        places = max(weight for _, weight in terms).bit_length()
        carries: list[int] = []
        while carries or len(self._digits) < places:
            unit = 1 << len(self._digits)
            column, carries = deque([literal for literal, weight in terms if weight & unit] + carries), []
            while len(column) > 1:
                inputs = column.popleft(), column.popleft(), column.popleft() if column else formula.false
                digit, carry = self._add_up(*inputs)
                self._adders.append((digit, carry, unit))
                column.append(digit)
                carries.append(carry)
            self._digits.append(column[0] if column else formula.false)

    def _add_up(self, a: int, b: int, c: int) -> tuple[int, int]:
        formula = self._formula
        (carry,) = formula.define((a, b, c), (2,))
        (digit,) = formula.define((a, b, c, -carry), (3,), (1, 1, 1, 2))
        clauses: list[tuple[int, ...]] = []
        for one, other in combinations((a, b, c), 2):
            clauses += (-one, -other, carry), (one, other, -carry)
        for one in (a, b, c):
            clauses += (-one, carry, digit), (one, -carry, -digit)
        clauses += (-a, -b, -c, digit), (a, b, c, -digit)
        formula.clauses += clauses
        formula.reasons += [(carry,)] * 6 + [(digit,)] * 8
        return digit, carry

    def require_at_most(self, most: int, why: Sequence[tuple[Bound, int]], excuses: Sequence[int] = ()) -> None:
        """The bounds in `why` add up to that. It need not hold if one of the `excuses` does."""
        self._compare(1, most, why, excuses)

    def require_at_least(self, least: int, why: Sequence[tuple[Bound, int]]) -> None:
        """Then the negated digits are at most what is left of a row of ones."""
        self._compare(-1, (1 << len(self._digits)) - 1 - least, why, ())

    def _compare(self, sign: int, most: int, why: Sequence[tuple[Bound, int]], excuses: Sequence[int]) -> None:
        """A number is too large if it has a 1 where the bound has a 0, and has all of the bound's higher ones."""
        formula = self._formula
        # With a sign of 1, each says that an adder's inputs are at least its outputs, and with −1, at most.
        balances = [
            (formula.derive([(("if", sign * carry), 2), (("if", sign * digit), 1)], divisor=3), unit)
            for digit, carry, unit in self._adders
        ]
        reason = weighted_sum([(formula.derive(balances), 1), *why])
        higher_ones: list[int] = []
        for place, digit in reversed(list(enumerate(self._digits))):
            if most >> place & 1:
                higher_ones.append(-sign * digit)
            else:
                formula.add((*higher_ones, -sign * digit, *excuses), reason)
