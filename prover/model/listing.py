"""Checking the lists and bounds that users pass to a builder."""

from collections.abc import Iterable
from typing import Any, TypeVar

from ..constraints.literals import Bounds
from ..errors import InputError
from ..flat.problem import check_size
from .facts import Expression, whole

T = TypeVar("T")
Amount = int | tuple[int | None, int | None] | range | None
"""A number, or the least and the most, or a range of numbers. None is any number."""


def listed(items: Iterable[T], what: str) -> list[T]:
    if type(items) is list or type(items) is tuple:  # nearly always, and the other tests are slow
        return list(items)
    if isinstance(items, str | Expression) or not isinstance(items, Iterable):
        raise InputError(f"{what} must be a list, not {items!r:.40}")
    if isinstance(items, range):
        check_size(len(items), 0)
    return list(items)


def in_order(items: Iterable[T], what: str) -> list[T]:
    """For a list whose order bears on what it says."""
    if isinstance(items, set | frozenset):
        raise InputError(f"a set has no order, and {what} need one; give a list, as sorted(…) does")
    return listed(items, what)


def bounds_of(amount: Any, what: str) -> Bounds:
    if amount is None:
        return None, None
    if isinstance(amount, range) and amount.step == 1:
        return amount.start, amount.stop - 1
    if isinstance(amount, tuple) and len(amount) == 2:
        least, most = (None if bound is None else whole(bound, what) for bound in amount)
        return least, most
    if isinstance(amount, Iterable) and not isinstance(amount, Expression):
        raise InputError(f"{what} is a number, or a pair (least, most), not {amount!r:.40}")
    number = whole(amount, what)
    if number < 0:
        raise InputError(f"{what} cannot be negative")
    return number, number
