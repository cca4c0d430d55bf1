"""Places that all have different colours."""

from collections.abc import Iterable

from ..frozen import frozen
from .literals import Assignment
from .lowering import Lowering
from .statement import Constraint


@frozen(slots=True)
class AllDifferent(Constraint):
    places: tuple[int, ...]
    label: str = ""

    def mentions(self) -> Iterable[int]:
        return self.places

    def holds(self, solution: Assignment) -> bool:
        return len({solution.values[place] for place in self.places}) == len(self.places)

    def lower(self, flat: Lowering) -> None:
        flat.differ(self.places, self.label)
