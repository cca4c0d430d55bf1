"""The absolute value of a sum."""

from collections.abc import Sequence

from ..frozen import frozen
from .integer import Function, Range, result_for
from .lowering import Lowering, Total
from .maximum import require_greatest


@frozen(slots=True)
class Absolute(Function):
    def of(self, values: Sequence[int]) -> int:
        return abs(values[0])

    @staticmethod
    def range_for(ranges: Sequence[Range]) -> Range:
        ((lowest, highest),) = ranges
        return max(lowest, -highest, 0), max(highest, -lowest)

    def lowered(self, flat: Lowering, operands: Sequence[Total]) -> Total:
        (signed,) = operands
        lowest, highest = flat.bounds(signed)
        if lowest >= 0 or highest <= 0:
            return signed if lowest >= 0 else signed * -1
        return require_greatest(flat, result_for(flat, self.range_for, operands), [signed, signed * -1])
