"""The product of two sums."""

from collections.abc import Sequence

from ..frozen import frozen
from .adders import added_up
from .integer import Function, Range, result_for
from .lowering import Has, Lowering, Total
from .numbers import all_of, is_equal, is_narrow, new_integer, require, values_of

FEW_CASES, MOST_CASES, MOST_PAIRS = 4, 64, 20_000  # values of the narrower factor, and pairs of values of both


@frozen(slots=True)
class Product(Function):
    def of(self, values: Sequence[int]) -> int:
        return values[0] * values[1]

    @staticmethod
    def range_for(ranges: Sequence[Range]) -> Range:
        corners = [first * second for first in ranges[0] for second in ranges[1]]
        return min(corners), max(corners)

    def lowered(self, flat: Lowering, operands: Sequence[Total]) -> Total:
        return product_of(flat, *operands)


def product_of(flat: Lowering, *factors: Total) -> Total:
    """If a factor has few values, the product is linear in the other for each. Otherwise it is long multiplication."""
    narrower, wider = sorted(factors, key=lambda each: flat.bounds(each)[1] - flat.bounds(each)[0])
    lowest, highest = flat.bounds(narrower)
    if lowest == highest:
        return wider * lowest
    if narrower == wider and is_narrow(flat, narrower):
        return Total.of_terms([(fact, value * value) for value, fact in _cases(flat, narrower)])
    cases = highest - lowest + 1
    if cases > FEW_CASES and (cases > MOST_CASES or not is_narrow(flat, wider, MOST_PAIRS // cases)):
        _, greatest = Product.range_for(list(map(flat.bounds, factors)))
        return added_up(flat, _by_digits(flat, narrower, wider), greatest)
    product = result_for(flat, Product.range_for, factors)
    for value, fact in _cases(flat, narrower):
        require(flat, product - wider * value, 0, 0, [fact])
    return product


def _cases(flat: Lowering, total: Total) -> list[tuple[int, Has]]:
    return [(value, fact) for value in values_of(flat, total) if (fact := is_equal(flat, total, value))]


def _by_digits(flat: Lowering, first: Total, second: Total) -> Total:
    """(a + X)·(b + Y) is a·(b + Y) + b·X + X·Y, where X and Y are sums of digits."""
    first, second = _as_an_integer(flat, first), _as_an_integer(flat, second)
    (digits, a), (other_digits, b) = first.in_statements(), second.in_statements()
    pairs = [(all_of(flat, [x, y]), one * other) for x, one in digits.items() for y, other in other_digits.items()]
    return second * a + (first + -a) * b + Total.of_terms(pairs)


def _as_an_integer(flat: Lowering, total: Total) -> Total:
    if len(total.terms) == 1:
        return total
    integer = new_integer(flat, *flat.bounds(total))
    require(flat, integer - total, 0, 0)
    return integer
