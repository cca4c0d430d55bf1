"""Integers, and linear constraints on them.

An integer is its lowest value plus a binary number, each digit of which is a vertex. So a linear constraint is a count
with weights, and it needs no rule of its own: "x ≥ k" is a variable that is defined on x's digits, and when such
definitions are added to the count, the digits cancel.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .problem import Count, Integer, Linear, Statement
from .strict import as_index, as_integer, as_list, pick, require, require_keys

MOST_DIGITS = 256


def read_integers(entries: Any, domains: Sequence[Sequence[int]], colours: int, visible: int) -> tuple[Integer, ...]:
    integers, taken = [], set[int]()
    for entry in as_list(entries):
        require_keys(entry, "min", "max", "vertex", "colour")
        first, colour = as_integer(entry["vertex"], "a vertex"), as_index(entry["colour"], colours, "a colour")
        integer = Integer(as_integer(entry["min"], "min"), as_integer(entry["max"], "max"), first, colour)
        digits = integer.digits
        require(
            integer.lowest <= integer.highest and len(digits) <= MOST_DIGITS, "an integer has no values, or too many"
        )
        require(first >= 0 and digits.stop <= len(domains), "an integer's digits are out of range")
        require(taken.isdisjoint(digits), "two integers share a digit")
        require(not first < visible < digits.stop, "only some of an integer's digits are helpers")
        require(all(set(domains[v]) <= {colour - 1, colour} for v in digits), "a digit has over two colours")
        taken.update(digits)
        integers.append(integer)
    return tuple(integers)


class Expanded(NamedTuple):
    """A sum of integers, as `lowest` plus the weights of the statements that hold."""

    statements: list[Statement]
    lowest: int


def read_multiples(entries: Any, integers: Sequence[Integer]) -> tuple[tuple[tuple[int, int], ...], Expanded]:
    """Each is an integer's number and its coefficient. For a negative one, −w·x is read as w·(not x) − w."""
    multiples, statements, lowest = [], [], 0
    for entry in as_list(entries):
        number, coefficient = as_list(entry, 2)
        integer = pick(integers, number, "an integer")
        require(as_integer(coefficient, "a coefficient") != 0, "a coefficient is 0")
        weights = [abs(coefficient) << place for place in range(len(integer.digits))]
        statements += [(v, integer.colour, coefficient > 0, w) for v, w in zip(integer.digits, weights, strict=True)]
        lowest += coefficient * integer.lowest - (sum(weights) if coefficient < 0 else 0)
        multiples.append((number, coefficient))
    return tuple(multiples), Expanded(statements, lowest)


def count_for(linear: Linear, expanded: Expanded) -> Count:
    """A condition that fails is worth just enough to meet the bound by itself."""
    statements = [*linear.statements, *expanded.statements]
    least = 0 if linear.least is None else linear.least - expanded.lowest
    if linear.conditions:
        require(linear.most is None and least > 0, "a constraint with a condition has a min that can fail, and no max")
        statements += [(vertex, colour, not affirmed, least) for vertex, colour, affirmed, _ in linear.conditions]
    most = sum([weight for *_, weight in statements]) if linear.most is None else linear.most - expanded.lowest
    return Count(tuple(sorted(statements)), least, most)


def range_of(integer: Integer) -> Count | None:
    """The count that keeps it from passing its highest value. None if its digits cannot pass that."""
    span = integer.highest - integer.lowest
    statements = tuple([(vertex, integer.colour, True, 1 << place) for place, vertex in enumerate(integer.digits)])
    return Count(statements, 0, span) if span + 1 < 1 << len(statements) else None
