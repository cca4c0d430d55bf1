"""A problem's local constraints as linear inequalities over its colour variables, and exact ways to combine them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from prover_encodings.formula import Bound

from ....flat.analysis.separators import violated_separators
from ....flat.problem import Colouring
from ....frozen import frozen
from ...encode.variables import Variables, collected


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
    coefficients, constant = collected(terms, true)
    return Inequality(coefficients, least - constant, source)


def inequalities_of(variables: Variables) -> list[Inequality]:
    """All of them, even those that say nothing alone, since one of those may be half of an equation."""
    inequalities = []
    for terms, least, most, why_least, why_most in variables.sums():
        coefficients, constant = collected(terms, variables.true)
        if why_least is not None:
            inequalities.append(Inequality(coefficients, least - constant, why_least))
        inequalities.append(Inequality({v: -each for v, each in coefficients.items()}, constant - most, why_most))
    return inequalities


def violated_cuts(variables: Variables, colouring: Colouring) -> Iterator[Inequality]:
    """Those of connectivity, which are added lazily."""
    for colour, position in variables.problem.connected_colours.items():
        for _, inside, outside, vertices, side in violated_separators(variables.problem, colour, colouring):
            clause = [variables.literal(vertex, colour) for vertex in vertices]
            clause += [-variables.literal(inside, colour), -variables.literal(outside, colour)]
            anchors = {"inside": ("vertex", inside), "outside": ("vertex", outside)}
            reason = {"rule": "cut", "constraint": position, "side": side, **anchors}
            yield at_least(((literal, 1) for literal in clause), 1, ("clause", clause, reason), variables.true)
