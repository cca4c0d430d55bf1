"""How many of some facts hold, perhaps only on a condition. A clause is a count of at least one."""

from collections.abc import Iterable, Sequence

from ..frozen import frozen
from .literals import Assignment, Bounds, Literals, is_within, variables_of
from .lowering import Has, Lowering
from .statement import Constraint


@frozen(slots=True)
class Cardinality(Constraint):
    literals: Literals
    bounds: Bounds
    only_if: Literals = ()
    label: str = ""

    def mentions(self) -> Iterable[int]:
        return variables_of(self.literals, self.only_if)

    def holds(self, solution: Assignment) -> bool:
        return is_within(solution.count(self.literals), self.bounds) or not solution.are_true(self.only_if)

    def lower(self, flat: Lowering) -> None:
        counted = flat.each(self.literals)
        if self.only_if:
            require_count(flat, counted, [1] * len(counted), self.bounds, flat.each(self.only_if), self.label)
        else:
            flat.count(counted, *self.bounds, self.label)


def require_count(
    flat: Lowering, counted: Sequence[Has], weights: Sequence[int], bounds: Bounds, only_if: Sequence[Has], label: str
) -> None:
    """A condition that fails is worth just enough to meet the bound by itself."""
    least, most = bounds
    if not only_if:
        flat.count(counted, least, most, label, weights)
        return
    total = sum(weights)
    excuses = [~condition for condition in only_if]
    negated = [~each for each in counted]
    for wanted, needed in ((counted, least), (negated, None if most is None else total - most)):
        if needed is not None and needed > total:
            flat.clause(excuses, label)
        elif needed is not None and needed > 0:
            is_linear = flat.digits and any(each.vertex in flat.digits for each in counted)  # then it stays as stated
            capped = weights if is_linear else [min(weight, needed) for weight in weights]
            flat.count([*wanted, *excuses], needed, None, label, [*capped, *[needed] * len(excuses)])
