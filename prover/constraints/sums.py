"""Bounds on a weighted sum, and comparisons of two sums: as rules, and as facts."""

import operator
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import gcd

from ..frozen import frozen
from .counts import require_count
from .literals import Assignment, Bounds, Linear, Literals, is_within, variables_of
from .lowering import Has, Lowering
from .statement import Constraint, Definition

Relation = typing.Literal["<=", "==", "!="]
RELATIONS: Mapping[Relation, Callable[[int, int], bool]] = {"<=": operator.le, "==": operator.eq, "!=": operator.ne}


@frozen(slots=True)
class Compared:
    """`total <= 0`, `total == 0` or `total != 0`."""

    total: Linear
    relation: Relation

    def is_met(self, solution: Assignment) -> bool:
        return RELATIONS[self.relation](solution.total(self.total), 0)


@frozen(slots=True)
class SumBetween(Constraint):
    total: Linear
    bounds: Bounds
    only_if: Literals = ()
    label: str = ""

    def mentions(self) -> Iterable[int]:
        return self.total.variables + variables_of(self.only_if)

    def holds(self, solution: Assignment) -> bool:
        return is_within(solution.total(self.total), self.bounds) or not solution.are_true(self.only_if)

    def lower(self, flat: Lowering) -> None:
        _require_between(flat, self.total, *self.bounds, flat.each(self.only_if), self.label)


@frozen(slots=True)
class ComparisonHolds(Constraint):
    comparison: Compared
    only_if: Literals = ()
    label: str = ""

    def mentions(self) -> Iterable[int]:
        return self.comparison.total.variables + variables_of(self.only_if)

    def holds(self, solution: Assignment) -> bool:
        return self.comparison.is_met(solution) or not solution.are_true(self.only_if)

    def lower(self, flat: Lowering) -> None:
        _require_comparison(flat, self.comparison, flat.each(self.only_if), self.label)


@frozen(slots=True)
class ComparisonFact(Definition):
    """A comparison that is counted, or is used as a condition."""

    variable: int
    comparison: Compared

    def mentions(self) -> Iterable[int]:
        return self.comparison.total.variables

    def define(self, solution: Assignment) -> None:
        solution.values[self.variable] = self.comparison.is_met(solution)

    def lower(self, flat: Lowering) -> None:
        is_met = flat.flag()
        flat.bind(self.variable, is_met)
        with flat.definitions("comparisons that are used as facts"):
            _require_comparison(flat, self.comparison, [is_met], "")
            _require_comparison(flat, _opposite(self.comparison), [~is_met], "")


def _opposite(comparison: Compared) -> Compared:
    """In whole numbers, the opposite of t ≤ 0 is 1 − t ≤ 0."""
    total = comparison.total
    if comparison.relation != "<=":
        return Compared(total, "!=" if comparison.relation == "==" else "==")
    negated = tuple((variable, value, -weight) for variable, value, weight in total.terms)
    return Compared(Linear(negated, 1 - total.constant), "<=")


def _require_comparison(flat: Lowering, comparison: Compared, only_if: Sequence[Has], label: str) -> None:
    total = comparison.total
    if comparison.relation == "!=":
        below = flat.flag()
        _require_between(flat, total, None, -1, [*only_if, below], label)
        _require_between(flat, total, 1, None, [*only_if, ~below], label)
    else:
        _require_between(flat, total, 0 if comparison.relation == "==" else None, 0, only_if, label)


def _require_between(
    flat: Lowering, total: Linear, least: int | None, most: int | None, only_if: Sequence[Has], label: str
) -> None:
    """A count's weights are positive, so −w·x becomes w·(not x) − w. A common factor is divided out."""
    weights, constant = flat.weights(total), total.constant
    if all(weight < 0 for weight in weights.values()):  # it reads better turned round
        weights, constant = {each: -weight for each, weight in weights.items()}, -constant
        least, most = (None if most is None else -most), (None if least is None else -least)
    counted = [each if weight > 0 else ~each for each, weight in weights.items()]
    lowest = constant + sum(weight for weight in weights.values() if weight < 0)
    factor = gcd(*weights.values()) or 1
    if least is not None:
        least = (least - lowest + factor - 1) // factor  # rounded up
    if most is not None:
        most = (most - lowest) // factor
    require_count(flat, counted, [abs(weight) // factor for weight in weights.values()], (least, most), only_if, label)
