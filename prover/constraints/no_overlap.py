"""Tasks of which no two run at once. The operands are their starts, and then their durations."""

from collections.abc import Sequence
from itertools import combinations

from ..frozen import frozen
from .integer import Relation
from .lowering import Has, Lowering, Total
from .numbers import is_at_most, require


@frozen(slots=True)
class NoOverlap(Relation):
    def allows(self, values: Sequence[int]) -> bool:
        starts, durations = values[: len(values) // 2], values[len(values) // 2 :]
        spans = sorted((start, start + length) for start, length in zip(starts, durations, strict=True) if length != 0)
        return min(durations, default=0) >= 0 and all(one[1] <= other[0] for one, other in combinations(spans, 2))

    def lower_on(self, flat: Lowering, operands: Sequence[Total]) -> None:
        """For each pair, a flag says which is the earlier."""
        starts, durations = operands[: len(operands) // 2], operands[len(operands) // 2 :]
        flat.expect(vertices=len(starts) * (len(starts) - 1) // 2)
        runs = [takes_time(flat, duration, self.label) for duration in durations]
        for one, other in combinations(range(len(starts)), 2):
            is_first, both_run = flat.flag(), [*runs[one], *runs[other]]
            require(flat, starts[other] - starts[one] - durations[one], 0, None, [is_first, *both_run], self.label)
            require(flat, starts[one] - starts[other] - durations[other], 0, None, [~is_first, *both_run], self.label)


def takes_time(flat: Lowering, duration: Total, label: str) -> list[Has]:
    """Require that it is not negative. Returns the facts, if any are needed, which say that it is not 0 either."""
    lowest, _ = flat.bounds(duration)
    if lowest < 0:
        require(flat, duration, 0, None, label=label)
    return [] if lowest > 0 else [~is_at_most(flat, duration, 0)]
