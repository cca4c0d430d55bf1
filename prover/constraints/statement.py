"""What every kind of statement has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from .literals import Assignment
from .lowering import Lowering


class Statement(ABC):
    """A Choice, a Definition or a Constraint."""

    __slots__ = ()

    @abstractmethod
    def lower(self, flat: Lowering) -> None:
        """Add to the flat problem, so that its solutions are those of the statements so far."""

    def mentions(self) -> Iterable[int]:
        """The variables that the user named in stating it, whether or not they turn out to matter."""
        return ()


class Choice(Statement):
    """It brings in variables or colours that a solution is free to choose."""

    __slots__ = ()


class Definition(Statement):
    """It brings in a variable whose value follows from earlier ones, so it rules out no solution."""

    __slots__ = ()
    variable: int

    @abstractmethod
    def define(self, solution: Assignment) -> None:
        """Give the variable its value."""


class Constraint(Statement):
    """It rules out solutions."""

    __slots__ = ()
    names_a_colour: ClassVar[bool] = False
    """Does it speak of the places' colours, even if it mentions no place?"""

    @abstractmethod
    def holds(self, solution: Assignment) -> bool: ...
