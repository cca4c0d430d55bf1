"""Bounds on a weighted sum, and comparisons of two sums: as rules, and as facts."""

import operator
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence

from ..frozen import frozen
from .literals import TRUE, Assignment, Bounds, Linear, Literals, is_within, variables_of
from .lowering import Binding, Has, Lowering
from .numbers import is_equal, is_narrow, require_between
from .statement import Constraint, Definition

FEW_VALUES = 64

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
        if (by_colour := _by_colour(flat, self.comparison)) is not None:
            flat.bindings[self.variable] = Binding(by_colour.vertex, {TRUE: by_colour.colour})
            return
        is_met = flat.flag()
        flat.bind(self.variable, is_met)
        with flat.definitions("comparisons that are used as facts"):
            _require_comparison(flat, self.comparison, [is_met], "")
            _require_comparison(flat, _opposite(self.comparison), [~is_met], "")


def _by_colour(flat: Lowering, comparison: Compared) -> Has | None:
    """That a narrow integer has one value is a colour, which its tables and differs share."""
    total = comparison.total
    if comparison.relation != "==" or total.terms or [abs(weight) for _, weight in total.multiples] != [1]:
        return None
    ((variable, sign),) = total.multiples
    integer = flat.totals[variable]
    fact = is_equal(flat, integer, -sign * total.constant) if is_narrow(flat, integer, FEW_VALUES) else None
    return fact if fact and fact.holds else None


def _opposite(comparison: Compared) -> Compared:
    """In whole numbers, the opposite of t ≤ 0 is 1 − t ≤ 0."""
    total = comparison.total
    if comparison.relation != "<=":
        return Compared(total, "!=" if comparison.relation == "==" else "==")
    negated = tuple((variable, value, -weight) for variable, value, weight in total.terms)
    multiples = tuple((variable, -weight) for variable, weight in total.multiples)
    return Compared(Linear(negated, 1 - total.constant, multiples), "<=")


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
    require_between(flat, *flat.weights(total), least, most, only_if, label)
