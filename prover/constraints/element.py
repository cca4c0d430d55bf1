"""The entry of a list at an index that is not yet known. The index is the first operand.

An index that is out of range is taken as the nearest that is not.
"""

from collections.abc import Sequence

from ..frozen import frozen
from .integer import Function, Range, result_for
from .lowering import Has, Lowering, Total
from .numbers import PALETTE, is_at_most, is_equal, new_integer, require


@frozen(slots=True)
class Element(Function):
    def of(self, values: Sequence[int]) -> int:
        index, *entries = values
        return entries[max(0, min(index, len(entries) - 1))]

    @staticmethod
    def range_for(ranges: Sequence[Range]) -> Range:
        return min(lowest for lowest, _ in ranges[1:]), max(highest for _, highest in ranges[1:])

    def lowered(self, flat: Lowering, operands: Sequence[Total]) -> Total:
        """If the entries are numbers, it is their sum, each weighted by the fact that it is the one."""
        index, *entries = operands
        index = _within(flat, index, len(entries) - 1)
        cases: list[tuple[Has, Total]] = [
            (fact, entry) for place, entry in enumerate(entries) if (fact := is_equal(flat, index, place, PALETTE))
        ]
        if not any(entry.terms for _, entry in cases) and len({fact.vertex for fact, _ in cases}) == 1:
            least = min(entry.constant for _, entry in cases)
            return Total.of_terms([(fact, entry.constant - least) for fact, entry in cases], least)
        element = result_for(flat, self.range_for, operands)
        for fact, entry in cases:
            require(flat, element - entry, 0, 0, [fact])
        return element


def _within(flat: Lowering, index: Total, last: int) -> Total:
    lowest, highest = flat.bounds(index)
    if lowest >= 0 and highest <= last:
        return index
    nearest = new_integer(flat, 0, last)
    is_before, is_beyond = is_at_most(flat, index, -1), ~is_at_most(flat, index, last)
    require(flat, nearest, None, 0, [is_before])
    require(flat, nearest, last, None, [is_beyond])
    require(flat, nearest - index, 0, 0, [~is_before, ~is_beyond])
    return nearest
