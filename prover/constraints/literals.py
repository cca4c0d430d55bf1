"""The terms in which statements are made.

A stated model has numbered *variables*. The first are the *places*, which are the user's own cells or vertices, and
whose values are colours. Most of the others are true or false: that an edge is chosen, or that a comparison holds. The
rest are integers.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..frozen import frozen

FALSE, TRUE = 0, 1


class Literal(NamedTuple):
    """That a variable has a value or, if `holds` is false, that it has not."""

    variable: int
    value: int = TRUE
    holds: bool = True

    def __invert__(self) -> Literal:
        return Literal(self.variable, self.value, not self.holds)


Literals = tuple[Literal, ...]
Bounds = tuple[int | None, int | None]
"""The least and the most. None is no bound."""


class Linear(NamedTuple):
    """A sum with its terms collected."""

    terms: tuple[tuple[int, int, int], ...]
    """(variable, value, weight): the weight is added if the variable has the value. Terms that cancel have weight 0."""
    constant: int
    multiples: tuple[tuple[int, int], ...] = ()
    """(variable, weight): the weight is added as many times as the variable's value, which is an integer."""

    @property
    def variables(self) -> list[int]:
        return [variable for variable, _, _ in self.terms] + [variable for variable, _ in self.multiples]


@frozen
class Assignment:
    """A value for every variable: a solution, in the terms of the stated model."""

    values: list[int]
    neighbours: Mapping[int, Sequence[int]]
    """The model's graph, on its places and hubs."""

    def is_true(self, literal: Literal) -> bool:
        return (self.values[literal.variable] == literal.value) == literal.holds

    def are_true(self, literals: Literals) -> bool:
        return all(map(self.is_true, literals))

    def count(self, literals: Literals) -> int:
        values = self.values
        return sum([(values[variable] == value) == holds for variable, value, holds in literals])

    def total(self, linear: Linear) -> int:
        values = self.values
        of_facts = sum([weight for variable, value, weight in linear.terms if values[variable] == value])
        return linear.constant + of_facts + sum([weight * values[variable] for variable, weight in linear.multiples])


def is_within(number: int, bounds: Bounds) -> bool:
    least, most = bounds
    return (least is None or least <= number) and (most is None or number <= most)


def variables_of(*lists: Literals) -> list[int]:
    return [literal.variable for literals in lists for literal in literals]
