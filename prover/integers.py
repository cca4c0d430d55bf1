"""Integers of other libraries, such as NumPy's, are welcome wherever Python's are. They are converted on the way in."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any, TypeVar, cast

from .errors import InputError

T = TypeVar("T")


def plain(value: T) -> T:
    """Any other kind of integer as an `int`. All else, a bool included, is left as it is for the caller to refuse."""
    if type(value) not in (int, bool, tuple, str) and isinstance(value, Integral):
        return cast(T, int(value))
    return value


def all_plain(value: Any) -> Any:
    """The same, for every integer in nested lists, tuples and dictionaries."""
    if isinstance(value, dict):
        return {plain(key): all_plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(all_plain, value))
    if isinstance(value, tuple):
        return tuple(map(all_plain, value))
    return plain(value)


def checked_workers(workers: Any) -> int:
    number = plain(workers)
    if not isinstance(number, int) or not 1 <= number <= 1024:
        raise InputError(f"the number of workers must be from 1 to 1024, not {workers!r:.40}")
    return number


def checked_megabytes(megabytes: float) -> float:
    if not (isinstance(megabytes, Real) and megabytes > 0):
        raise InputError(f"the memory limit must be a number of megabytes above 0, not {megabytes!r:.40}")
    return megabytes


@contextmanager
def any_number_of_digits() -> Iterator[None]:
    """Python refuses to print or read an integer of over 4,300 digits, and a count may have more."""
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(usual)
