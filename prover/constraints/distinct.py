"""Sums that all have different values."""

from collections.abc import Sequence
from itertools import combinations

from ..frozen import frozen
from .integer import Relation
from .lowering import Lowering, Total
from .numbers import PALETTE, coloured, is_narrow, require


@frozen(slots=True)
class Distinct(Relation):
    def allows(self, values: Sequence[int]) -> bool:
        return len(set(values)) == len(values)

    def lower_on(self, flat: Lowering, operands: Sequence[Total]) -> None:
        require_distinct(flat, operands, self.label)


def require_distinct(flat: Lowering, operands: Sequence[Total], label: str) -> None:
    """Narrow ones have their colours differ. Of any others, one of each pair is the less."""
    ends = [end for operand in operands for end in flat.bounds(operand)]
    most_values = max(PALETTE // 4, len(operands))
    if max(ends, default=0) - min(ends, default=0) < PALETTE and all(
        is_narrow(flat, each, most_values) for each in operands
    ):
        flat.differ([coloured(flat, operand) for operand in operands], label)
        return
    flat.expect(vertices=len(operands) * (len(operands) - 1) // 2)
    for first, second in combinations(operands, 2):
        is_less = flat.flag()
        require(flat, first - second, None, -1, [is_less], label)
        require(flat, first - second, 1, None, [~is_less], label)
