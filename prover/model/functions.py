"""The functions of sums: which statement each is, how far its values reach, and where it has none."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..constraints.absolute import Absolute
from ..constraints.division import Quotient, Remainder
from ..constraints.element import Element
from ..constraints.integer import Function, Range
from ..constraints.literals import Linear
from ..constraints.maximum import Maximum
from ..constraints.product import Product
from .facts import Comparison, Sum

FUNCTIONS: Mapping[str, type[Function]] = {
    "absolute": Absolute,
    "maximum": Maximum,
    "product": Product,
    "quotient": Quotient,
    "remainder": Remainder,
    "element": Element,
}


def range_of(linear: Linear, ranges: Mapping[int, Range]) -> Range:
    """`ranges` has those of the integers. Any other variable meets at most one of its terms."""
    weights: dict[int, list[int]] = defaultdict(lambda: [0])
    for variable, _, weight in linear.terms:
        weights[variable].append(weight)
    choices = [
        *weights.values(),
        *([weight * end for end in ranges[variable]] for variable, weight in linear.multiples),
    ]
    return linear.constant + sum(map(min, choices)), linear.constant + sum(map(max, choices))


def conditions_for(kind: type[Function], operands: Sequence[Sum], ranges: Sequence[Range]) -> list[Comparison]:
    """What must hold for the function to have a value, unless the ranges make sure of it."""
    if kind in (Quotient, Remainder) and ranges[1][0] <= 0 <= ranges[1][1]:
        return [operands[1] != 0]
    if kind is Element:
        index, (lowest, highest), last = operands[0], ranges[0], len(operands) - 2
        return [index >= 0] * (lowest < 0) + [index <= last] * (highest > last)
    return []
