"""Hidden facts: one that is free, and one that says that some others all hold."""

from collections.abc import Iterable

from ..frozen import frozen
from .literals import Assignment, Literals, variables_of
from .lowering import Lowering
from .numbers import all_of
from .statement import Choice, Definition


@frozen(slots=True)
class Flag(Choice):
    variable: int

    def lower(self, flat: Lowering) -> None:
        flat.bind(self.variable, flat.flag())


@frozen(slots=True)
class AllOf(Definition):
    variable: int
    literals: Literals

    def mentions(self) -> Iterable[int]:
        return variables_of(self.literals)

    def define(self, solution: Assignment) -> None:
        solution.values[self.variable] = solution.are_true(self.literals)

    def lower(self, flat: Lowering) -> None:
        flat.bind(self.variable, all_of(flat, flat.each(self.literals)))
