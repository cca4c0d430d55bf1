"""A parity argument: equations that add up to "a multiple of p is not a multiple of p", for a small prime p.

Gaussian elimination modulo p finds the multipliers. The sum is an equation whose coefficients p divides, and whose
right side it does not. Each half of it is divided by p and rounded, and the two results contradict each other.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .inequalities import Inequality, Multiples, at_least, combined

ODD_PRIMES = (3, 5, 7)
EFFORT = 300_000  # entries changed, for each odd prime


class Equation(NamedTuple):
    at_least: Inequality
    at_most: Inequality
    """The same with every sign turned."""


class Parity(NamedTuple):
    prime: int
    equations: list[tuple[Equation, int]]
    """Each with its multiplier, which is from 1 to prime − 1."""

    def contradiction(self) -> Multiples:
        upwards = combined([(equation.at_least, times) for equation, times in self.equations], self.prime)
        downwards = combined([(equation.at_most, times) for equation, times in self.equations], self.prime)
        return [(upwards, 1), (downwards, 1)]


def parity_argument(inequalities: Sequence[Inequality]) -> Parity | None:
    equations = _equations(inequalities)
    for prime in (2, *ODD_PRIMES):
        multipliers = _modulo_two(equations) if prime == 2 else _modulo(prime, equations)
        if multipliers is not None:
            return Parity(prime, [(equations[number], times) for number, times in sorted(multipliers.items())])
    return None


def _equations(inequalities: Sequence[Inequality]) -> list[Equation]:
    """Pairs of opposite inequalities, wherever they were stated. One that fixes a variable needs no partner."""
    seen: dict[tuple[frozenset[tuple[int, int]], int], Inequality] = {}
    equations = []
    for inequality in inequalities:
        terms = inequality.coefficients.items()
        opposite = seen.pop((frozenset((variable, -each) for variable, each in terms), -inequality.least), None)
        if opposite is not None:
            equations.append(Equation(opposite, inequality))
        elif list(map(abs, inequality.coefficients.values())) == [1] and inequality.slack == 0:
            ((variable, sign),) = terms
            false = -sign * variable
            equations.append(Equation(inequality, at_least([(false, 1)], 0, ("literal", false), true=0)))
        else:
            seen[frozenset(terms), inequality.least] = inequality
    return equations


def _modulo_two(equations: Sequence[Equation]) -> dict[int, int] | None:
    chosen = adding_up_to_one(
        equation.least % 2 + sum(1 << v for v, each in equation.coefficients.items() if each % 2 == 1)
        for equation, _ in equations
    )
    return None if chosen is None else dict.fromkeys(chosen, 1)


def adding_up_to_one(rows: Iterable[int]) -> list[int] | None:
    """The numbers of some rows that add up to 0 = 1, modulo 2. Bit 0 is a row's right side, and bit v variable v's."""
    pivots: dict[int, tuple[int, int]] = {}  # by highest bit: a row, and the set of rows that add up to it
    for number, row in enumerate(rows):
        used = 1 << number
        while row.bit_length() in pivots:
            other_row, other_used = pivots[row.bit_length()]
            row ^= other_row
            used ^= other_used
        if row == 1:
            return [each for each, bit in enumerate(reversed(f"{used:b}")) if bit == "1"]
        if row != 0:
            pivots[row.bit_length()] = row, used
    return None


def _modulo(prime: int, equations: Sequence[Equation]) -> dict[int, int] | None:
    """A row has key v for variable v, key 0 for its right side, and key −1 − n for how much of equation n it holds."""
    pivots: dict[int, dict[int, int]] = {}  # by highest key
    effort = 0
    for number, (equation, _) in enumerate(equations):
        entries = {**equation.coefficients, 0: equation.least, -1 - number: 1}
        row = {key: value % prime for key, value in entries.items() if value % prime != 0}
        while (leading := max(row)) in pivots:
            pivot = pivots[leading]
            factor = row[leading] * pow(pivot[leading], -1, prime)
            for key, value in pivot.items():
                row[key] = (row.get(key, 0) - factor * value) % prime
                if row[key] == 0:
                    del row[key]
            effort += len(pivot) + len(row) // 8
            if effort > EFFORT:
                return None
        if leading == 0:
            return {-1 - key: times for key, times in row.items() if key < 0}
        if leading > 0:
            pivots[leading] = row
    return None
