"""The quotient and the remainder of two sums, as Python has them. By a divisor of 0, both are taken to be 0."""

from collections.abc import Sequence

from ..frozen import frozen
from .integer import Function, Range, result_for
from .lowering import Has, Lowering, Total
from .numbers import is_at_most, require
from .product import product_of


@frozen(slots=True)
class Quotient(Function):
    def of(self, values: Sequence[int]) -> int:
        return values[0] // values[1] if values[1] else 0

    @staticmethod
    def range_for(ranges: Sequence[Range]) -> Range:
        dividends, (lowest, highest) = ranges
        divisors = [each for each in (lowest, -1, 0, 1, highest) if lowest <= each <= highest]
        corners = [dividend // divisor if divisor else 0 for dividend in dividends for divisor in divisors]
        return min(corners), max(corners)

    def lowered(self, flat: Lowering, operands: Sequence[Total]) -> Total:
        return _divided(flat, *operands)[0]


@frozen(slots=True)
class Remainder(Function):
    def of(self, values: Sequence[int]) -> int:
        return values[0] % values[1] if values[1] else 0

    @staticmethod
    def range_for(ranges: Sequence[Range]) -> Range:
        _, (lowest, highest) = ranges
        return min(lowest + 1, 0), max(highest - 1, 0)

    def lowered(self, flat: Lowering, operands: Sequence[Total]) -> Total:
        return _divided(flat, *operands)[1]


def _divided(flat: Lowering, dividend: Total, divisor: Total) -> tuple[Total, Total]:
    """The remainder has the divisor's sign, and is smaller."""
    if ("divided", dividend, divisor) not in flat.shared:
        quotient, remainder = (result_for(flat, kind.range_for, [dividend, divisor]) for kind in (Quotient, Remainder))
        rest = dividend - product_of(flat, quotient, divisor) - remainder
        for sign, conditions in _signs_of(flat, divisor).items():
            if sign == 0:
                require(flat, quotient, 0, 0, conditions)
                require(flat, remainder, 0, 0, conditions)
            else:
                require(flat, rest, 0, 0, conditions)
                require(flat, remainder * sign, 0, None, conditions)
                require(flat, (divisor - remainder) * sign, 1, None, conditions)
        flat.shared["divided", dividend, divisor] = quotient, remainder
    results: tuple[Total, Total] = flat.shared["divided", dividend, divisor]
    return results


def _signs_of(flat: Lowering, total: Total) -> dict[int, list[Has]]:
    """Those that it can have, each with the facts that hold just when it has."""
    lowest, highest = flat.bounds(total)
    if lowest > 0 or highest < 0:
        return {1 if lowest > 0 else -1: []}
    is_negative, is_positive = is_at_most(flat, total, -1), ~is_at_most(flat, total, 0)
    return {-1: [is_negative], 0: [~is_negative, ~is_positive], 1: [is_positive]}
