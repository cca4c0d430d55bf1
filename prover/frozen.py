"""`@frozen` is `@dataclass(frozen=True)` for prover's inner classes, at a fifth of the cost to each start-up.

A frozen dataclass compiles six methods when its module is imported, and a command imports over a hundred such classes.
That was a third of the time of a small question. Here only `__init__` is compiled, and it is mypy that sees to it that
nothing is assigned to a field. The classes that users make are real frozen dataclasses.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@overload
def frozen(kind: type[T], /) -> type[T]: ...
@overload
def frozen(*, eq: bool = True, slots: bool = False) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: Any = None, /, *, eq: bool = True, slots: bool = False) -> Any:
    def decorate(kind: Any) -> Any:
        kind.__doc__ = kind.__doc__ or kind.__name__  # or else `dataclass` works out a signature for it
        kind = dataclass(kind, eq=False, repr=False, slots=slots)
        if "__repr__" not in vars(kind):
            kind.__repr__ = fields_shown
        if eq:
            compared = attrgetter("__class__", *(each.name for each in fields(kind) if each.compare))
            kind.__eq__ = lambda one, other: type(one) is type(other) and compared(one) == compared(other)
            kind.__hash__ = lambda one: hash(compared(one))
        return kind

    return decorate if kind is None else decorate(kind)


def fields_shown(value: Any) -> str:
    """The usual `repr` of a dataclass."""
    shown = (f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__name__}({', '.join(shown)})"
