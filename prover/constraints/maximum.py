"""The greatest of some sums. The least is minus the greatest of their negatives."""

from collections.abc import Sequence

from ..frozen import frozen
from .integer import Function, Range, result_for
from .lowering import Lowering, Total
from .numbers import require


@frozen(slots=True)
class Maximum(Function):
    def of(self, values: Sequence[int]) -> int:
        return max(values)

    @staticmethod
    def range_for(ranges: Sequence[Range]) -> Range:
        return max(lowest for lowest, _ in ranges), max(highest for _, highest in ranges)

    def lowered(self, flat: Lowering, operands: Sequence[Total]) -> Total:
        return require_greatest(flat, result_for(flat, self.range_for, operands), operands)


def require_greatest(flat: Lowering, greatest: Total, operands: Sequence[Total]) -> Total:
    """It is at least each of them, and at most one of them."""
    attains = [flat.flag() for _ in operands]
    for operand, is_it in zip(operands, attains, strict=True):
        require(flat, greatest - operand, 0, None)
        require(flat, greatest - operand, None, 0, [is_it])
    flat.clause(attains)
    return greatest
