"""Integers in a flat problem. Each is its lowest value plus a binary number, whose digits are vertices.

A linear constraint is then a count with weights, which every back end and every rule of the checker can take. Those
that do better with the integers themselves read them back with `linear_form`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from .constraints import Count, Term


class Integer(NamedTuple):
    lowest: int
    highest: int
    first: int
    """The vertex of its least significant digit. The others follow."""
    colour: int
    """That of a digit which is 1. The one before it is for 0."""
    name: str = ""
    """A helper has none."""

    @property
    def digits(self) -> range:
        return range(self.first, self.first + (self.highest - self.lowest).bit_length())

    def value(self, colouring: Sequence[int]) -> int:
        return self.lowest + sum([1 << place for place, v in enumerate(self.digits) if colouring[v] == self.colour])

    def colours_for(self, value: int) -> list[int]:
        """Of its digits, for one of its values."""
        return [self.colour - 1 + (value - self.lowest >> place & 1) for place in range(len(self.digits))]

    def to_json(self) -> dict[str, Any]:
        return {"min": self.lowest, "max": self.highest, "vertex": self.first, "colour": self.colour}


class LinearForm(NamedTuple):
    """The weights of some terms add up to the multiples of these integers, plus the other terms, plus a constant."""

    multiples: list[tuple[int, int]]
    """An integer's number, and its coefficient."""
    others: list[Term]
    constant: int


def linear_form(terms: Iterable[Term], integers: Sequence[Integer], owners: Mapping[int, int]) -> LinearForm:
    """`owners` has the number of each digit's integer. Digits that are not weighted by their places stay as terms."""
    others: list[Term] = []
    by_integer: dict[int, list[Term]] = {}
    for term in terms:
        if term[0] in owners:
            by_integer.setdefault(owners[term[0]], []).append(term)
        else:
            others.append(term)
    multiples, constant = [], 0
    for number, own in by_integer.items():
        integer = integers[number]
        own.sort()
        _, _, affirmed, unit = own[0]
        is_long = len(own) > 1  # an integer of one digit is no more than a fact
        if is_long and own == [
            (vertex, integer.colour, affirmed, unit << place) for place, vertex in enumerate(integer.digits)
        ]:
            coefficient = unit if affirmed else -unit
            multiples.append((number, coefficient))
            constant += (0 if affirmed else (unit << len(own)) - unit) - coefficient * integer.lowest
        else:
            others += own
    return LinearForm(multiples, others, constant)


class Inequality(NamedTuple):
    """A count as its user stated it. If the conditions all hold, the multiples and the terms are within the bounds."""

    multiples: list[tuple[int, int]]
    terms: list[Term]
    least: int | None
    most: int | None
    conditions: list[tuple[int, int, bool]]

    def to_json(self) -> dict[str, Any]:
        entry = Count.of_terms(self.terms, self.least, self.most).to_json() | {"kind": "linear"}
        if self.conditions:
            listed = Count.of_terms([(*each, 1) for each in self.conditions]).to_json()
            entry["if"] = {key: value for key, value in listed.items() if key != "kind"}
        return entry | {"integers": list(map(list, self.multiples))}


def inequality_of(count: Count, integers: Sequence[Integer], owners: Mapping[int, int]) -> Inequality | None:
    """None if it speaks of no integer. A term that meets the only bound by itself is the negation of a condition."""
    multiples, others, constant = linear_form(count.terms(), integers, owners)
    if not multiples:
        return None
    least, most = (None if bound is None else bound - constant for bound in (count.min, count.max))
    needed = count.min if count.max is None else None
    conditions = [(vertex, colour, not affirmed) for vertex, colour, affirmed, weight in others if weight == needed]
    return Inequality(multiples, [each for each in others if each[3] != needed], least, most, conditions)
