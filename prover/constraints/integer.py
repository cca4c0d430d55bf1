"""An integer that a solution chooses, and what the expressions that are made of integers have in common."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence

from ..frozen import frozen
from .literals import Assignment, Linear
from .lowering import Has, Lowering, Total
from .numbers import new_integer
from .statement import Choice, Constraint, Definition

Range = tuple[int, int]
"""The lowest and the highest value."""


@frozen(slots=True)
class IntegerChoice(Choice):
    variable: int
    lowest: int
    highest: int
    name: str
    """One that has none is a helper."""

    def lower(self, flat: Lowering) -> None:
        flat.totals[self.variable] = new_integer(flat, self.lowest, self.highest, self.name)
        integer = flat.chosen_integers[self.variable] = flat.integers[-1]
        if (self.lowest, self.highest) == (0, 1):  # then it is a fact too
            flat.bind(self.variable, Has(integer.first, integer.colour))


@frozen(slots=True)
class Function(Definition):
    """An integer that follows from some sums. Where it is undefined, its value is arbitrary, and nothing reads it."""

    variable: int
    operands: tuple[Linear, ...]

    @abstractmethod
    def of(self, values: Sequence[int]) -> int:
        """What it means."""

    @staticmethod
    @abstractmethod
    def range_for(ranges: Sequence[Range]) -> Range:
        """Its own, from those of its operands."""

    @abstractmethod
    def lowered(self, flat: Lowering, operands: Sequence[Total]) -> Total: ...

    def mentions(self) -> Iterable[int]:
        return [variable for operand in self.operands for variable in operand.variables]

    def define(self, solution: Assignment) -> None:
        solution.values[self.variable] = self.of(list(map(solution.total, self.operands)))

    def lower(self, flat: Lowering) -> None:
        with flat.definitions(f"what each {type(self).__name__.lower()} comes to"):
            flat.totals[self.variable] = self.lowered(flat, list(map(flat.total, self.operands)))


def result_for(flat: Lowering, range_for: Callable[[Sequence[Range]], Range], operands: Sequence[Total]) -> Total:
    """A new helper that can hold a function's value."""
    return new_integer(flat, *range_for(list(map(flat.bounds, operands))))


@frozen(slots=True)
class Relation(Constraint):
    """A constraint on the values of some sums."""

    operands: tuple[Linear, ...]
    label: str

    @abstractmethod
    def allows(self, values: Sequence[int]) -> bool:
        """What it means."""

    @abstractmethod
    def lower_on(self, flat: Lowering, operands: Sequence[Total]) -> None: ...

    def mentions(self) -> Iterable[int]:
        return [variable for operand in self.operands for variable in operand.variables]

    def holds(self, solution: Assignment) -> bool:
        return self.allows(list(map(solution.total, self.operands)))

    def lower(self, flat: Lowering) -> None:
        self.lower_on(flat, list(map(flat.total, self.operands)))
