"""A problem's local constraints as linear inequalities over its colour variables, and exact ways to combine them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from prover_encodings.formula import Bound

from ....frozen import frozen
from ...encode.variables import Variables


@frozen(eq=False)
class Inequality:
    """The sum of coefficient × variable is at least `least`. A variable is 0 or 1, and no coefficient is 0."""

    coefficients: dict[int, int]
    least: int
    source: Bound | Derivation
    """The bound that the checker knows it as, or else how it follows from others."""

    @property
    def slack(self) -> int:
        """How far the left side can pass `least`. If that is negative, nothing satisfies it."""
        return sum(coefficient for coefficient in self.coefficients.values() if coefficient > 0) - self.least

    @property
    def says_nothing(self) -> bool:
        return sum(coefficient for coefficient in self.coefficients.values() if coefficient < 0) >= self.least


Multiples = Sequence[tuple[Inequality, int]]
"""Inequalities, each with a positive multiplier."""


@frozen
class Derivation:
    parts: Multiples
    divisor: int


def combined(parts: Multiples, divisor: int = 1) -> Inequality:
    """Add them up, and divide as the checker's `derive` does: in terms of literals, rounding everything up."""
    total: dict[int, int] = defaultdict(int)
    least = 0
    for inequality, times in parts:
        least += times * inequality.least
        for variable, coefficient in inequality.coefficients.items():
            total[variable] += times * coefficient
    coefficients = {variable: coefficient for variable, coefficient in total.items() if coefficient != 0}
    if divisor > 1:
        least = _rounded_up(least - _lowest(coefficients), divisor)
        for variable, coefficient in coefficients.items():
            size = _rounded_up(abs(coefficient), divisor)
            coefficients[variable] = size if coefficient > 0 else -size
        least += _lowest(coefficients)
    return Inequality(coefficients, least, Derivation(parts, divisor))


def _lowest(coefficients: dict[int, int]) -> int:
    return sum(coefficient for coefficient in coefficients.values() if coefficient < 0)


def _rounded_up(numerator: int, divisor: int) -> int:
    return (numerator + divisor - 1) // divisor


def at_least(terms: Iterable[tuple[int, int]], least: int, source: Bound, true: int) -> Inequality:
    """From literals with weights of either sign. `true` is the variable that always holds."""
    coefficients: dict[int, int] = defaultdict(int)
    for literal, weight in terms:
        if literal < 0:  # ¬x is 1 − x
            literal, weight, least = -literal, -weight, least - weight
        if literal == true:
            least -= weight
        else:
            coefficients[literal] += weight
    return Inequality({variable: each for variable, each in coefficients.items() if each != 0}, least, source)


def inequalities_of(variables: Variables) -> list[Inequality]:
    """All of them, even those that say nothing alone, since one of those may be half of an equation."""
    return list(_inequalities(variables))


def _inequalities(variables: Variables) -> Iterator[Inequality]:
    problem, table, true = variables.problem, variables.table, variables.true
    for vertex, row in enumerate(table):
        if len(row) not in (1, 2):
            yield at_least(((literal, 1) for literal in row.values()), 1, ("some_colour", vertex), true)
            yield at_least(((literal, -1) for literal in row.values()), -1, ("one_colour", vertex), true)
    for position, count in problem.counts.items():
        terms = list(zip(variables.literals(count), count.weights or [1] * count.size, strict=True))
        least, most = count.bounds
        yield at_least(terms, least, ("min", position), true)
        yield at_least(((literal, -weight) for literal, weight in terms), -most, ("max", position), true)
    for position, differ in problem.differs.items():
        takers = defaultdict(list)
        for vertex in differ.vertices:
            for colour, literal in table[vertex].items():
                takers[colour].append((literal, -1))
        for colour, terms in takers.items():
            yield at_least(terms, -1, ("differ", position, colour), true)
